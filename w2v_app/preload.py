"""What `w2v app --corpus … --vectors …` hands to the app, through the environment."""

import csv
import io
import os
import threading
from collections.abc import Iterable
from pathlib import Path

from cachetools import cached

from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import Origin
from w2v_app.sources.vectors import resolve_vectors
from w2v_core import Corpus, read_corpus
from w2v_core.io.vectors.load import Opened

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


def corpus_origin() -> Origin:
    """The files that were given, with their column and encoding."""
    [paths] = csv.reader([os.environ[CORPUS_VARIABLE]], delimiter=os.pathsep)
    column, encoding = os.environ.get(COLUMN_VARIABLE, ""), os.environ.get(ENCODING_VARIABLE, "")
    return Origin(files=tuple(map(Path, paths)), column=column, encoding=encoding)


def corpus_title() -> str:
    return ", ".join(file.name for file in corpus_origin().files)


@cached({}, key=corpus_origin, condition=threading.Condition())
def corpus() -> Corpus:
    given = corpus_origin()
    return read_corpus(given.files, column=given.column or None, encoding=given.encoding or None)


def vectors_title() -> str | None:
    """What to call the vectors that the app was started with, if any."""
    return Path(os.environ.get(VECTORS_VARIABLE, "")).name or None


@cached({}, key=lambda: os.environ[VECTORS_VARIABLE], condition=threading.Condition())
def vectors() -> Opened:
    return resolve_vectors(os.environ[VECTORS_VARIABLE])
