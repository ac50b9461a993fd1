"""Lists of words, stop lists and tables of spelling variants, as people type and save them."""

import csv
import html
import re
from collections.abc import Iterable
from itertools import zip_longest

from w2v_core.errors import InputError
from w2v_core.files.decoding import read_short_file
from w2v_core.files.destination import Kind, Target, open_target
from w2v_core.files.streams import PathOrUpload
from w2v_core.text.columns import fold
from w2v_core.text.corpus import Corpus

MAX_LIST_BYTES = 10_000_000
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|#.*)?$")
_BETWEEN = re.compile(r"(?:->|=>|[\s,;:|=→\"“”\[\]{}\ufeff])+")
_STOP_HEADERS = ("stopword", "stopwords", "stop_word", "stop_words", "stop word", "stop words")
_WORD_HEADERS = ("word", "words", "term", "token")
_OTHER_COLUMNS = frozenset(["count", "freq", "frequency", "n", "rank", "id", "lexicon", "language"])
_LEFT_HEADERS = ("variant", "variants", "from", "old", "original", "spelling", "word")
_RIGHT_HEADERS = ("standard", "to", "new", "normalized", "replacement", "modern", "canonical")
_LIST_HEADERS = (*_WORD_HEADERS, "terms", "tokens", "keyword", "keywords")
_SEPARATORS = "\t;,|，、؛،"
_ENTITY = r"&(?:amp;)?(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]{2,8});"
_TOTAL = re.compile(
    r"(?i)(?:grand |sub)?(?:totals?|sum|summe|gesamt):?(?: ?\(?\d[\d,.]*(?: \w+)?\)?)?"
)
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d+[.)])\s+")
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d%?")
_MARK = "# A word list, saved by Word Vector Lab"
WORD_LIST = Kind("a saved word list", lambda path: path.read_bytes().startswith(_MARK.encode()))


def parse_word_list(text: str, notes: list[str] | None = None) -> tuple[str, ...]:
    """Words or phrases in their order: between commas, one a line, or a table's `word` column.

    Spaces part words only in a single line that has no comma. Elsewhere `new york` is one phrase.
    """
    lines = [_COMMENT.sub("", line) for line in text.replace("\ufeff", "").splitlines()]
    lines = [line for line in lines if not line.startswith(("sep=", "```")) and _cells(line)]
    rows, notes = list(map(_cells, lines[:2])), [] if notes is None else notes
    if (
        list(map(len, rows)) == [1]
        and '"' not in text
        and not re.search(f"[{_SEPARATORS}]", lines[0])
    ):
        rows = [rows[0][0].split()]
    elif text.startswith(_MARK):
        rows = list(map(_cells, lines))
    else:
        below = _below_header(lines, notes)
        rows = _without_numbers(lines, notes) if below is None else below
    return tuple(dict.fromkeys(cell for row in rows for cell in row if cell))


def read_word_list(
    source: PathOrUpload,
    encoding: str | None = None,
    notes: list[str] | None = None,
    *,
    most_bytes: int = MAX_LIST_BYTES,
) -> tuple[str, ...]:
    """A list of words from a text or CSV file, the `source`, of at most `most_bytes`.

    Its `encoding` is detected unless it is named. A list given as `notes` is told how it was read.
    """
    text = read_short_file(source, most_bytes, "a list of words", encoding, notes)
    return parse_word_list(text, notes)


def word_list_bytes(words: Iterable[str]) -> bytes:
    """One word a line, in quotes unless it is all letters and digits."""
    lines = (word if word.isalnum() else '"' + word.replace('"', '""') + '"' for word in words)
    return "".join(f"{line}\n" for line in (_MARK, *lines)).encode()


def save_word_list(words: Iterable[str], target: Target, *, force: bool = False) -> None:
    """Save `words` for `read_word_list`, to a `target` that is a path or a binary stream.

    Only an earlier such list is replaced without `force`.
    """
    with open_target(target, WORD_LIST, force) as [stream]:
        stream.write(word_list_bytes(words))


def parse_stop_words(text: str) -> tuple[str, ...]:
    """Words between spaces, commas or line breaks, or a table's column of them."""
    rows = _rows(_word_column(text))
    return tuple(sorted({word for _, words in rows for word in words}))


def parse_variants(text: str) -> tuple[str, ...]:
    """A variant and then its standard spelling on each line, for `Reading.variants`."""
    rows = _rows(text)
    for place, (_, words) in enumerate(rows[:10]):
        if step := _direction(words):
            # Columns after these two, such as remarks, are not read.
            width = 2 if len(words) > 2 else None
            rows = [(number, cells[:width][::step]) for number, cells in rows[place + 1 :]]
            break
    for number, words in rows:
        if len(words) != 2:
            raise InputError(
                f"The spelling variants, line {number:,}, hold {' '.join(words)[:80]!r}. Write two "
                "words a line, the variant and then its standard spelling: colour, color."
            )
    return tuple(sorted({" ".join(words) for _, words in rows}))


def read_stop_words(
    source: PathOrUpload,
    encoding: str | None = None,
    notes: list[str] | None = None,
    *,
    most_bytes: int = MAX_LIST_BYTES,
) -> tuple[str, ...]:
    """A stop list from a text or CSV file. `notes` is told how it was decoded."""
    return parse_stop_words(read_short_file(source, most_bytes, "a list of words", encoding, notes))


def read_variants(
    source: PathOrUpload,
    encoding: str | None = None,
    notes: list[str] | None = None,
    *,
    most_bytes: int = MAX_LIST_BYTES,
) -> tuple[str, ...]:
    """A table of spelling variants from a text or CSV file, likewise."""
    return parse_variants(read_short_file(source, most_bytes, "a list of words", encoding, notes))


def absent_words(words: Iterable[str], corpus: Corpus) -> list[str]:
    """The words of a list that a text lacks in any case; first those that may be misdecoded."""
    present = set(map(str.lower, corpus.words))
    absent = {word for word in words if corpus.reading.normalize(word).lower() not in present}
    return sorted(absent, key=lambda word: (word.isascii(), word))


def _cells(line: str, separators: str = _SEPARATORS) -> list[str]:
    """A line's cells, without quotes, brackets or a bullet. Empty cells keep their places."""
    line = re.sub(
        rf"(^|[{separators}])(?=[{separators}])", r"\1 ", _BULLET.sub("", line).strip(" []")
    )
    cell = rf'[^\S\t]*"((?:[^"]|"")*)"\s*?(?=[{separators}\]]|$)|((?:{_ENTITY}|[^{separators}])+)'
    cells = [
        _plain(quoted.replace('""', '"')) if quoted else _unquoted(_plain(bare))
        for quoted, bare in re.findall(cell, line)
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _plain(cell: str) -> str:
    """With single spaces, and with `&eacute;` as its letter."""
    return " ".join(
        re.sub(_ENTITY, lambda found: html.unescape(html.unescape(found[0])), cell).split()
    )


def _unquoted(cell: str) -> str:
    return cell[1:-1].strip() if re.fullmatch(r"['‘“„«\"].*['’”“»\"]", cell) else cell


def _below_header(lines: list[str], notes: list[str]) -> list[list[str]] | None:
    """The cells below a header such as `word`, if there is one.

    A table has one separator, that of most lines. Any other is part of its cell.
    """
    bare = [re.sub(rf'{_ENTITY}|"[^"]*"', "x", line).rstrip() for line in lines[:100]]
    separator = max(
        _SEPARATORS, key=lambda s: (sum(s in line for line in bare), "".join(bare).count(s))
    )
    rows = [_cells(line, separator) or [""] for line in lines]
    for place, header in enumerate(rows[: min(10, len(rows) - 1)]):
        at = next((at for at, cell in enumerate(header) if fold(cell) in _LIST_HEADERS), None)
        if at is None:
            continue
        below = [row for row in rows[place + 1 :] if len(row) == 1 or row != header]
        longer = [row for row in below if len(row) > len(header)]
        # Above a header there is at most a title. Further down, `word` is one of the words.
        is_first = all(len(row) < len(header) or " " in row[0] for row in rows[:place])
        is_table = not _OTHER_COLUMNS.isdisjoint(map(fold, header))
        fits = len(header) == 1 or 2 * len(longer) <= len(below) > len(longer)
        if not (is_table or (is_first and fits)):
            continue
        notes.append(f"Took “{header[at]}” for a heading, and read the words below it.")
        if len(header) == 1:
            return _without_numbers(lines[place + 1 :], notes)
        if at and longer:
            notes.append(
                f"The row “{separator.join(longer[0])[:80]}” has more cells than the heading, so "
                f"“{longer[0][at]}” may not be its word. Put quotes around a cell that holds "
                f"{separator!r}."
            )
        return [row[at : at + 1] for row in _without_total(below, notes)]
    return None


def _without_numbers(lines: list[str], notes: list[str]) -> list[list[str]]:
    """Where each row is one word and some numbers, the words, without a heading or a total."""
    # Between tabs or semicolons, a comma among digits is part of a number.
    lines = [re.sub(r"(?<=\d),(?=\d)", ".", s) if re.search("[\t;]", s) else s for s in lines]
    rows = _without_total(list(map(_cells, lines)), notes)
    words = [[cell for cell in row if cell and not _NUMBER.fullmatch(cell)] for row in rows]
    if len(rows) < 2 or any(len(row) != 1 for row in words[1:]):
        return rows
    if len(words[0]) == 1:
        return words
    if len(words[0]) > 1 and all(len(row) == len(rows[0]) and all(row) for row in rows[1:]):
        notes.append(f"Took “{', '.join(words[0])}” for a heading, and read the words below it.")
        return words[1:]
    return rows


def _without_total(rows: list[list[str]], notes: list[str]) -> list[list[str]]:
    """Without a last row such as `Total, 57`.

    `total` is a word too. It stays unless its number is the sum, or it alone has a capital.
    """
    if len(rows) < 2:
        return rows
    *above, last = rows
    label, *rest = [cell for cell in last if cell] or [""]
    if not _TOTAL.fullmatch(label) or any(cell[0].isalpha() for cell in rest):
        return rows
    columns = list(zip_longest(*rows, fillvalue=""))
    counts = [[int(re.sub(r"\D", "", cell)[:18] or 0) for cell in column] for column in columns]
    is_sum = any(0 < column[-1] == sum(column[:-1]) for column in counts)
    capitals = [cell[:1].isupper() for cell in columns[last.index(label)]]
    stands_out = len(columns) > 1 and capitals[-1] and not all(capitals)
    if label.isalpha() and not is_sum and not stands_out:
        return rows
    notes.append(f"Took the last row, “{label}”, for a total, and left it out.")
    return above


def _word_column(text: str) -> str:
    """The cells below a header such as `stop words` or `word, count`; without one, all the text."""
    lines = text.lstrip("\ufeff").strip("\r\n").splitlines()
    for place, line in enumerate(lines[:10]):
        separator, below = max(",;\t|", key=line.count), lines[place + 1 :]
        header = [fold(cell.strip('" ')) for cell in line.split(separator)]
        # Alone or among other words, `word` may itself be a stop word.
        has_others = not header[0] or not _OTHER_COLUMNS.isdisjoint(header)
        is_table = has_others and len(header) > 1
        names = _STOP_HEADERS + _WORD_HEADERS if is_table and below else _STOP_HEADERS
        column = next((at for at, cell in enumerate(header) if cell in names), None)
        if column is not None and header[1:]:
            rows = (next(csv.reader([each], delimiter=separator), []) for each in below)
            return "\n".join(cell for row in rows for cell in row[column : column + 1])
        if column is not None:
            return "\n".join(below)
    return text


def _direction(words: list[str]) -> int:
    """1 for a header such as `variant, standard`; −1 for the reverse; 0 for any other line."""
    first, second = (word.lower() for word in [*words, ""][:2])
    if first in _LEFT_HEADERS and second in _RIGHT_HEADERS:
        return 1
    return -1 if first in _RIGHT_HEADERS and second in _LEFT_HEADERS else 0


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The number and the words of each line that has any. `# ` starts a comment."""
    rows = []
    for number, line in enumerate(text.splitlines(), start=1):
        cells = _BETWEEN.split(_COMMENT.sub("", line.lstrip("\ufeff")))
        words = [cell[1:-1] if cell[:1] == cell[-1:] == "'" else cell for cell in cells]
        if any(words) and not line.lstrip("\ufeff").startswith(("sep=", "```")):
            rows.append((number, [word for word in words if word]))
    return rows
