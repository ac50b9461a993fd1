"""`w2v compare`: its flags, and how they become sides or two sets of vectors.

What is printed and saved is in compare_results.py.
"""

import csv
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from w2v_app.cli import output
from w2v_app.cli.compare_results import ComparedTexts, TwoModels
from w2v_app.cli.csv_files import CsvFiles, csv_flag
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
from w2v_app.cli.report_file import report_file, report_flag
from w2v_app.recipes import Text, as_flags, flag_name, for_texts
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.downloads import PRETRAINED
from w2v_app.sources.language_models import HUB_PREFIX
from w2v_app.sources.vectors import available_vectors, files_of
from w2v_core import Control, Corpus, InputError, compare_models
from w2v_core.compare import change
from w2v_core.compare import sides as dividing
from w2v_core.compare.sides import Sides
from w2v_core.explore.concordance import occurrences
from w2v_core.io.vectors.load import open_vectors
from w2v_core.models.train import MODELS, require_known_words
from w2v_core.settings import Settings

VECTOR_ENDINGS = (".w2v", ".bin", ".vec", ".npy", ".npz")
FEWEST_DIMENSIONS = 10  # of a file that is taken for vectors: a line of text may end in numbers
EACH_SIDE = ("where", "column", "encoding")
FIRSTS = ("first", "first_a", "first_b")
WAYS = ("split", "by", "periods", "along")  # to divide one corpus
DIVISION = (*WAYS, "against", "groups", "breaks", "period_count")

_flag = partial(click.option, cls=Flag, section="Sides")
_side_flags = together(
    _flag("--split", metavar="CONDITION", help='Compare the documents that meet "year<1900"…'),
    _flag("--against", metavar="CONDITION", help="…with these; by default, those that fail it."),
    _flag("--by", metavar="COLUMN", help="Compare the groups of this column."),
    _flag("--groups", metavar="A,B,…", help="Only these groups of --by."),
    _flag("--periods", metavar="COLUMN", help="Compare periods of this number or date."),
    _flag("--period-count", type=int, metavar="N", help="How many periods; by default 4."),
    _flag("--breaks", metavar="A,B,…", help="Begin new periods here, as in 1900,1945."),
    _flag("--along", metavar="COLUMN", help="Test for a steady drift with this number or date."),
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
@click.option(
    "--word",
    multiple=True,
    help="Test this word, phrase, comma list or pattern such as immigra*. Repeatable.",
)
@report_flag
@click.option("--methods", is_flag=True, help="Also print a methods paragraph for a paper.")
@csv_flag
@force_flag
@_side_flags
@group_flags(Control, "Test")
@text_flags
@model_flags
@json_flag
def compare(
    report: Path | None,
    methods: bool,
    csv_path: Path | None,
    force: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Test whether texts, groups or periods use words differently; or compare two sets of vectors.

    \b
      w2v compare old/ new/
      w2v compare sotu --split "year<1900" --word liberty
      w2v compare sotu --by party --unit president
      w2v compare sotu --breaks 1900,1945 --word "immigra*"
      w2v compare a.w2v b.w2v
    """
    request = Request.of(flags | {"model": flags["model"] or usual_model(flags)})
    of_vectors = flags["vectors"] or any(map(names_vectors, request.corpus))
    opened = [path for name in request.corpus if of_vectors for path in files_of(name)]
    inputs = [*request.inputs, *opened]
    if force and not (report or csv_path):
        raise InputError("--force needs --report or --csv. Leave it out.")
    destination = report_file(report, inputs, force)
    headers = (TwoModels if of_vectors else ComparedTexts).HEADERS
    files = CsvFiles(csv_path, *headers, inputs=inputs, force=force)

    result = (_compare_vectors if of_vectors else _compare_texts)(request, flags)
    if destination:
        destination.write(result.report().html())
        output.note(f"Wrote {report}.")
    if files:
        files.save(*result.tables())
    if as_json:
        output.as_json(result.summary())
    else:
        result.print()
        if methods:
            output.lines("", *result.methods().split("\n"))


# The other commands' --model, with a default of its own.
(_model,) = (flag for flag in compare.params if isinstance(flag, Flag) and flag.name == "model")
_model.default = None
_model.help = f"What to train; by default {change.MODEL}, or skipgram with a flag such as --epochs."


def usual_model(flags: dict[str, Any]) -> str:
    own = MODELS["skipgram"].options().keys() - MODELS[change.MODEL].options().keys()
    return "skipgram" if any(flags.get(name) is not None for name in own) else change.MODEL


def names_vectors(name: str) -> bool:
    """Vectors and texts share endings such as .txt, and then the first few lines tell."""
    if name.lower().endswith(VECTOR_ENDINGS):
        return True
    if not os.path.exists(name):
        return name in available_vectors() or name in PRETRAINED or name.startswith(HUB_PREFIX)
    try:
        opened = open_vectors(name, first=5)
    except InputError:
        return False
    if opened.format == "parquet" and any(" " in word for word in opened.vectors):
        return False  # texts, with columns of numbers
    return opened.format != "csv" and opened.vectors.dim >= FEWEST_DIMENSIONS


def _compare_texts(request: Request, flags: dict[str, Any]) -> ComparedTexts:
    control = Control(**given(flags, Control))
    requests = _requests(request, flags)
    corpora = [each.read() for each in requests]
    sides = _divided(corpora[0], flags) if len(corpora) == 1 else dividing.two_corpora(*corpora)
    settings = change.recommended_for(sides, **request.given_for(sides.corpus))
    _require_words(sides, settings, flags["word"])
    output.note(f"Settings: {as_flags(control, settings, sides.corpus.reading)}")
    with output.progress("Training, and scanning the words") as bar:
        found = change.compare(sides, None, settings, control, bar)
    output.note(*found.notes)
    texts = [
        Text(each.corpus, sides.corpus.reading, each.column, each.encoding, each.where)
        for each in requests
    ]
    asked = {name: flags[name] for name in (*DIVISION, "word")}
    recipe = for_texts(texts, asked, settings, control)
    name = sides.corpus.name if len(corpora) == 1 else ""
    return ComparedTexts(name, found, found.test(*flags["word"]), recipe)


def _divided(corpus: Corpus, flags: dict[str, Any]) -> Sides:
    if flags["split"]:
        return dividing.split(corpus, flags["split"], flags["against"])
    if flags["along"]:
        return dividing.along(corpus, flags["along"])
    if flags["breaks"]:
        column = flags["by"] or flags["periods"] or time_column(corpus)
        return dividing.periods_from(corpus, column, _items(flags["breaks"]))
    if flags["periods"]:
        n = 4 if flags["period_count"] is None else flags["period_count"]
        return dividing.periods(corpus, flags["periods"], n)
    if flags["groups"]:
        return dividing.of_groups(corpus, flags["by"], _items(flags["groups"]))
    sides = dividing.by_column(corpus, flags["by"])
    if sides.ranks is not None:
        output.note(
            f"The column {sides.columns[0]} has many values, so the test is for a steady drift "
            "along it. For periods, add --breaks; for groups, --groups."
        )
    return sides


def _items(typed: str) -> list[str]:
    """What is between commas. An item that holds one goes in double quotes."""
    (row,) = csv.reader([" ".join(typed.splitlines())], skipinitialspace=True)
    return [item.strip() for item in row if item.strip()]


def time_column(corpus: Corpus) -> str:
    names = dividing.time_columns(corpus) or dividing.ordered_columns(corpus)
    if len(names) > 1:
        raise InputError(f"Say which column --breaks cuts. Give --by one of: {', '.join(names)}.")
    if not names:
        raise InputError(
            "--breaks cuts a column of years or dates, and this corpus has none. Put years in the "
            "files' names, or in a metadata.csv beside them."
        )
    return names[0]


def _require_words(sides: Sides, settings: Settings, words: Sequence[str]) -> None:
    """Refuse a word that no side has, before the training and not after it."""
    for word in words:
        places = occurrences(sides.corpus, word).places
        if not len(places):
            require_known_words(sides.corpus, settings, [word])  # refuses, with near spellings
        starts = sides.corpus.sentence_starts[sides.corpus.document_starts]
        if not (sides.side_of_documents[starts.searchsorted(places, side="right") - 1] >= 0).any():
            raise InputError(f"No document on these sides has “{word}”. Name another word.")


def _requests(request: Request, flags: dict[str, Any]) -> list[Request]:
    """One corpus to divide, or two. A flag that would do nothing is refused."""
    _refuse(flags, FIRSTS, "is for vectors")
    for name in DIVISION:
        if isinstance(flags[name], str) and not flags[name].strip():
            raise InputError(f"{flag_name(name)} is empty. Give it a value, or leave it out.")
    ways = [name for name in WAYS if flags[name]]
    if len(ways) > 1:
        _refuse(flags, ways[1:], f"cannot go with --{ways[0]}")
    for name, needed in {"against": "split", "groups": "by", "period_count": "periods"}.items():
        if not flags[needed]:
            _refuse(flags, [name], f"needs --{needed}")
    if flags["breaks"]:
        _refuse(flags, ["split", "along", "groups", "period_count"], "cannot go with --breaks")
    if ways or flags["breaks"]:
        own = [f"{name}_{side}" for name in EACH_SIDE for side in "ab"]
        _refuse(flags, own, "is for two corpora")
        return [request]
    if len(request.corpus) != 2:
        raise InputError(
            "Name two corpora, each one file, folder or built-in name; or divide one corpus, as in "
            '--split "year<1900", --by party or --breaks 1900,1945.'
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


def _compare_vectors(request: Request, flags: dict[str, Any]) -> TwoModels:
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
