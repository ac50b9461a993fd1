"""What a comparison found, as plain sentences and tables for the page, the terminal and the report.

In order: the scan, named words, two models, and lists of neighbors. The methods paragraph is
`Comparison.methods`. The command line imports this module, so it loads no plotly.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from w2v_app.report.movement import inherited_column
from w2v_core import Model, Vectors, methods
from w2v_core.compare.agreement import Agreement, AlignedMap
from w2v_core.compare.change import Comparison
from w2v_core.compare.keyness import RATIO
from w2v_core.compare.named import Stage, WordTest, stages_table
from w2v_core.errors import counted, listed
from w2v_core.lookup import STAR
from w2v_core.models.fasttext import shared_letters
from w2v_core.vectors import Ranking

Columns = dict[str, list[Any]]

MODEL_NAMES = ("Model A", "Model B")
NAMED_NEIGHBORS = 5
WIDEST_LIST = 40  # letters
MOST_SIDES = 4  # that each get a column of words in `changed_table`
FEW_FORMS = 8
P_VALUES = ("p", "p alone", "p_two_sided", "smallest_p", "q")  # the names of columns
COARSE = ("per million", "G²")  # those that need one decimal
EFFECT_CAPTION = (
    "The effect is the squared distance between the sides' mean uses of a word. The gray mark is "
    "the median effect of words that are about as common."
)
ORDER_CAPTION = (
    "The list is ordered by score: how much of a word's change is its own, and not shared by the "
    "whole text. Function words come last."
)
SCAN_CAPTION = f"Each dot is a word. {ORDER_CAPTION}"
KEYWORDS_CAPTION = (
    f"One side uses these at least {RATIO} times as often as another, and not in a few units only."
)
PERIODS_CAPTION = "How far the word's mean use lies from that at the start, with 95% intervals."
LEANING_CAPTION = (
    "Leaning words are near a word's use on a side, and nearer there than elsewhere. Such lists "
    "differ by chance too: read into them only where the word differs."
)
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
    if not tested:
        return "Too little text to tell"
    if not changed:
        return f"None of {tested:,} words is shown to differ"
    return f"{changed:,} of {tested:,} words {'differs' if changed == 1 else 'differ'}"


def sides_title(comparison: Comparison) -> str:
    """What is compared, in a few words."""
    names = [side.name for side in comparison.sides]
    if comparison.sample.trend is not None:
        return f"drift with {comparison.divided_by[0]}"
    return " against ".join(names) if len(names) == 2 else listed(names, MOST_SIDES, str)


def unit_sentence(comparison: Comparison) -> str:
    """What was shuffled, and how many of those each side has."""
    sides = comparison.sides
    each = [f"{side.units:,} in {side.name}" for side in sides]
    if len(sides) > 2 * MOST_SIDES:
        each = [f"{sum(side.units for side in sides):,} on {len(sides)} sides"]
    return f"The unit is the {comparison.unit}: {', '.join(each)}."


def sides_table(comparison: Comparison) -> Columns:
    """The sizes, without copies."""
    sides = comparison.sides
    return {
        "side": [side.name for side in sides],
        "words": [side.tokens for side in sides],
        "documents": [side.documents for side in sides],
        "units": [side.units for side in sides],
    }


def changed_table(comparison: Comparison, n: int) -> Columns:
    """The first `n` words that differ. If the sides are few, with the words that lean to each."""
    words = comparison.changed[:n]
    table: Columns = {"word": [each.word for each in words], **_numbers(words, "score", "effect")}
    if len(comparison.sides) <= MOST_SIDES:
        followed = [comparison.follow(each.word) for each in words]
        for number, side in enumerate(comparison.sides):
            table[f"near, {side.name}"] = [_few(stages[number].leaning) for stages in followed]
    return table | _numbers(words, "low", "high", "q") | comparison.uses_of(words)


def in_brief(changed: Columns) -> Columns:
    """The columns of a `changed_table` that fit a screen."""
    near = [name for name in changed if name.startswith("near, ")]
    kept = ["word", "score", "effect", *(near[:1] + near[1:][-1:] or ["low", "high"])]
    return {name: changed[name] for name in kept}


def keywords_table(comparison: Comparison) -> Columns:
    """The words that one side has and another all but lacks, the strongest first."""
    words = comparison.keywords
    return {
        "word": [each.word for each in words],
        "most in": [comparison.sides[each.side].name for each in words],
        **comparison.uses_of(words),
        "G²": [each.g2 for each in words],
        **_numbers(words, "q"),
    }


def _numbers(rows: Sequence[object], *names: str) -> Columns:
    return {name: [getattr(row, name, None) for row in rows] for name in names}


def for_reading(table: Columns) -> dict[str, list[str]]:
    """A table's cells as text. The tables themselves are unrounded, to be saved."""

    def written(name: str, cell: object) -> str:
        if isinstance(cell, float):
            if name in P_VALUES and cell < 0.001:
                return "< 0.001"
            return f"{cell:z,.{1 if name in COARSE else 3}f}"
        return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)

    return {name: [written(name, cell) for cell in cells] for name, cells in table.items()}


def _few(words: Sequence[str]) -> str:
    """As many as fit a column, and at least one."""
    lists = (", ".join(words[:n]) for n in range(NAMED_NEIGHBORS, 1, -1))
    return next((each for each in lists if len(each) <= WIDEST_LIST), "".join(words[:1]))


def effect_sentence(test: WordTest) -> str:
    """Empty where the word could not be tested."""
    if test.effect is None:
        return ""
    typical = "" if test.typical is None else f"; a typical word as common has {test.typical:.3f}"
    said = f"Effect {test.effect:.3f} (95% interval {test.low:.3f} to {test.high:.3f}){typical}."
    wide = " The interval is approximate, and can reach 0 beside a small p. The test goes by p."
    return said + wide * (test.differs and test.low == 0)


def forms_sentence(test: WordTest) -> str:
    """What a pattern or a list matched, and what it did not. Empty for a plain word."""
    said = []
    if len(test.forms) > 1 or STAR in test.word:
        forms = [f"{form} ({uses:,})" for form, uses in test.forms.items()]
        said.append(f"Taken together: {listed(forms, FEW_FORMS, str)}.")
    if test.missing:
        said.append(f"Not in the text: {listed(test.missing, FEW_FORMS)}.")
    return " ".join(said)


def stages_in_brief(stages: Sequence[Stage]) -> Columns:
    """What fits a screen. Between two sides the distance is the effect, and is left out."""
    table = stages_table(stages) | {"leaning": [_few(stage.leaning) for stage in stages]}
    tested = [stage.tested for stage in stages]
    kept = ["side", "uses", "units", "per million", *["tested"] * (0 < sum(tested) < len(tested))]
    kept += ["distance", "low", "high"] * (sum(tested) > 2) + ["leaning"] * (sum(tested) > 1)
    return {name: table[name] for name in kept}


def of_each_word(tests: Sequence[WordTest], table: Callable[[Sequence[Stage]], Columns]) -> Columns:
    """Each word's table of its stages, one under another."""
    joined: Columns = {"word": [], **table([])}
    for test in tests:
        own = table(test.stages)
        for name, cells in {"word": [test.word] * len(own["side"]), **own}.items():
            joined[name] += cells
    return joined


def typical_sentences(stages: Sequence[Stage]) -> Columns:
    """Each side's most typical uses, each from another unit."""
    lines = [(stage.period, line) for stage in stages for line in stage.sentences]
    return {
        "side": [side for side, _ in lines],
        "document": [line.document for _, line in lines],
        "sentence": [line.text for _, line in lines],
    }


def use_map_caption(test: WordTest) -> str:
    shown, uses = len(test.map.points), sum(stage.uses for stage in test.stages)
    dots = "Each dot is one use" + f" ({shown:,} of {uses:,})" * (shown < uses)
    return (
        f"{dots}, placed by the words around it. This flat picture shows {test.map.kept:.0%} of "
        "their spread, and was drawn without knowing the sides."
    )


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


def models_methods(
    names: Sequence[str],
    models: Sequence[Model | None],
    agreement: Agreement,
    baseline: Agreement | None,
) -> str:
    """A paragraph for a paper on how two models were compared, an empty line, and references."""
    said = ["We compared two sets of word vectors."]
    for letter, name, vectors, model in zip(
        "AB", names, (agreement.a, agreement.b), models, strict=True
    ):
        size = f"{counted(len(vectors), 'word')} in {counted(vectors.dim, 'dimension')}"
        said.append(f"Model {letter}, {name}, has {size}.")
        said += methods.model_sentences(model) if model else []
    said.append(
        f"Of the {agreement.shared:,} words that both have we took {len(agreement.words):,}, in "
        f"the order of A. A word's overlap is the share of its {agreement.n} nearest neighbors "
        "among them, by cosine, that both models give. Its distance is 1 − the cosine of its two "
        "vectors, after one set was rotated onto the other by orthogonal Procrustes "
        "(Schönemann, 1966)."
    )
    if baseline:
        said.append("As a baseline, A was also compared with itself under another seed.")
    return methods.as_text([*said, "No test of significance was made."])


def differ_in_seed(a: Model | None, b: Model | None) -> bool:
    """Whether nothing but the seed can tell two models apart."""
    if a is None or b is None or a.source.fingerprint != b.source.fingerprint:
        return False
    if (a.start and a.start.fingerprint) != (b.start and b.start.fingerprint):
        return False
    return a.settings == replace(b.settings, seed=a.settings.seed)


def agreement_table(agreement: Agreement, baseline: Agreement | None = None) -> Columns:
    """Every compared word, the most different first."""
    table = agreement.to_columns()
    distances = table.pop("distance")
    if baseline is not None:
        by_seed = dict(zip(baseline.words, baseline.overlap.tolist(), strict=True))
        table["with another seed"] = [by_seed.get(word) for word in table["word"]]
    return table | {"distance": distances}


def first_rows(table: Columns, n: int) -> Columns:
    return {name: cells[:n] for name, cells in table.items()}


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


def ranking_table(ranking: Sequence[tuple[str, float]]) -> Columns:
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


def map_caption(placed: AlignedMap) -> str:
    return (
        "The second set of vectors is turned to match the first, and a line joins each word's two "
        f"places. This flat picture shows {placed.kept:.0%} of their spread."
    )
