"""What to ask some vectors: sums with a right answer, all in their own vocabulary."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from w2v_core.errors import InputError
from w2v_core.evaluate.scoring import Question, look_up
from w2v_core.expression import Term, write_sum
from w2v_core.vectors import Vectors

WELL_SEEN = 100  # occurrences; a word seen less often makes a poor first example
_FILLERS = 3


class Riddle(NamedTuple):
    """start − minus + plus, and the word that it should come to, if that is known."""

    start: str
    minus: str
    plus: str
    expected: str | None = None

    @property
    def terms(self) -> list[Term]:
        return [Term(1, self.start), Term(-1, self.minus), Term(1, self.plus)]

    @property
    def sum(self) -> str:
        return write_sum(self.terms)


CLASSIC = Riddle("king", "man", "woman", "queen")


def riddle_of(vectors: Vectors, question: Question) -> Riddle:
    """A question in the spellings that it is scored with. It starts from c, the baseline's word."""
    words = (question.c, question.a, question.b, question.d)
    rows, _ = look_up(vectors, set(words), None)
    return Riddle(*(word if rows[word] < 0 else vectors.words[rows[word]] for word in words))


def make_menu(
    vectors: Vectors,
    known: Iterable[Riddle],
    relations: Mapping[str, Sequence[tuple[str, str]]],
    most: int = 20,
) -> list[Riddle]:
    """Sums that these vectors can be asked. They are chosen by their words, never by the answers.

    Those `known` to suit the corpus are the menu, if there are any. Otherwise it is made of each
    relation's commonest pairs, and failing that of the commonest words, with no right answer.
    """
    chosen = list(dict.fromkeys(known))
    chosen = (
        chosen[:: math.ceil(len(chosen) / most)] if chosen else _from_relations(vectors, relations)
    )
    menu = list(islice((each for each in chosen if _can_ask(vectors, each)), most))
    return menu or list(islice(_from_common_words(vectors), _FILLERS))


def read_sum(
    vectors: Vectors, typed: str, riddles: Iterable[Riddle] = ()
) -> tuple[str, str | None]:
    """The sum, and its right answer: as typed after an equals sign, or a matching riddle's."""
    expression, equals, wanted = (part.strip() for part in typed.rpartition("="))
    if not equals or any("=" in word and word in vectors.index for word in typed.split()[-1:]):
        expression, wanted = typed, ""  # there is no equals sign, or it is part of a word
    terms = sorted(vectors.terms(expression))
    if wanted not in ("", "?"):
        return expression, vectors.words[vectors.row(wanted)]
    matching = (each.expected for each in riddles if sorted(each.terms) == terms)
    return expression, next(matching, None)


def _from_relations(
    vectors: Vectors, relations: Mapping[str, Sequence[tuple[str, str]]]
) -> list[Riddle]:
    """The relations take turns, and within each the commonest words come first."""

    def rarity(words: Iterable[str | None]) -> int:
        return max(vectors.row(word) for word in words if word)

    each_relation = []
    for pairs in relations.values():
        held = sorted((pair for pair in pairs if all(word in vectors for word in pair)), key=rarity)
        twos = zip(held[::2], held[1::2], strict=False)
        each_relation.append([Riddle(c, a, b, d) for (a, b), (c, d) in twos])
    rounds = zip_longest(*each_relation)
    riddles = [each for turn in rounds for each in sorted(filter(None, turn), key=rarity)]
    if not _can_ask(vectors, CLASSIC):
        return riddles
    is_rare = vectors.counts is not None and vectors.counts[rarity(CLASSIC)] < WELL_SEEN
    riddles.insert(1 if is_rare else 0, CLASSIC)
    return list(dict.fromkeys(riddles))


def _from_common_words(vectors: Vectors) -> Iterator[Riddle]:
    words = sorted(vectors.words[:100], key=lambda word: not word.isalpha())
    triples = zip(words, words[1:], words[2:], strict=False)
    return (each for each in (Riddle(*three) for three in triples) if _can_ask(vectors, each))


def _can_ask(vectors: Vectors, riddle: Riddle) -> bool:
    """Whether its words are all there, and its sum reads back as written and has a direction."""
    if not all(word in vectors for word in riddle if word is not None):
        return False
    try:
        vectors.add_up(riddle.terms)
        return vectors.terms(riddle.sum) == riddle.terms
    except InputError:
        return False
