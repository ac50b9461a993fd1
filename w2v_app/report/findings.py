"""What a comparison found, as plain sentences and tables for the page, the terminal and the report.

In order: two sides of a text, a word over periods, two models, and lists of neighbors.
The command line imports this module, so it loads no plotly.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from w2v_app.report.movement import inherited_column
from w2v_core import Model, Vectors
from w2v_core.compare.agreement import Agreement, AlignedMap, aligned_map
from w2v_core.compare.change import RISK, Comparison, Move, Side, Stage
from w2v_core.compare.control import LEAST_SPREAD
from w2v_core.models.fasttext import shared_letters
from w2v_core.vectors import Ranking

Columns = dict[str, list[Any]]

MODEL_NAMES = ("Model A", "Model B")
SENTENCES = 4  # quoted from each side
NAMED_NEIGHBORS = 5
MAPPED_NEIGHBORS = 7
WIDE_DRIFT = 1.15  # from which it is said that the whole vocabulary has moved
UNRELATED = 1.0  # the distance between two words that have nothing in common
TOO_NOISY = " With so little text, even a wholly new use of this word could go unnoticed."
CONTROL_CAPTION = "Gray is noise: the scores that words get when the same text is split at random."
PERIODS_CAPTION = (
    "The line is how far the word's vector lies from its first period's: 0 is the same place, and "
    "1 is unrelated. The gray bars are how far random splits of the same text can move it."
)
NEIGHBORS_CAPTION = "Such lists differ by chance too. Read into them only where the word changed."
LETTERS_CAPTION = (
    "fastText builds words from their letters, so a neighbor with shared letters may owe its place "
    "to spelling and not to the text. The stability check tells which."
)
AGREEMENT_CAPTION = (
    "Overlap is the share of a word's neighbors that both models give. Distance is 1 − the cosine "
    "of its two vectors, once one model is turned to match the other."
)


def headline(comparison: Comparison) -> str:
    changed, tested = len(comparison.changed), comparison.tested
    return (
        f"{changed:,} of {tested:,} words changed"
        if changed
        else f"None of {tested:,} words changed beyond chance"
    )


def verdict(comparison: Comparison) -> str:
    said = (
        f"A word counts as changed if it moves further between the sides than "
        f"{comparison.control.random_splits} random splits of the same text can explain. The bar, "
        f"a score of {comparison.bar:.1f}, allows for the {comparison.tested:,} words tested: it "
        f"aims at a {RISK:.0%} risk that noise lifts even one of them over it."
    )
    if not comparison.changed:
        said += " There may be changes too small for this much text to show."
    elif comparison.drift > WIDE_DRIFT:
        said += (
            f" The sides differ throughout: even the typical word moves {comparison.drift:.1f} "
            "times as far as by chance, so start from the top of the list."
        )
    return said


def word_verdict(comparison: Comparison, word: str) -> str:
    move = comparison.by_word.get(word)
    if move is None:
        a, b = (side.count(word) for side in comparison.sides)
        return (
            f"Not tested, so any difference here may be noise. The sides use it {a:,} and {b:,} "
            f"times; {_test_needs(comparison)}."
        )
    numbers = (
        f"It moves {move.distance:.2f} (score {move.score:z.1f}), where a random split would move "
        f"it about {move.chance:.2f} and a change starts at {move.needed:.2f}."
    )
    if move.changed:
        return f"Changed. {numbers}"
    return f"Within chance: differing neighbors are no finding. {numbers}" + TOO_NOISY * (
        move.needed > UNRELATED
    )


def _test_needs(comparison: Comparison) -> str:
    least = max(comparison.control.test_count, comparison.settings.min_count)
    return (
        f"a test needs {least:,} uses on each side, spread over at least "
        f"{math.ceil(LEAST_SPREAD)} documents or blocks, and leaves out stop words"
    )


def changed_table(comparison: Comparison, n: int) -> Columns:
    """The `n` words that changed most, with their neighbors on each side."""
    return _moves_table(comparison, comparison.changed[:n], near=True)


def in_brief(changed: Columns) -> Columns:
    """The columns of a `changed_table` that fit a screen: the word, its score, its neighbors."""
    return dict(list(changed.items())[:4])


def tested_table(comparison: Comparison) -> Columns:
    changed = ["yes" if move.changed else "no" for move in comparison.moves]
    return _moves_table(comparison, comparison.moves, near=False) | {"changed": changed}


def _moves_table(comparison: Comparison, moves: Sequence[Move], *, near: bool) -> Columns:
    table: Columns = {"word": [move.word for move in moves]}
    table["score"] = [round(move.score, 2) for move in moves]
    for side in comparison.sides if near else ():
        table[f"near, {side.name}"] = [_listed(side, move.word) for move in moves]
    table["distance"] = [round(move.distance, 3) for move in moves]
    table["by chance"] = [round(move.chance, 3) for move in moves]
    for number, side in enumerate(comparison.sides):
        table[f"uses, {side.name}"] = [move.counts[number] for move in moves]
    return table


def _listed(side: Side, word: str) -> str:
    return ", ".join(near for near, _ in side.neighbors(word, NAMED_NEIGHBORS))


def stages_verdict(stages: Sequence[Stage]) -> str:
    start = next((stage.period for stage in stages if stage.is_start), None)
    if start is None:
        return (
            "Not tested: no two periods use it often and widely enough. Differences may be noise."
        )
    if changed := [stage.period for stage in stages if stage.move and stage.move.changed]:
        return f"Changed. Its use in {', '.join(changed)} differs from {start} beyond chance."
    said = f"Within chance: no tested period differs from {start} more than random splits do."
    return said + TOO_NOISY * all(stage.move.needed > UNRELATED for stage in stages if stage.move)


def periods_verdict(stages: Sequence[Stage], comparison: Comparison) -> str:
    """The verdict, then which periods were not tested and why. Any pair's `comparison` will do."""
    said = stages_verdict(stages)
    if untested := [stage.period for stage in stages if not (stage.move or stage.is_start)]:
        said += f" It could not be tested in {', '.join(untested)}: {_test_needs(comparison)}."
        said += " Fewer periods would each have more uses." * (len(stages) > 2)
    return said


def stages_table(stages: Sequence[Stage]) -> Columns:
    def judged(stage: Stage) -> str:
        if stage.move is None:
            return "start" if stage.is_start else "not tested"
        return "changed" if stage.move.changed else "within chance"

    return {
        "period": [stage.period for stage in stages],
        "uses": [stage.uses for stage in stages],
        "verdict": [judged(stage) for stage in stages],
        "score": [round(stage.move.score, 2) if stage.move else None for stage in stages],
        "neighbors": [", ".join(word for word, _ in stage.neighbors) for stage in stages],
    }


def stages_neighbors(stages: Sequence[Stage]) -> Columns:
    """A column for each period, so that a word can be followed along the rows."""
    rows = max(len(stage.neighbors) for stage in stages)
    near = {stage.period: [word for word, _ in stage.neighbors] for stage in stages}
    return {period: words + [""] * (rows - len(words)) for period, words in near.items()}


def agreement_headline(agreement: Agreement) -> str:
    return f"The two models share {agreement.overlap.mean():.0%} of their neighbors"


def agreement_verdict(agreement: Agreement, baseline: Agreement | None, reseeded: bool) -> str:
    """`reseeded`: the models differ in their seed alone."""
    count = len(agreement.words)
    words = f"{count:,} words" if count == agreement.shared else f"first {count:,} words"
    said = (
        f"That is the mean overlap of the top {agreement.n}, among the {words} that both have. "
        f"Unrelated models would share {agreement.chance:.1%}. "
    )
    if reseeded:
        return said + "The text and the settings are the same, so every difference here is noise."
    if baseline is None:
        return said + "These are single runs: another seed would change some neighbors too."
    return said + (
        f"Model A shares {baseline.overlap.mean():.0%} with itself under another seed, so only "
        "disagreement beyond that comes from what differs between A and B."
    )


def differ_in_seed(a: Model | None, b: Model | None) -> bool:
    """Whether nothing but the seed can tell two models apart."""
    if a is None or b is None or a.source.fingerprint != b.source.fingerprint:
        return False
    if (a.start and a.start.fingerprint) != (b.start and b.start.fingerprint):
        return False
    return a.settings == replace(b.settings, seed=a.settings.seed)


def agreement_table(agreement: Agreement, baseline: Agreement | None = None) -> Columns:
    """Every compared word, the most different first."""
    order = agreement.most_different
    table: Columns = {
        "word": [agreement.words[row] for row in order],
        "overlap": agreement.overlap[order].round(3).tolist(),
    }
    if baseline is not None:
        by_seed = dict(zip(baseline.words, baseline.overlap.round(3).tolist(), strict=True))
        table["with another seed"] = [by_seed.get(word) for word in table["word"]]
    return table | {"distance": agreement.distance[order].round(3).tolist()}


def first_rows(table: Columns, n: int) -> Columns:
    return {name: cells[:n] for name, cells in table.items()}


def neighbors_on_sides(comparison: Comparison, word: str) -> list[Columns]:
    sides = comparison.sides
    return _abreast(
        [side.vectors for side in sides], word, [side.neighbors(word) for side in sides]
    )


def neighbors_in_models(agreement: Agreement, word: str) -> list[Columns]:
    return _abreast((agreement.a, agreement.b), word, agreement.neighbors(word))


def _abreast(both: Sequence[Vectors], word: str, near: Sequence[Ranking]) -> list[Columns]:
    """A word's neighbors in each of two sets of vectors, marked where the other has them too."""
    return [
        ranking_table(own)
        | counts_column(vectors, dict(own))
        | {"in both": ["yes" if each in dict(other) else "no" for each, _ in own]}
        | letters_column(vectors, word, dict(own))
        | inherited_column(vectors, word, dict(own))
        for vectors, own, other in zip(both, near, near[::-1], strict=True)
    ]


def ranking_table(ranking: Ranking) -> Columns:
    return {
        "neighbor": [word for word, _ in ranking],
        "cosine": [round(cosine, 3) for _, cosine in ranking],
    }


def counts_column(vectors: Vectors, neighbors: Iterable[str]) -> Columns:
    """To go beside a list of neighbors, if the vectors came with counts."""
    return {} if vectors.counts is None else {"count": list(map(vectors.count, neighbors))}


def letters_column(vectors: Vectors, word: str, neighbors: Iterable[str]) -> Columns:
    """To go beside a list of neighbors. It is left out unless spelling can have moved one."""
    letters = [shared_letters(vectors, word, other) for other in neighbors]
    return {"shared letters": letters} if any(letters) else {}


def map_of(comparison: Comparison, word: str) -> AlignedMap | None:
    """A word and its neighbors on either side, if both sides have a vector for it."""
    a, b = comparison.sides
    near = [side.neighbors(word, MAPPED_NEIGHBORS) for side in (a, b)]
    if not all(near):
        return None
    words = [word, *(each for ranking in near for each, _ in ranking)]
    return aligned_map(a.vectors, b.vectors, list(comparison.by_word), words)


def map_caption(placed: AlignedMap) -> str:
    return (
        "The second set of vectors is turned to match the first, and a line joins each word's two "
        f"places. This flat picture shows {placed.kept:.0%} of their spread."
    )
