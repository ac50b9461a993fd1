"""Whether files hold vectors in a given format and nothing else, so that they may be replaced.

The reader takes a wide range of tables, `country,gdp,pop` among them. So a proof asks for more:
the file begins as we begin it, and is read to its end with nothing mended or left out.
"""

import re
import zipfile
from pathlib import Path

from w2v_core.io.vectors import projector
from w2v_core.io.vectors.limits import FILE, MAX_LINE_BYTES
from w2v_core.io.vectors.load import open_vectors
from w2v_core.io.vectors.streams import as_zip, blocks_of, opened, unpacked
from w2v_core.io.vectors.writers import PROJECTOR_FILES
from w2v_core.vectors import Vectors

_SHAPE = rb"\d+ \d+\r?\n"
_FIRST_LINES = {
    "word2vec": _SHAPE,
    "binary": _SHAPE,
    "glove": rb"\S+( \S+)+\n",
    "csv": rb'(\xef\xbb\xbf)?"?word"?(,"?d\d+"?)+\r?\n',
}


def holds_vectors(format: str, new: Vectors | None, *files: Path) -> bool:
    """Whether the files hold vectors in this format.

    GloVe text has no header to vouch for it, and `paris 48.86 2.35` is a line of it. Such a file
    must also have the dimensions and the first words of the `new` vectors.
    """
    if format == "projector":
        return _holds_projector(*files)
    [file] = files
    with opened(file) as stream:
        if as_zip(stream):
            return False
        if not re.fullmatch(_FIRST_LINES[format], unpacked(stream).readline(MAX_LINE_BYTES)):
            return False
    found = open_vectors(file)
    old = found.vectors
    if found.format != format or old.notes:
        return False
    return format != "glove" or (new is not None and _begin_alike(old, new))


def _begin_alike(old: Vectors, new: Vectors) -> bool:
    return old.dim == new.dim and old.words[: len(new)] == new.words[: len(old)]


def _holds_projector(numbers: Path, words: Path | None = None) -> bool:
    """Both files, or a zip of just those: numbers alone in one, and as many words in the other."""
    with opened(numbers) as stream:
        if words:
            with opened(words) as labels:
                parts = blocks_of(stream, FILE), blocks_of(labels, FILE)
                return not projector.read(*parts, None, FILE).notes
        if not zipfile.is_zipfile(stream):
            return False
        if sorted(zipfile.ZipFile(stream).namelist()) != sorted(PROJECTOR_FILES):
            return False
    return not open_vectors(numbers).vectors.notes
