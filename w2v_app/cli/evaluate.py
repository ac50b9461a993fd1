"""`w2v evaluate`: analogy accuracy, and correlation with people's judgments of similarity."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from w2v_app.cli import output
from w2v_app.cli.csv_files import CsvFiles, csv_flags
from w2v_app.cli.flags import Command, json_flag
from w2v_app.cli.inputs import VECTORS_HELP, read_vectors, vector_flags
from w2v_app.sources import questions as known
from w2v_app.sources.corpora import KNOWN_ANALOGIES
from w2v_app.sources.downloads import ALL_TEST_SETS, TEST_SETS
from w2v_app.sources.questions import PAIR_SETS
from w2v_app.sources.vectors import files_of
from w2v_core import read_pairs, read_questions
from w2v_core.display import columns_of
from w2v_core.errors import counted
from w2v_core.evaluate import scoring
from w2v_core.evaluate.analogy import METHODS
from w2v_core.evaluate.scoring import is_informative

QUESTION_SETS = (known.GOOGLE, known.BUILT_IN, *KNOWN_ANALOGIES)
_COLUMNS = ("test", "section", "measure", "score", "asked", "total")


@click.command(cls=Command, epilog=VECTORS_HELP)
@vector_flags
@click.option(
    "--analogies",
    metavar="FILE",
    help=f"Questions, four words a line; BATS or MSR; or one of {', '.join(QUESTION_SETS)}.",
)
@click.option(
    "--pairs", metavar="FILE", help=f"Two words and a score a line; or {' or '.join(PAIR_SETS)}."
)
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=scoring.TOP,
    metavar="N",
    help=f"Only the N commonest words take part; by default {scoring.TOP}.",
)
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="add",
    help="Answer by 3CosAdd (the default), by 3CosMul, or with the third word's nearest neighbor.",
)
@click.option("--allow-inputs", is_flag=True, help="Let a question's own words be its answer.")
@json_flag
@csv_flags
def evaluate(
    source: str,
    first: int | None,
    analogies: str | None,
    pairs: str | None,
    top: int,
    method: str,
    allow_inputs: bool,
    as_json: bool,
    csv_path: Path | None,
    force: bool,
) -> None:
    """Score vectors on analogies and word pairs.

    The rules are gensim's. With neither file, it uses Google's analogies and WordSim-353, from
    `w2v download test-sets` or an installed gensim, or else the built-in questions.
    """
    inputs = [*files_of(source), *(Path(name) for name in (analogies, pairs) if name)]
    files = CsvFiles(csv_path, _COLUMNS, inputs=inputs, force=force)
    if analogies is None and pairs is None:
        analogies, pairs = _default_sets()
    questions = None if analogies is None else _questions(analogies)
    judged = None if pairs is None else _pairs(pairs)
    vectors = read_vectors(source, first).vectors
    output.note(f"Scoring with the first {counted(min(top, len(vectors)), 'word')}.")

    result = {}
    with output.progress("Scoring"):
        if questions is not None:
            score = scoring.score_analogies(vectors, questions, top, method, allow_inputs)
            result["analogies"] = score.summary()
        if judged is not None:
            result["pairs"] = scoring.score_pairs(vectors, judged, top).summary()
    if questions is not None and not is_informative(score):
        output.note(
            f"Only {score.asked:,} of {score.total:,} questions could be asked, so the accuracy "
            "says little. Give --analogies a file of questions in these vectors' words."
        )
    files.save(columns_of(_COLUMNS, _records(result)))
    if as_json:
        output.as_json(result)
    else:
        output.table(_rows(result, method), "<>>")


def _default_sets() -> tuple[str, str | None]:
    has_google, has_pairs = map(known.local_copy, (known.GOOGLE, known.WORDSIM))
    if not (has_google and has_pairs):
        output.note(f"For Google's analogies and WordSim-353, run: w2v download {ALL_TEST_SETS}")
    return known.GOOGLE if has_google else known.BUILT_IN, known.WORDSIM if has_pairs else None


def _questions(name: str) -> Iterable[scoring.Question]:
    if name in QUESTION_SETS and not os.path.isfile(name):
        chosen = known.load_questions(name)
        output.note(f"Analogies: {chosen.title}. {chosen.origin}")
        return chosen.questions
    listing = read_questions(name)
    output.note(f"Analogies: {listing.name}.", *listing.notes)
    return listing


def _pairs(name: str) -> Iterable[scoring.Pair]:
    if name in PAIR_SETS and not os.path.isfile(name):
        listing = known.load_pairs(name)
        output.note(f"Pairs: {TEST_SETS[name].title}. {TEST_SETS[name].credit}")
        return listing
    listing = read_pairs(name)
    output.note(f"Pairs: {listing.name}.", *listing.notes)
    return listing


def _records(result: dict[str, Any]) -> Iterable[tuple[object, ...]]:
    """A row for each score. That of a whole test names no section."""
    for test, whole in result.items():
        for section, figures in [("", whole), *whole.get("sections", {}).items()]:
            for measure in ("accuracy", "spearman", "pearson"):
                if measure in figures:
                    yield test, section, measure, *map(figures.get, (measure, "asked", "total"))


def _rows(result: dict[str, Any], method: str) -> list[tuple[str, str, str]]:
    rows = [("", "Score", "Asked")]
    if analogies := result.get("analogies"):
        rows.append(_row(f"Analogies, {METHODS[method]}", analogies, "accuracy", ".1%"))
        if len(sections := analogies["sections"]) > 1:
            rows += [_row(f"  {name}", one, "accuracy", ".1%") for name, one in sections.items()]
    if pairs := result.get("pairs"):
        rows += [
            _row(f"Pairs, {name}", pairs, name.lower(), ".3f") for name in ("Spearman", "Pearson")
        ]
    return rows


def _row(title: str, figures: dict[str, Any], key: str, style: str) -> tuple[str, str, str]:
    score = "none" if figures[key] is None else format(figures[key], style)
    return title, score, f"{figures['asked']:,} of {figures['total']:,}"
