"""What `w2v app --corpus … --vectors …` hands to the app, through the environment."""

import csv
import io
import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cachetools import cached

from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.vectors import resolve_vectors
from w2v_core.io.documents.read import read_corpus
from w2v_core.io.vectors.load import Opened
from w2v_core.text.corpus import Corpus

CORPUS_VARIABLE = "W2V_CORPUS"  # a built-in name, or what `joined` makes of paths
COLUMN_VARIABLE = "W2V_COLUMN"
ENCODING_VARIABLE = "W2V_ENCODING"
VECTORS_VARIABLE = "W2V_VECTORS"  # whatever the command line takes as VECTORS
NAME = "given"  # in links, which never hold the path


def corpus_name() -> str | None:
    """The link's name for the corpus that the app was started with, if any."""
    given = os.environ.get(CORPUS_VARIABLE)
    return given if given in BUILT_IN else NAME if given else None


def joined(paths: Iterable[str]) -> str:
    """Paths as one variable: between `os.pathsep`, and in quotes if they hold one."""
    text = io.StringIO()
    csv.writer(text, delimiter=os.pathsep).writerow(paths)
    return text.getvalue().removesuffix("\r\n")


def corpus_paths() -> list[Path]:
    [paths] = csv.reader([os.environ[CORPUS_VARIABLE]], delimiter=os.pathsep)
    return list(map(Path, paths))


def corpus_title() -> str:
    return ", ".join(path.name for path in corpus_paths())


def corpus_options() -> dict[str, Any]:
    """The column and the encoding that were given, or None for each."""
    variables = {"column": COLUMN_VARIABLE, "encoding": ENCODING_VARIABLE}
    return {name: os.environ.get(variable) or None for name, variable in variables.items()}


def corpus() -> Corpus:
    return _read(tuple(corpus_paths()), *corpus_options().values())


def vectors_title() -> str | None:
    """What to call the vectors that the app was started with, if any."""
    return Path(os.environ.get(VECTORS_VARIABLE, "")).name or None


def vectors() -> Opened:
    return _open(os.environ[VECTORS_VARIABLE])


@cached({}, condition=threading.Condition())
def _read(paths: tuple[Path, ...], column: str | None, encoding: str | None) -> Corpus:
    return read_corpus(list(paths), column=column, encoding=encoding)


@cached({}, condition=threading.Condition())
def _open(argument: str) -> Opened:
    return resolve_vectors(argument)
