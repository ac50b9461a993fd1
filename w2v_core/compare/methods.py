"""What a comparison did, as the methods paragraph of a paper. Every number comes from the run."""

from collections.abc import Sequence
from typing import NamedTuple

from w2v_core.compare import keyness, named, scan, uses
from w2v_core.compare.named import WordTest
from w2v_core.compare.regression import CONFIDENCE
from w2v_core.compare.units import BLOCKS, FEWEST_UNITS, MOST_UNITS, Sample
from w2v_core.errors import counted
from w2v_core.methods import as_text, filter_sentence, reading_sentence, training_sentence, with_and
from w2v_core.models.fasttext import without_spelling
from w2v_core.settings import Settings
from w2v_core.significance import ALPHA, FDR, MOST_EXACT, MOST_SHUFFLES
from w2v_core.text.units import BLOCK, DOCUMENT

MOST_LISTED = 8  # sides whose sizes are given one by one


class Run(NamedTuple):
    """What the paragraph tells of a `Comparison`."""

    sample: Sample
    documents: list[int]  # on each side
    divided_by: tuple[str, ...]
    settings: Settings
    shuffles: int  # at least, for a named word
    test_count: int
    tested: int


def methods(run: Run, tests: Sequence[WordTest] = ()) -> str:
    """The paragraph, an empty line, and the works that it cites."""
    text = [_text(run), reading_sentence(run.sample.corpus.reading), filter_sentence(run.settings)]
    vectors = [training_sentence(without_spelling(run.settings)), _uses(run)]
    return as_text([*text, *vectors, _test(run), _named(run, tests), _scan(run)])


def _text(run: Run) -> str:
    sample, names = run.sample, run.sample.names
    tokens = sample.by_side(sample.sizes).tolist()
    if len(names) <= MOST_LISTED:
        each = zip(names, map(_size, tokens, run.documents), strict=True)
        sizes = with_and([f"{name} ({size})" for name, size in each])
    else:
        total = _size(sum(tokens), sum(run.documents))
        sizes = f"{len(names)} groups, from {names[0]} to {names[-1]} ({total} in all)"
    copies = (
        f"These sizes leave out {sample.copies}, near-copies included."
        if sample.copies
        else "We looked for copied documents and passages, and left none out."
    )
    unplaced = f" We left out {counted(sample.unplaced, 'document')} on no side."
    return f"We compared how words are used in {sizes}. {copies}{unplaced * bool(sample.unplaced)}"


def _uses(run: Run) -> str:
    return (
        "This one set of vectors, from all the text, served every side. Each use of a word was "
        f"represented by the mean of the centered vectors of up to {uses.WINDOW} words on each "
        "side of it in its sentence, scaled to length 1 (Khodak et al., 2018); a word of relative "
        f"frequency f had the weight a / (a + f), with a = {uses.SMOOTHING:g} (Arora et al., 2017)."
    ) + f" Of a word with over {uses.MOST_USES:,} uses, an evenly spaced sample was taken." * bool(
        run.sample.corpus.counts.max() > uses.MOST_USES
    )


def _test(run: Run) -> str:
    units = run.sample.by_side().tolist()
    unit = {
        DOCUMENT: "the document",
        BLOCK: f"the block of consecutive sentences, about {BLOCKS} to a side that was cut",
    }.get(run.sample.unit, f"the {run.sample.unit}, whose documents on a side were taken together")
    counts = with_and([f"{n:,}" for n in units]) if len(units) <= MOST_LISTED else f"{sum(units):,}"
    bundled = f" For a word in over {MOST_UNITS} units, those were pooled into about that many."
    if run.sample.trend is not None:
        question = f"drift with the rank of the documents' {with_and(run.divided_by)}"
        between = "between the mean uses of the two halves"
    else:
        question = "differ between the sides"
        between = "between the sides' mean uses" + ", averaged over pairs" * (len(units) > 2)
    exact = f" Where two sides allowed at most {MOST_EXACT:,} permutations, all were tried."
    return (
        f"The unit of analysis was {unit} ({counts} units). A word's uses were averaged in each "
        f"unit, which was weighted by the square root of their number."
        f"{bundled * (sum(units) > MOST_UNITS)} We tested whether these means {question} by "
        "embedding regression (Rodriguez et al., 2023). The statistic was a standardized sum of "
        "the products of different units' means (Chen & Qin, 2010), U-centered "
        "(Székely & Rizzo, 2014), with p-values from permuting whole units "
        "(Phipson & Smyth, 2010), more often where p was small (Besag & Clifford, 1991)."
        f"{exact * (run.sample.trend is None)} The effect is "
        f"the squared distance {between}, corrected for bias (Green et al., 2025). Its "
        f"{CONFIDENCE:.0%} score interval holds each value that lies within t standard errors of "
        "it, by the variance that this value would imply."
    )


def _named(run: Run, tests: Sequence[WordTest]) -> str:
    tested = [f"“{test.word}”" for test in tests if test.p is not None]
    said = []
    if tested:
        least = run.shuffles
        most = f" to {MOST_SHUFFLES:,}" * (least < MOST_SHUFFLES)
        corrected = f", with p corrected for these {len(tested)} tests (Holm, 1979)"
        said.append(
            f"We tested {with_and(tested)} by name, with {least:,}{most} permutations, at the "
            f"{ALPHA:.0%} level{corrected * (len(tested) > 1)}. A side took part if it had "
            f"{named.FEWEST_USES} uses in {FEWEST_UNITS} units."
        )
    if any(test.typical is not None for test in tests):
        said.append(
            f"A typical effect is the median of up to {named.PEERS} scanned words, those nearest "
            "in frequency."
        )
    if untested := [f"“{test.word}”" for test in tests if test.p is None]:
        said.append(f"There was too little text to test {with_and(untested)}.")
    return " ".join(said)


def _scan(run: Run) -> str:
    return (
        f"We scanned the {run.tested:,} words that two sides each use at least "
        f"{run.test_count:,} times and in enough units, with "
        f"{scan.FIRST_SHUFFLES} or more permutations, at a false-discovery rate of {FDR:.1%} "
        "(Benjamini & Hochberg, 1995). Keywords, which one side uses at least "
        f"{keyness.RATIO} times as often as another, were tested by the log-likelihood ratio "
        "(Dunning, 1993) and by permuting units (Lijffijt et al., 2016), at the same rate."
    )


def _size(tokens: int, documents: int) -> str:
    return f"{counted(tokens, 'word')} in {counted(documents, 'document')}"
