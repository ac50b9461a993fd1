"""Analogy queries: the menu of suggestions, and the box in which any sum of words is typed."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

import streamlit as st

from w2v_app.session import frame, link
from w2v_app.sources.questions import RELATIONS, load_questions, own_set
from w2v_app.widgets import controls, default_words, stage
from w2v_app.widgets.vectors import InUse
from w2v_app.wording import plain
from w2v_core import InputError, Vectors
from w2v_core.expression import MissingSigns, Term, parse_sum, write_sum
from w2v_core.lookup import UnknownWord

FREQUENT = 100  # occurrences; a rarer word makes a poor first example
LONGEST_MENU = 20
FALLBACKS = 3  # queries with no right answer, for a vocabulary that allows no others
HELP = (
    "Any words joined by + and -, such as `king - man + woman`. A hyphen inside a word stays part "
    "of it. To name the answer that you expect, end with `= queen`."
)

Relations = Mapping[str, Sequence[tuple[str, str]]]  # "capitals" → [("paris", "france"), …]


class AnalogyQuery(NamedTuple):
    """start − minus + plus ≈ expected, as in king − man + woman ≈ queen."""

    start: str
    minus: str
    plus: str
    expected: str | None = None

    @property
    def terms(self) -> list[Term]:
        return [Term(1, self.start), Term(-1, self.minus), Term(1, self.plus)]

    @property
    def expression(self) -> str:
        return write_sum(self.terms)


CLASSIC = AnalogyQuery("king", "man", "woman", "queen")


class ChosenSum(NamedTuple):
    expression: str  # in the vocabulary's spelling; of any number of words
    expected: str | None
    menu: list[AnalogyQuery]


def choose_sum(used: InUse) -> ChosenSum:
    """Draw the menu and the box. The page ends here if the sum cannot be parsed."""
    known = _corpus_queries(used)
    menu = suggest_queries(used.vectors, known, RELATIONS)
    sums = [query.expression for query in menu]
    default = sums[0] if sums else default_words.of_vectors(used.vectors)
    menu_place = st.container()
    typed = controls.text("sum", "Or type any sum", default, help=HELP) or default
    try:
        expression, expected = parse_query(used.vectors, typed, [*known, *menu])
    except InputError as error:
        with menu_place:
            _draw_menu(sums, None)
        stage.finding("This sum has no answer as it is written.")
        with stage.picture():
            _draw_error(error, typed)
        raise frame.Halt from error
    with menu_place:
        _draw_menu(sums, expression if expression in sums else None)
    frame.in_effect("sum", expression)
    return ChosenSum(expression, expected, menu)


def _draw_menu(sums: list[str], selected: str | None) -> None:
    st.session_state["menu"] = selected
    st.selectbox(
        "Choose an analogy",
        sums,
        0 if selected else None,
        key="menu",
        placeholder="Choose an analogy",
        label_visibility="collapsed",
        on_change=lambda: link.update(sum=st.session_state["menu"]),
    )


def _draw_error(error: InputError, typed: str) -> None:
    st.error(plain(error), icon=":material/error:")
    with st.container(horizontal=True):
        if isinstance(error, MissingSigns):
            for at, reading in enumerate(error.readings):
                link.button(plain(reading), key=f"reading-{at}", sum=reading)
        elif isinstance(error, UnknownWord):
            for at, word in enumerate(error.suggestions):
                mended = word.join(re.split(rf"(?<!\w){re.escape(error.word)}(?!\w)", typed))
                link.button(f"Use {plain(word)}", key=f"spelling-{at}", sum=mended)


def parse_query(
    vectors: Vectors, typed: str, queries: Iterable[AnalogyQuery] = ()
) -> tuple[str, str | None]:
    """The sum as understood, and the answer expected: the one typed, or a matching query's."""
    terms = vectors.terms(typed)
    if wanted := parse_sum(typed, vectors).expected:
        return write_sum(terms), vectors.words[vectors.row(wanted)]
    matching = (each.expected for each in queries if sorted(each.terms) == sorted(terms))
    return write_sum(terms), next(matching, None)


def suggest_queries(
    vectors: Vectors, known: Iterable[AnalogyQuery], relations: Relations
) -> list[AnalogyQuery]:
    """Queries within the vocabulary. They are chosen by their words, never by the answers.

    Those `known` to suit the corpus are the menu, if there are any. Otherwise it is made of each
    relation's commonest pairs, and failing that of the commonest words, with no right answer.
    """
    known = list(dict.fromkeys(known))
    stride = math.ceil(len(known) / LONGEST_MENU)
    chosen = known[::stride] if known else _from_relations(vectors, relations)
    is_answerable = partial(_is_answerable, vectors)
    if menu := list(islice(filter(is_answerable, chosen), LONGEST_MENU)):
        return menu
    if len(vectors) <= 3:  # no word would be left to answer
        return []
    common = sorted(vectors.words[:100], key=lambda word: not word.isalpha())
    triples = map(AnalogyQuery, common, common[1:], common[2:])
    return list(islice(filter(is_answerable, triples), FALLBACKS))


def _corpus_queries(used: InUse) -> list[AnalogyQuery]:
    """The queries that a built-in corpus was written to solve."""
    name = own_set(used.model)
    if name is None:
        return []
    questions = load_questions(name).questions
    return [CLASSIC, *(AnalogyQuery(b, a, c, d) for _, a, b, c, d in questions)]


def _from_relations(vectors: Vectors, relations: Relations) -> list[AnalogyQuery]:
    """Round-robin over the relations, and within each the most frequent words first."""

    def rarity(words: Iterable[str | None]) -> int:
        return max(vectors.row(word) for word in words if word)

    each_relation = []
    for pairs in relations.values():
        held = sorted((pair for pair in pairs if all(word in vectors for word in pair)), key=rarity)
        twos = zip(held[::2], held[1::2], strict=False)
        each_relation.append([AnalogyQuery(c, a, b, d) for (a, b), (c, d) in twos])
    rounds = zip_longest(*each_relation)
    queries = [each for turn in rounds for each in sorted(filter(None, turn), key=rarity)]
    if not _is_answerable(vectors, CLASSIC):
        return queries
    is_rare = vectors.counts is not None and vectors.counts[rarity(CLASSIC)] < FREQUENT
    queries.insert(1 if is_rare else 0, CLASSIC)
    return list(dict.fromkeys(queries))


def _is_answerable(vectors: Vectors, query: AnalogyQuery) -> bool:
    """Whether its words are all there, and its sum parses as written and is not zero."""
    if not all(word in vectors for word in query if word is not None):
        return False
    try:
        vectors.add_up(query.terms)
        return vectors.terms(query.expression) == query.terms
    except InputError:
        return False
