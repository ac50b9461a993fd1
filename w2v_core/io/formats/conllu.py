"""CoNLL-U treebanks (universaldependencies.org/format.html): the words as they were written."""

import re
from collections.abc import Iterator

from w2v_core.errors import InputError
from w2v_core.files.worker import Source
from w2v_core.io.formats.document import PARAGRAPH, Document, document

_NEW_DOCUMENT = re.compile(r"# ?newdoc\b(?: id ?=(.*))?")
_ID = re.compile(r"(\d+)(?:-(\d+)|(\.\d+))?")  # a word, a token of several words, an empty node


def read_conllu(source: Source) -> Iterator[Document]:
    """A document for each `# newdoc`. Unless prose, the treebank's tokens stay apart."""
    pieces: list[str] = []
    columns: dict[str, str] = {}
    covered = 0  # the last word of a token such as French "du", which is "de" and "le"
    for number, line in enumerate(source.lines(), start=1):
        line = line.strip(" \n\ufeff")
        if start := _NEW_DOCUMENT.match(line):
            if any(map(str.strip, pieces)):
                yield document("".join(pieces), columns)
            pieces, columns = [], {"document": start[1] or ""}
        elif not line.strip():
            pieces.append(PARAGRAPH)
            covered = 0
        elif not line.startswith("#"):
            cells = line.split("\t") if "\t" in line else line.split()
            if len(cells) < 2 or not (place := _ID.fullmatch(cells[0])):
                raise InputError(
                    f"is not CoNLL-U: line {number:,} does not start with a word's number and its "
                    "form. Mend that line."
                )
            if not place[3] and int(place[1]) > covered:
                is_joined = source.prose and "SpaceAfter=No" in cells[-1]
                pieces.append(cells[1] + " " * (not is_joined))
                covered = int(place[2] or 0)
    yield document("".join(pieces), columns)
