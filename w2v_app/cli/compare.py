"""`w2v compare`."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from w2v_app.cli import bars, compare_output, output
from w2v_app.cli.command import Command, Flag, json_flag, together
from w2v_app.cli.destination import REPORT, force_flag
from w2v_app.cli.setting_flags import given, group_flags, model_flags
from w2v_app.cli.text_flags import Request, text_flags
from w2v_app.cli.vector_flags import open_source
from w2v_app.recipes import flag_name, summary
from w2v_app.sources import hub
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.downloads import PRETRAINED
from w2v_app.sources.vectors import available_vectors, files_of
from w2v_core.compare import sides as dividing
from w2v_core.compare.agreement import compare_models
from w2v_core.compare.change import compare_periods, spelling
from w2v_core.compare.control import Control
from w2v_core.errors import InputError
from w2v_core.files.destination import Destination
from w2v_core.io.vectors.load import open_vectors
from w2v_core.models.train import require_known_words

VECTOR_ENDINGS = (".w2v", ".bin", ".vec")
FEWEST_TELLING_DIMENSIONS = 10  # A line of text may well end in a number or two.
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
        destination = Destination(report, REPORT, inputs=[*request.inputs, *opened], force=force)
    elif force:
        raise InputError("--force needs --report. Leave it out.")
    result = (_models if of_vectors else _texts)(request, flags)
    if destination:
        destination.write(result.report().html())
        output.note(f"Wrote {report}.")
    if as_json:
        output.as_json(result.summary())
    else:
        result.print()


def _names_vectors(name: str) -> bool:
    """Vectors and texts share endings such as .txt, and then the first few lines tell."""
    if name.lower().endswith(VECTOR_ENDINGS):
        return True
    if not os.path.exists(name):
        return name in available_vectors() or name in PRETRAINED or name.startswith(hub.PREFIX)
    try:
        opened = open_vectors(name, first=5)
    except InputError:
        return False
    return opened.format != "csv" and opened.vectors.dim >= FEWEST_TELLING_DIMENSIONS


def _texts(request: Request, flags: dict[str, Any]) -> compare_output.Result:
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
    output.note(f"Settings: {summary(control, settings, sides.corpus.reading)}")
    with bars.progress(f"Training on the sides and {control.random_splits} random splits") as bar:
        found = compare_periods(sides, settings=settings, control=control, on_progress=bar)
    output.note(*found.widest.notes)
    words = list(dict.fromkeys(spelling(found.sides, word) for word in flags["word"]))
    division = {name: flags[name] for name in ("split", "against", "periods", "period_count")}
    kind = compare_output.OverPeriods if flags["periods"] else compare_output.TwoSides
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


def _models(request: Request, flags: dict[str, Any]) -> compare_output.Result:
    if len(request.corpus) != 2:
        raise InputError("Name two sets of vectors, as in: w2v compare a.w2v b.w2v")
    spelled = {flag.name: flag.opts[0] for flag in compare.params}
    context = click.get_current_context()
    for name in flags.keys() - {"corpus", "vectors", "word", *FIRSTS}:
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            raise InputError(f"{spelled[name]} is for text, and these are vectors. Leave it out.")
    firsts = [flags[f"first_{side}"] or flags["first"] for side in "ab"]
    a, b = map(open_source, request.corpus, firsts)
    agreement = compare_models(a.vectors, b.vectors)
    words = list(dict.fromkeys(flags["word"])) or [agreement.words[agreement.most_different[0]]]
    for word in words:
        agreement.neighbors(word)  # refuses an unknown word before anything is printed
    return compare_output.TwoModels(agreement, words, (a, b), request.corpus, firsts)


def _refuse(flags: dict[str, Any], names: Iterable[str], reason: str) -> None:
    for name in names:
        if flags[name] is not None:
            raise InputError(f"{flag_name(name)} {reason}. Leave it out.")
