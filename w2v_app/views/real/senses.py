"""Polysemy: a static vector mixes a word's senses, and attention to its context parts them again.

A word's vector is roughly a weighted sum of vectors for its senses: Arora et al. (2018), "Linear
Algebraic Structure of Word Senses, with Applications to Polysemy".
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.plane import word_trace
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.session import frame, link
from w2v_app.sources.vectors import REFERENCE
from w2v_app.widgets import controls, default_words, preambles, prose, stage, words
from w2v_app.widgets.vectors import InUse, in_use
from w2v_app.widgets.views import View
from w2v_app.wording import number, plain
from w2v_core import InputError, Vectors, concordance
from w2v_core.options import Option
from w2v_core.text.stop_words import function_words
from w2v_core.text.tokens import Reading

# Word → a cue and a model-written sentence for each of two senses.
EXAMPLES = {
    "bank": {
        "money": "She asked the bank to lend her money.",
        "river": "We fished from the bank of the river.",
    },
    "rock": {
        "band": "The band played rock all night.",
        "granite": "The cliff is a wall of granite rock.",
    },
    "cell": {
        "protein": "Each cell makes this protein.",
        "prison": "The guard locked him in a prison cell.",
    },
    "apple": {
        "computer": "Apple sold a new computer.",
        "fruit": "An apple is a sweet fruit.",
    },
}
CLEARED: dict[str, Any] = dict.fromkeys(("cue_1", "cue_2", "sentence_1", "sentence_2"))
NEIGHBORS, IN_A_LINE = 6, 3
DRAWN = 5  # words on each cue's side
SEARCHED = 200  # neighbors among which cues are looked for
INVERSE_TEMPERATURE = 5  # of attention's softmax
SIDE_COLORS = style.SERIES[1:3]


@dataclass(frozen=True)
class Senses:
    """A word between two cues, each a word that stands for one of its senses."""

    word: str
    cues: tuple[str, str]
    to_cues: tuple[float, float]  # the word's cosine with each
    between_cues: float
    sides: tuple[list[str], ...]  # the words near both the word and each cue
    nearest: tuple[list[str], ...]  # its nearest neighbors, by the cue that each is nearer

    @property
    def bridges(self) -> bool:
        """Whether the word is nearer to both cues than they are to each other."""
        return min(self.to_cues) > max(self.between_cues, 0)


class InSentence(NamedTuple):
    words: list[str]  # the sentence's distinct words
    vector: np.ndarray  # the word's own, moved by them
    attention: list[tuple[str, float]]


class Shown(NamedTuple):
    used: InUse
    found: Senses
    sentences: list[list[str]]  # the distinct words of each


def draw() -> Shown:
    try:
        used = in_use(REFERENCE, start=False)
    except frame.Halt:  # The visitor's own run is not needed for the lesson.
        _offer_reference()
        raise
    vectors = used.vectors
    examples = [word for word, cues in EXAMPLES.items() if all(w in vectors for w in (word, *cues))]
    with stage.controls():
        try:
            found = _choose_senses(vectors, examples)
        except InputError as error:
            stage.finding("Choose a word, and a cue to each of its senses.")
            stage.picture().error(plain(error), icon=":material/error:")
            raise frame.Halt from error
        in_sentences = [_choose_sentence(used, found, at) for at in (0, 1)]
    stage.finding(_finding(found))
    with stage.picture():
        words.chart(senses_chart(vectors, found, [each.vector for each in in_sentences]), "senses")

    if not examples:
        st.markdown(f"**{plain(used.name)}** may have no word with two senses.")
    if used.name != REFERENCE:
        _offer_reference()
    _explain(vectors, found, in_sentences)
    return Shown(used, found, [each.words for each in in_sentences])


def senses(vectors: Vectors, word: str, one: str, other: str, n: int = 10) -> Senses:
    """Where a word stands between two cues, and how its `2n` nearest neighbors divide."""
    own, to_one, to_other = (vectors.cosines(vectors.direction(w)) for w in (word, one, other))
    word, one, other = named = [vectors.spelling(each) for each in (word, one, other)]
    if len(set(named)) < 3:
        raise InputError("The word and its two cues must be three different words. Change one.")
    near = vectors.neighbors(word, 2 * n, rare=True)
    sides, nearest = [], []
    for to_cue, leaning in ((to_one, to_one >= to_other), (to_other, to_one < to_other)):
        to_both = np.where(leaning, np.minimum(own, to_cue), -np.inf)
        sides.append([each for each, _ in vectors.best(to_both, n, without=named)])
        nearest.append([each for each, _ in near if leaning[vectors.index[each]]])
    to_cues = vectors.similarity(word, one), vectors.similarity(word, other)
    between = vectors.similarity(one, other)
    return Senses(word, (one, other), to_cues, between, tuple(sides), tuple(nearest))


def find_cues(vectors: Vectors, word: str, stop_words: Collection[str] = ()) -> tuple[str, str]:
    """The two neighbors a, b with the greatest cos(word, a + b): near it, and far from each other.

    Stop words are taken only if there are no others.
    """
    near = list(vectors.neighbors(word, SEARCHED))
    content_words = [each for each in near if each[0] not in stop_words]
    near = content_words if len(content_words) >= 2 else near
    if len(near) < 2:
        raise InputError("Two senses take at least three words to show. Use a larger vocabulary.")
    rows = vectors.unit([vectors.index[each] for each, _ in near])
    cosines = np.array([cosine for _, cosine in near])
    lengths = np.sqrt(np.maximum(2 + 2 * rows @ rows.T, 1e-6))  # of each sum of two
    first, second = np.triu_indices(len(near), 1)
    best = np.argmax((cosines[first] + cosines[second]) / lengths[first, second])
    return near[first[best]][0], near[second[best]][0]


def in_context(
    vectors: Vectors, word: str, around: Sequence[str], ignored: Collection[str] = ()
) -> tuple[np.ndarray, list[tuple[str, float]]]:
    """A word's vector in a sentence, by one step of dot-product attention with nothing learned.

        v + Σ aᵢ·uᵢ,  a = softmax(INVERSE_TEMPERATURE · U v)

    v (D,) is the word's unit vector, and U (n, D) has those of the words around it, less unknown
    and ignored ones. Returns the sum, and each word's weight aᵢ, largest first. Vaswani et al.
    (2017), "Attention Is All You Need", has the version with learned projections.
    """
    own = vectors.direction(word)
    known = dict.fromkeys(vectors.spelling(each) for each in around if each in vectors)
    others = [each for each in known if each not in ignored and each != vectors.spelling(word)]
    if not others:
        return own, []
    rows = vectors.unit([vectors.index[each] for each in others])
    attention = np.exp(INVERSE_TEMPERATURE * rows @ own)
    attention /= attention.sum()
    ranking = sorted(zip(others, attention.tolist(), strict=True), key=lambda each: -each[1])
    return own + attention @ rows, ranking


def _offer_reference() -> None:
    link.button("See bank in the reference vectors", vectors=REFERENCE, term=None, **CLEARED)


def _choose_senses(vectors: Vectors, examples: list[str]) -> Senses:
    stop_words = function_words(vectors.reading)
    known = [word for word in (*examples, "king") if word in vectors]
    usual = known[0] if known else default_words.of_vectors(vectors)
    word = _text("term", "A word with two senses", usual, outdates=CLEARED)
    words.buttons("Examples", examples, lambda example: link.update(term=example, **CLEARED))
    word = vectors.spelling(word)
    cues = list(EXAMPLES[word] if word in examples else find_cues(vectors, word, stop_words))
    with st.container(horizontal=True, key="abreast"):
        for at, label in enumerate(("A cue to one", "A cue to the other")):
            cues[at] = _text(f"cue_{at + 1}", label, cues[at], outdates=[f"sentence_{at + 1}"])
    return senses(vectors, word, cues[0], cues[1])


def _text(name: str, label: str, usual: str, outdates: Collection[str]) -> str:
    """A text box whose change resets those that were filled in to suit it."""
    typed = link.read(name, Option(default=usual, label=label, help=""))
    cleared = dict.fromkeys(outdates)
    st.text_input(label, typed, **controls.bind(name, typed, usual, also=lambda _: cleared))
    return typed.strip() or usual


def _choose_sentence(used: InUse, found: Senses, at: int) -> InSentence:
    """Draw a box for a sentence, and under it the word's neighbors there."""
    vectors, usual = used.vectors, _sentence(used, found.word, found.cues[at])
    with st.container(gap="xxsmall"):
        sentence = controls.text(f"sentence_{at + 1}", f"Sentence {at + 1}", usual) or usual
        # A text that was split only at spaces would keep a typed “river.” with its period.
        around = [*(vectors.reading or Reading()).split(sentence), *Reading().split(sentence)]
        vector, attention = in_context(vectors, found.word, around, function_words(vectors.reading))
        near = vectors.nearest(vector, IN_A_LINE, without=[found.word, *dict(attention)])
        st.caption(f"Now near **{_listed(near) or 'no other word'}**")
    return InSentence(list(dict.fromkeys(around)), vector, attention)


def _finding(found: Senses) -> str:
    word, (one, other) = prose.word(found.word), map(prose.word, found.cues)
    to_one, to_other, between = (number(c, 2) for c in (*found.to_cues, found.between_cues))
    text = f"{word} has cosine **{to_one}** with {one} and **{to_other}** with {other}, which have "
    if found.bridges:
        return text + f"only **{between}** with each other: one vector serves both."
    return text + f"**{between}** with each other, so it is no bridge between them."


def _explain(vectors: Vectors, found: Senses, in_sentences: list[InSentence]) -> None:
    word, (one, other) = prose.word(found.word), map(prose.word, found.cues)
    st.caption(
        "The axes are true cosines, not a projection. The small dots are the words nearest to "
        f"both {word} and one cue. Each arrow is where a sentence moves it."
    )
    counts = [len(side) for side in found.nearest]
    st.markdown(
        "Every model here has one vector for each spelling, so all of a word's senses pull on it. "
        f"In any sentence, {word} is nearest to "
        f"{_listed(vectors.neighbors(found.word, NEIGHBORS, rare=True))}. Of its {sum(counts)} "
        f"nearest words, **{counts[0]}** lean to {one} and **{counts[1]}** to {other}."
        + " A list of neighbors all but hides the weaker side."
        * (found.bridges and min(counts) * 4 <= max(counts))
    )
    st.subheader("What language models do about it", anchor=False)
    st.markdown(
        f"They give {word} a new vector in every sentence, by mixing in the words around it. That "
        "is *attention*. The arrows are a crude imitation with nothing learned: add the other "
        "words' vectors, the most similar weighted most, and skip function words. Where one "
        "sense is far stronger, so simple a mix can fail to escape it."
    )
    for at, each in enumerate(in_sentences, 1):
        shares = ", ".join(f"{plain(w)} {share:.0%}" for w, share in each.attention[:NEIGHBORS])
        st.caption(f"Attention in sentence {at}: {shares or 'no word here to attend to'}.")
    st.markdown(
        "A transformer does this in dozens of layers, and *learns* what to attend to. It still "
        "starts from a table like this one: `w2v download hf:owner/model` fetches one to explore."
    )


def _sentence(used: InUse, word: str, cue: str) -> str:
    """The example's sentence, or else one from the corpus, or else just the two words."""
    if written := EXAMPLES.get(word, {}).get(cue):
        return written
    lines = concordance(used.corpus, word, near=cue).lines if used.corpus else []
    return min((line.text for line in lines), key=len, default=f"{word} {cue}")


def _listed(ranking: list[tuple[str, float]]) -> str:
    return ", ".join(plain(word) for word, _ in ranking)


def senses_chart(vectors: Vectors, found: Senses, moved: Sequence[np.ndarray]) -> go.Figure:
    """Words by their cosines with the two cues. `moved` is the word's vector in each sentence."""
    drawn, colors = [found.word, *found.cues], [style.ACCENT, *SIDE_COLORS]
    for side, color in zip(found.sides, SIDE_COLORS, strict=True):
        drawn, colors = drawn + side[:DRAWN], colors + [color] * len(side[:DRAWN])
    points = _cue_cosines(vectors, found.cues, [vectors.direction(word) for word in drawn])
    dots = word_trace(drawn, points, colors=colors)
    dots.marker.update(size=[18] + [9] * (len(drawn) - 1), opacity=1)
    steps = [
        go.Scatter(
            x=[points[0, 0], end[0]],
            y=[points[0, 1], end[1]],
            name=f"in sentence {number}",
            line={"color": color, "dash": "dot"},
            marker={"symbol": "arrow", "angleref": "previous", "size": [0, 14]},
            hoverinfo="skip",
        )
        for number, end, color in zip(
            (1, 2), _cue_cosines(vectors, found.cues, moved), SIDE_COLORS, strict=True
        )
    ]
    across, up = (
        {
            "title": style.escape(f"cosine with {cue}"),
            "range": [low - 0.15, 1.15],
            "showgrid": False,
        }
        for cue, low in zip(found.cues, points.min(axis=0), strict=True)
    )
    return style.figure([*steps, dots], height=stage.HEIGHT, xaxis=across, yaxis=up)


def _cue_cosines(vectors: Vectors, cues: Sequence[str], rows: Sequence[np.ndarray]) -> np.ndarray:
    """(n, 2): each row's cosines with the two cues."""
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    directions = np.array([vectors.direction(cue) for cue in cues])
    return rows @ directions.T / np.where(lengths > 0, lengths, 1)


def listing(shown: Shown) -> Listing:
    return [
        Listed(senses, "Sort the word's neighbors by the cue that they lean to."),
        Listed(in_context, "Mix in the words around it, as attention does."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.vectors_in_python(script, shown.used)
    script.assign("found", senses, Code("vectors"), shown.found.word, *shown.found.cues)
    script.add('print("to the cues:", *found.to_cues, "between them:", found.between_cues)')
    script.listed("sentences", shown.sentences)
    script.add(
        """
        for words in sentences:
            skipped = function_words(vectors.reading)
            vector, attention = in_context(vectors, found.word, words, skipped)
            for word, share in attention[:$n]:
                print("attention:", word, share)
        """,
        in_context,
        function_words,
        n=NEIGHBORS,
    )


VIEW = View("senses", "What none can do", draw, listing, script, place=5, main=True)
