"""`w2v compare`: two texts, the periods of one, or two sets of vectors.

Each gives a result that can be printed, written as JSON or made a report. The report needs plotly,
which is slow to load, so it is imported only when one is asked for.
"""

import os
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from w2v_app.cli import output
from w2v_app.cli.flags import (
    Command,
    Flag,
    force_flag,
    given,
    group_flags,
    json_flag,
    model_flags,
    together,
)
from w2v_app.cli.inputs import Request, read_vectors, text_flags
from w2v_app.recipes import Recipe, Text, VectorFile, as_flags, flag_name, for_models, for_texts
from w2v_app.report import findings
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.downloads import PRETRAINED
from w2v_app.sources.language_models import HUB_PREFIX
from w2v_app.sources.vectors import available_vectors, files_of
from w2v_core import Control, Corpus, InputError, compare_models, compare_periods
from w2v_core.compare import sides as dividing
from w2v_core.compare.agreement import Agreement
from w2v_core.compare.change import Periods, spelling
from w2v_core.files.destination import Destination, Kind
from w2v_core.io.vectors.load import Opened, open_vectors
from w2v_core.models.train import require_known_words

if TYPE_CHECKING:
    from w2v_app.report.document import Report

LISTED = 20  # rows of a printed table
REPORT_MARK = b'<meta name="generator" content="Word Vector Lab">'  # in report.html's head
VECTOR_ENDINGS = (".w2v", ".bin", ".vec")
FEWEST_DIMENSIONS = 10  # of a file that is taken for vectors: a line of text may end in numbers
EACH_SIDE = ("where", "column", "encoding")
FIRSTS = ("first", "first_a", "first_b")

_flag = partial(click.option, cls=Flag, section="Sides")
_side_flags = together(
    _flag("--split", metavar="CONDITION", help='Compare the documents that meet "year<1900"…'),
    _flag("--against", metavar="CONDITION", help="…with these; by default, those that fail it."),
    _flag("--periods", metavar="COLUMN", help="Follow --word over periods of this column."),
    _flag("--period-count", type=int, metavar="N", help="How many periods; by default 4."),
    *(
        _flag(f"--{name}-{side}", metavar="TEXT", help=f"--{name} for {side.upper()} alone.")
        for name in EACH_SIDE
        for side in "ab"
    ),
    _flag("--vectors", is_flag=True, default=None, help="A and B are vectors, not text."),
    *(
        _flag(flag_name(name), type=click.IntRange(min=1), metavar="N", help=f"Open only {whose}.")
        for name, whose in zip(
            FIRSTS, ("the first N words", "the first N of A", "the first N of B"), strict=True
        )
    ),
)


@click.command(cls=Command)
@click.option("--word", multiple=True, help="Also describe this word on every side. Repeatable.")
@click.option("--report", type=Path, metavar="FILE", help="Also write the report, an .html file.")
@force_flag
@_side_flags
@group_flags(Control, "Control")
@text_flags
@model_flags
@json_flag
def compare(report: Path | None, force: bool, as_json: bool, **flags: Any) -> None:
    """List the words that two texts use differently, beyond what random splits produce.

    \b
      w2v compare old/ new/
      w2v compare sotu --split "year<1900"
      w2v compare sotu --periods year --word liberty
      w2v compare a.w2v b.w2v
    """
    request = Request.of(flags)
    of_vectors = flags["vectors"] or any(map(_names_vectors, request.corpus))
    destination = None
    if report:
        if report.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"A report is an HTML file. End {report} in .html.")
        opened = [path for name in request.corpus if of_vectors for path in files_of(name)]
        kind = Kind("a Word Vector Lab report", _is_report)
        destination = Destination(report, kind, inputs=[*request.inputs, *opened], force=force)
    elif force:
        raise InputError("--force needs --report. Leave it out.")
    result = (_compare_vectors if of_vectors else _compare_texts)(request, flags)
    if destination:
        destination.write(result.report().html())
        output.note(f"Wrote {report}.")
    if as_json:
        output.as_json(result.summary())
    else:
        result.print()


def _is_report(path: Path) -> bool:
    with open(path, "rb") as stream:
        return REPORT_MARK in stream.read(200)


def _names_vectors(name: str) -> bool:
    """Vectors and texts share endings such as .txt, and then the first few lines tell."""
    if name.lower().endswith(VECTOR_ENDINGS):
        return True
    if not os.path.exists(name):
        return name in available_vectors() or name in PRETRAINED or name.startswith(HUB_PREFIX)
    try:
        opened = open_vectors(name, first=5)
    except InputError:
        return False
    return opened.format != "csv" and opened.vectors.dim >= FEWEST_DIMENSIONS


def _compare_texts(request: Request, flags: dict[str, Any]) -> "TwoSides":
    control = Control(**given(flags, Control))
    requests = _requests(request, flags)
    corpora = [each.read() for each in requests]
    if flags["periods"]:
        n = 4 if flags["period_count"] is None else flags["period_count"]
        sides = dividing.periods(corpora[0], flags["periods"], n)
    elif flags["split"]:
        sides = dividing.split(corpora[0], flags["split"], flags["against"])
    else:
        sides = dividing.two_corpora(*corpora)
    sides = dividing.without_copies(sides)
    settings = request.settings_for(sides.corpus)
    if flags["word"]:
        require_known_words(sides.corpus, settings, flags["word"])
    output.note(f"Settings: {as_flags(control, settings, sides.corpus.reading)}")
    with output.progress(f"Training on the sides and {control.random_splits} random splits") as bar:
        found = compare_periods(sides, settings=settings, control=control, on_progress=bar)
    output.note(*found.widest.notes)
    words = list(dict.fromkeys(spelling(found.sides, word) for word in flags["word"]))
    division = {name: flags[name] for name in ("split", "against", "periods", "period_count")}
    kind = OverPeriods if flags["periods"] else TwoSides
    return kind(found, words, sides.corpus, requests, division)


def _requests(request: Request, flags: dict[str, Any]) -> list[Request]:
    """One corpus to divide, or two. A flag that would do nothing is refused."""
    own = [f"{name}_{side}" for name in EACH_SIDE for side in "ab"]
    _refuse(flags, FIRSTS, "is for vectors")
    if not flags["split"]:
        _refuse(flags, ["against"], "needs --split")
    if flags["periods"]:
        _refuse(flags, ["split"], "cannot go with --periods")
    else:
        _refuse(flags, ["period_count"], "needs --periods")
    if flags["periods"] and not flags["word"]:
        raise InputError("--periods follows a word. Name it with --word.")
    if flags["split"] or flags["periods"]:
        _refuse(flags, own, "is for two corpora")
        return [request]
    if len(request.corpus) != 2:
        raise InputError(
            "Name two corpora, each one file, folder or built-in name; or divide one corpus, as in "
            '--split "year<1900".'
        )
    requests = []
    for side, name in zip("ab", request.corpus, strict=True):
        is_built_in = name in BUILT_IN and not os.path.exists(name)
        shared = {"where": request.where} if is_built_in else vars(request)
        chosen: dict[str, Any] = {
            key: flags[f"{key}_{side}"] or shared.get(key) for key in EACH_SIDE
        }
        requests.append(replace(request, corpus=(name,), **chosen))
    return requests


def _compare_vectors(request: Request, flags: dict[str, Any]) -> "TwoModels":
    if len(request.corpus) != 2:
        raise InputError("Name two sets of vectors, as in: w2v compare a.w2v b.w2v")
    spelled = {flag.name: flag.opts[0] for flag in compare.params}
    context = click.get_current_context()
    for name in flags.keys() - {"corpus", "vectors", "word", *FIRSTS}:
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            raise InputError(f"{spelled[name]} is for text, and these are vectors. Leave it out.")
    firsts = [flags[f"first_{side}"] or flags["first"] for side in "ab"]
    a, b = map(read_vectors, request.corpus, firsts)
    agreement = compare_models(a.vectors, b.vectors)
    words = list(dict.fromkeys(flags["word"])) or [agreement.words[agreement.most_different[0]]]
    for word in words:
        agreement.neighbors(word)  # refuses an unknown word before anything is printed
    return TwoModels(agreement, words, (a, b), request.corpus, firsts)


def _refuse(flags: dict[str, Any], names: Iterable[str], reason: str) -> None:
    for name in names:
        if flags[name] is not None:
            raise InputError(f"{flag_name(name)} {reason}. Leave it out.")


@dataclass(frozen=True)
class TwoSides:
    """Two texts, or two parts of one, compared."""

    found: Periods
    words: Sequence[str]
    corpus: Corpus
    requests: Sequence[Request]
    division: dict[str, Any]  # the flags that made the sides

    def summary(self) -> dict[str, Any]:
        comparison = self.found.widest
        summary = {
            "tested": comparison.tested,
            "changed": [move._asdict() for move in comparison.changed],
            "bar": comparison.bar,
            "sides": [side.name for side in comparison.sides],
            "copies": asdict(comparison.copies),
            "notes": comparison.notes,
        }
        return summary | _named(list(map(self._followed, self.words)))

    def print(self) -> None:
        comparison = self.found.widest
        a, b = (side.name for side in comparison.sides)
        output.lines(f"{findings.headline(comparison)}: {a} against {b}.")
        output.note(*textwrap.wrap(findings.verdict(comparison), 100))
        if changed := comparison.changed:
            _print_table(findings.in_brief(findings.changed_table(comparison, LISTED)), "<><<")
        if len(changed) > LISTED:
            output.note(f"--json and --report list the other {len(changed) - LISTED:,}.")
        for word in self.words:
            output.lines("", f"{word}: {findings.word_verdict(comparison, word)}")
            self._print_stages(word)

    def report(self) -> "Report":
        from w2v_app.report.contents import sides_report

        name = self.corpus.name if len(self.requests) == 1 else ""
        return sides_report(name, self.found.widest, self.words, self._recipe())

    def _followed(self, word: str) -> dict[str, Any]:
        stages = [
            stage._asdict() | {"move": stage.move and stage.move._asdict()}
            for stage in self.found.follow(word)
        ]
        return {"word": word, "stages": stages}

    def _print_stages(self, word: str) -> None:
        _print_table(findings.stages_table(self.found.follow(word)), "<><><")

    def _recipe(self) -> Recipe:
        texts = [
            Text(each.corpus, self.corpus.reading, each.column, each.encoding, each.where)
            for each in self.requests
        ]
        used = self.found.widest
        return for_texts(texts, self.division | {"word": self.words}, used.settings, used.control)


class OverPeriods(TwoSides):
    """Words followed over periods. The JSON also compares the two that are furthest apart."""

    def print(self) -> None:
        for number, word in enumerate(self.words):
            verdict = findings.stages_verdict(self.found.follow(word))
            output.lines(*[""] * bool(number), f"{word}: {verdict}")
            self._print_stages(word)

    def report(self) -> "Report":
        from w2v_app.report.contents import periods_report

        return periods_report(self.corpus.name, self.found, self.words, self._recipe())


@dataclass(frozen=True)
class TwoModels:
    """Two sets of vectors compared."""

    agreement: Agreement
    words: Sequence[str]
    opened: tuple[Opened, Opened]
    paths: Sequence[str]
    firsts: Sequence[int | None]

    def summary(self) -> dict[str, Any]:
        table = findings.agreement_table(self.agreement)
        named = [{"word": word, "neighbors": self.agreement.neighbors(word)} for word in self.words]
        return {
            "shared": self.agreement.shared,
            "overlap": float(self.agreement.overlap.mean()),
            "words": [
                dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)
            ],
            **_named(named),
        }

    def print(self) -> None:
        reseeded = findings.differ_in_seed(*(each.model for each in self.opened))
        output.lines(f"{findings.agreement_headline(self.agreement)}.")
        output.note(*textwrap.wrap(findings.agreement_verdict(self.agreement, None, reseeded), 100))
        table = findings.agreement_table(self.agreement)
        _print_table(findings.first_rows(table, LISTED), "<>>")
        for word in self.words:
            for each, near in zip(self.opened, self.agreement.neighbors(word), strict=True):
                output.lines(f"Near {word} in {each.name}: {', '.join(dict(near))}")

    def report(self) -> "Report":
        from w2v_app.report.contents import models_report

        a, b = map(VectorFile, self.paths, [Recipe()] * 2, self.firsts)
        names, models = [each.name for each in self.opened], [each.model for each in self.opened]
        recipe = for_models(a, [b], self.words)
        return models_report(names, models, self.agreement, None, self.words, recipe)


def _named(described: list[dict[str, Any]]) -> dict[str, Any]:
    """The first word's keys, and every word's under `named`."""
    return described[0] | {"named": described} if described else {}


def _print_table(table: findings.Columns, align: str) -> None:
    def cell(value: object) -> object:
        return "" if value is None else f"{value:.2f}" if isinstance(value, float) else value

    rows = [[cell(value) for value in row] for row in zip(*table.values(), strict=True)]
    output.table([list(table), *rows], align)
