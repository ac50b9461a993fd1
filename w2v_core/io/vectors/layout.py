"""Tell from its first lines a vector file's format, separator, header and dimensions."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from w2v_core.errors import InputError, listed, quoted
from w2v_core.io.tables import column_types
from w2v_core.io.vectors import table_layout
from w2v_core.io.vectors.table_layout import GIVE_BOTH, ColumnRoles
from w2v_core.limits import LOCAL_VECTORS, MAX_DIM

NUMBER = re.compile(column_types.NUMBER_PATTERN.encode(), re.IGNORECASE)
_HEADER = re.compile(rb"\s*(\d{1,18})[ \t,;]+(\d{1,18})[\s,;]*")
_QUOTED = re.compile(rb'^ *"(""|[^"])*+"')
_DECIMAL_COMMAS = re.compile(rb"\d,\d++[ \t;]-?\d++(,|\s*+$)")
_LIST = re.compile(rb'([\t ,;:]"?[\[(] *|[\t,;]")-?\d*+\.\d*+(e[-+]?\d++)?[ ,]++-?\d*+\.\d')
_SAMPLE_LINES = 24  # lines
_MOST_COLUMNS = 2 * MAX_DIM

# What people bring as vectors but cannot be opened, and what to do with it.
_PICKLE = (
    "It is a Python pickle, such as gensim's .model or .kv, and opening one can run any code. If "
    "you trust it, export its vectors: import gensim; m = gensim.utils.SaveLoad.load({name!r}); "
    "getattr(m, 'wv', m).save_word2vec_format('vectors.bin', binary=True)"
)
_OTHER_FORMATS = {
    rb"\x80[\x02-\x05]|c(gensim|copy_reg)[\w.]*\n": _PICKLE,
    rb"\xff\xfe|\xfe\xff|([^\0]\0){4}|(\0[^\0]){4}": "It is UTF-16 text. Save it as UTF-8.",
    rb"PK\x03\x04": "It holds a .w2v model or another archive. Unpack it, and open that.",
    rb"word\tcount\r?\n": f"It holds words and counts, but no vectors. {GIVE_BOTH}",
    rb"%PDF-\d|\xd0\xcf\x11\xe0": "It is a PDF or Office document, not a file of word vectors.",
    rb".{4}\0{4}\{\"": "It is a safetensors file. Name the folder with it and tokenizer.json.",
    rb"version https://git-lfs": "It is only a Git LFS pointer. Fetch the file with git lfs pull.",
    rb"\s*<(!DOCTYPE |!doctype |html>\s*<)": "It is a web page. Download the file itself.",
    rb".{257}ustar[ \0]{1,2}[0\0]": "It is a tar archive. Unpack it and open the file inside.",
}


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How a file's records are written, and where they start."""

    format: str  # word2vec, binary, glove or csv
    dim: int
    promised: int | None = None  # the number of words in the header
    separator: bytes = b" "
    skipped: int = 0  # lines before the first record
    roles: ColumnRoles | None = None  # in a table; otherwise a word may hold spaces
    header: bytes | None = None  # the line of names, which joined files repeat
    notes: Sequence[str] = ()  # on the lines and columns that are left out


def find_layout(head: bytes, name: str) -> Layout:
    """The layout of a file that begins with `head`, or an error that says what else it is."""
    if not _HEADER.fullmatch(head[:50].split(b"\n")[0]):
        _refuse_other_formats(head, name)
    if not head.strip():
        raise InputError("It is empty. Choose another file.")
    lines = head.split(b"\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    header = _HEADER.fullmatch(lines[0])
    filled = list(filter(_is_filled, lines[bool(header) :]))
    separator = max((b" ", b"\t", b";", b","), key=lambda mark: _fit(filled, mark))
    widths = [_width(line, separator) for line in filled]
    mostly_text = column_types.mostly(widths)
    if header and not mostly_text and re.search(rb"[^ -~\s]", b"".join(filled)):
        return Layout(format="binary", promised=int(header[1]), dim=int(header[2]), skipped=1)

    if column_types.mostly(map(_LIST.search, filled[1:] or filled)):
        raise InputError(
            "Each vector stands in one cell, as a list. Give each of its numbers a column, or "
            "save the table as Parquet."
        )
    dim = column_types.commonest(widths)
    if dim > _MOST_COLUMNS:
        LOCAL_VECTORS.check(0, dim)
    if layout := _with_shape_header(lines, separator, dim) or _with_column_names(lines, separator):
        return replace(layout, notes=[*_titles(lines[: layout.skipped - 1]), *layout.notes])
    if not dim or (not mostly_text and len(filled) > 2):
        raise InputError(
            "It is not a file of word vectors, where each line holds a word and then its numbers: "
            f"it begins {quoted(head.strip())}. If it is ordinary text, train on it instead."
        )
    layout = _without_header(
        [line for line in filled if _width(line, separator) >= dim], separator, dim
    )
    above = list(takewhile(lambda line: _is_title(line, separator), lines))
    return replace(layout, skipped=len(above), notes=_titles(above))


def ends_lines_with_cr(head: bytes) -> bool:
    """As Excel's CSV for Macintosh does."""
    return b"\n" not in head.strip() and bool(re.search(rb"[ \t,;][-\d.e]++ ?\r.", head))


def _refuse_other_formats(head: bytes, name: str) -> None:
    """Refuse a file that its first bytes show to be of another kind."""
    for magic, message in _OTHER_FORMATS.items():
        if re.match(magic, head, re.DOTALL):
            raise InputError(message.format(name=name))


def _with_shape_header(lines: list[bytes], separator: bytes, dim: int) -> Layout | None:
    """word2vec text, whose header `V D` may stand below a title."""
    for at, line in enumerate(lines):
        if found := _HEADER.fullmatch(line):
            promised, dim = int(found[1]), int(found[2])
            return Layout(
                format="word2vec",
                promised=promised,
                dim=dim,
                separator=separator,
                skipped=at + 1,
                roles=ColumnRoles.plain(dim) if separator in b",;" else None,
            )
        if dim and _width(line, separator) == dim:
            break
    return None


def _with_column_names(lines: list[bytes], separator: bytes) -> Layout | None:
    """A table with a line that names its columns."""
    places = [at for at, line in enumerate(lines) if _is_filled(line)]
    for mark in (b"\t", b" ") if separator in b" \t" else (separator,):
        rows = [_cells(lines[at], mark) for at in places]
        if table := table_layout.find_vector_table(rows, mark.decode()):
            header, roles, notes = table
            return Layout(
                format="csv",
                dim=len(roles.dims),
                separator=mark,
                skipped=places[header] + 1,
                roles=roles,
                header=lines[places[header]],
                notes=notes,
            )
    return None


def _without_header(lines: list[bytes], separator: bytes, dim: int) -> Layout:
    """A word and its numbers on each line, unless the lines may as well hold other columns."""
    rows = [_cells(line, separator if separator in b",;" else b" ") for line in lines]
    [firsts] = column_types.columns_of([""], rows)
    table_layout.require_words(firsts, GIVE_BOTH if separator == b"\t" else "")
    words = [line.rsplit(None, dim)[0].strip().decode(errors="replace") for line in lines]
    is_table = separator in b",;" or (
        len(words) > 1 and column_types.mostly(map(column_types.is_quoted, words))
    )
    fronts = ["\t".join(row[:-dim]) for row in rows] if is_table else words
    between = "\t" if is_table or all(b"\t" in line.strip() for line in lines) else " "
    _require_one_word([re.split(rf"{between}|[ ,;](?=\W*\d+\.\d)", front) for front in fronts])
    numbers = column_types.columns_of([""] * (dim + 1), [["", *row[-dim:]] for row in rows])
    table_layout.require_dimensions(numbers[1:])
    if is_table:
        return Layout(format="csv", dim=dim, separator=separator, roles=ColumnRoles.plain(dim))
    return Layout(format="glove", dim=dim, separator=separator)


def _require_one_word(fronts: list[list[str]]) -> None:
    """`fronts` holds, for each line, the parts that stand before its numbers."""
    fronts = fronts[1:] if len(fronts) > 2 else fronts  # The first may be a header.
    if len(fronts) > 1 and all(len(parts) > 1 for parts in fronts):
        raise InputError(
            f"Each line has several parts before its numbers, as in {listed(fronts[0])}. They may "
            "be one word, or separate columns. If they are one, put a tab after it; if not, use "
            "one separator throughout, and a header such as: word, tag, d1, d2."
        )


def _titles(lines: list[bytes]) -> list[str]:
    titles = [line.decode(errors="replace").strip(" \t\r,;") for line in filter(_is_filled, lines)]
    return [f"Left out above the vectors: {listed(titles)}."] if titles else []


def _is_title(line: bytes, separator: bytes) -> bool:
    """A line with one number or more may be a faulty vector, and is refused when it is read."""
    return not any(map(NUMBER.fullmatch, _fields(line, separator)))


def _is_filled(line: bytes) -> bool:
    return bool(line.strip(b" \t\r,;"))


def _cells(line: bytes, separator: bytes) -> list[str]:
    """A broken or endless line has none here, and is refused with its number when it is read."""
    if line.count(separator) > _MOST_COLUMNS:
        return []
    try:
        return table_layout.cells_of(line.decode(errors="replace"), separator.decode())
    except csv.Error:
        return []


def _fields(line: bytes, separator: bytes) -> list[bytes]:
    if separator in b" \t":
        return line.split()
    return [field.strip(b' "') for field in line.rstrip(b" \r" + separator).split(separator)]


def _width(line: bytes, separator: bytes) -> int:
    """How many numbers end the line. Its first field is a word, whatever it looks like."""
    fields = _fields(_QUOTED.sub(b"word", line) if separator in b",;" else line, separator)
    is_wordless = (
        separator in b" \t" and line[:1].isspace() and fields and NUMBER.fullmatch(fields[0])
    )
    after_word = fields if is_wordless else fields[1:]
    numbers = (bool(NUMBER.fullmatch(field)) for field in reversed(after_word))
    return next((at for at, is_number in enumerate(numbers) if not is_number), len(after_word))


def _fit(lines: list[bytes], separator: bytes) -> tuple[int, int]:
    """How well a separator explains the lines: rows with numbers, then numbers that end rows."""
    if separator == b"," and any(_DECIMAL_COMMAS.search(_QUOTED.sub(b"", line)) for line in lines):
        return 0, 0
    split = [line for line in lines if separator in line.rstrip()]
    widths = [_width(line, separator) for line in split]
    inside = (any(map(NUMBER.fullmatch, _fields(line, separator)[1:])) for line in split)
    return sum(map(any, zip(widths, inside, strict=True))), sum(widths)
