"""The words of a matrix's rows, from a list of lines, a table or JSON.

A number beside each word is its row if the numbers are just those of the rows, and else its count.
"""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arguments import as_words, is_id
from w2v_core.errors import InputError, counted
from w2v_core.io.tables import column_types
from w2v_core.io.tables.column_types import COUNT_NAMES, LABEL_NAMES, WORD_NAMES
from w2v_core.io.vectors.table_layout import cells_of

_NUMBER_LAST = re.compile(r"(.+)[ \t,;](\d{1,18})")
_NUMBER_FIRST = re.compile(r"(\d{1,18})[ \t,;](.+)")
_VECTOR = re.compile(r"[ \t,;]-?\d*\.\d+(e[-+]?\d+)?[ \t,;]-?\d*\.\d+")
_JSON = re.compile(r'\s*(\[\s*["\d]|\{\s*")')
_SAMPLE_LINES = 24
_TITLE_LINES = 10
_SPARE_LINES = 1_000  # blank ones, or words too many
_MOST_COLUMNS = 1_000


class RowWords(NamedTuple):
    words: list[bytes]
    counts: Sequence[bytes] = ()
    notes: Sequence[str] = ()


def encoded(items: Iterable[Any]) -> list[bytes]:
    """Words, ids or counts as they would stand in a file."""
    plain = items.tolist() if isinstance(items, np.ndarray) else list(items)
    with suppress(TypeError, UnicodeError):
        return list(map(str.encode, plain))  # much the quickest, and nearly always enough
    try:
        return [
            x if isinstance(x, bytes) else str(x).encode(errors="surrogateescape") for x in plain
        ]
    except UnicodeError as error:
        raise InputError("A word holds half of a character. Save the words again.") from error


def check_length(found: RowWords, name: str, n_rows: int) -> RowWords:
    """Refuse a list that has more or fewer words than the matrix has rows."""
    if len(found.words) != n_rows:
        raise InputError(
            f"{name} has {counted(len(found.words), 'word')}, and the matrix "
            f"{counted(n_rows, 'row')}. Give one word for each row, also for padding."
        )
    return found


def parse_word_list(data: bytes, name: str, n_rows: int) -> RowWords:
    """The words of `n_rows` rows, in their order."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16", "replace") if is_wide else data.decode(errors="surrogateescape")
    if _JSON.match(text) and text.rstrip().endswith(("]", "}")):
        return check_length(_from_json(text, name, n_rows), name, n_rows)
    text = text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
    if text.count("\n") > 2 * n_rows + _SPARE_LINES:
        raise InputError(f"{name} has far more lines than the matrix's {n_rows:,} rows.")
    lines = [line.strip(" \t") or line for line in text.removesuffix("\n").split("\n")]
    if len(lines) != n_rows:  # If they do fit, an empty line is the word for padding.
        lines = [line for line in lines if line.strip(" \t")]
    if column_types.mostly(map(_VECTOR.search, lines[:_SAMPLE_LINES])):
        raise InputError(f"{name} holds vectors, and not a list of words. Open that file itself.")
    header = next((at for at, line in enumerate(lines[:_TITLE_LINES]) if _is_header(line)), None)
    if header is not None:
        found = _from_table([line for line in lines[header:] if line.strip(" \t,;")], name)
    else:  # `word` alone may be the first word, unless it is a line too many.
        found = _from_table(lines, name) if len(lines) == n_rows + 1 else None
    return check_length(found or _from_lines(lines), name, n_rows)


def _is_header(line: str) -> bool:
    """`word,count` is one, but `word,1900` is a word and its count, and `Words,,` a title."""
    names = [name.strip(' "') for name in re.split("[\t,;]", line.lower(), maxsplit=_MOST_COLUMNS)]
    is_named = bool(len(names) > 1 and names[-1]) and any(name in WORD_NAMES for name in names)
    return is_named and not any(map(column_types.is_number, names))


def _from_json(text: str, name: str, n_rows: int) -> RowWords:
    """A list of words, {word: row} or {row: word}."""
    wrong = InputError(
        f"{name} is not a JSON list of {n_rows:,} words, or of words and their rows."
    )
    if sum(map(text.count, ",[{")) > 3 * n_rows + _SPARE_LINES:
        raise wrong
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise wrong from error
    if isinstance(value, list):
        return RowWords(encoded(as_words(value)))
    if all(is_id(number) and 0 <= number < 2**63 for number in value.values()):
        return _numbered(list(value), list(value.values()))
    if all(re.fullmatch(r"\d{1,18}", row) for row in value):
        return RowWords(encoded(as_words([value[row] for row in sorted(value, key=int)])))
    raise wrong


def _from_lines(lines: list[str]) -> RowWords:
    """A word on each line, or a word and a number."""
    for pattern, word, number in ((_NUMBER_FIRST, 2, 1), (_NUMBER_LAST, 1, 2)):
        if len(lines) > 1 and all(map(pattern.fullmatch, lines)):
            found = list(filter(None, map(pattern.fullmatch, lines)))
            words = [column_types.unquoted(each[word].strip(" \t")) for each in found]
            if 2 * len(set(words)) > len(words):  # not item 1, item 2, …
                return _numbered(words, [int(each[number]) for each in found])
    if lines and all("\t" in line for line in lines):  # SentencePiece adds a score.
        words = [line.partition("\t")[0] for line in lines]
        return RowWords(encoded(words), notes=["What follows a tab after each word is left out."])
    if lines and all(map(column_types.is_quoted, lines)):  # as R writes them
        lines = list(map(column_types.unquoted, lines))
    return RowWords(encoded(lines))


def _from_table(lines: list[str], name: str) -> RowWords | None:
    """A table whose first line names a column of words. None if it does not."""
    separator = next((mark for mark in "\t,; " if mark in lines[0]), ",")
    try:
        names = [cell.lower() for cell in cells_of(lines[0], separator)]
        usual = (*WORD_NAMES, *LABEL_NAMES, "vocab", "0")  # pandas calls a column with no name 0.
        word = next((names.index(title) for title in usual if title in names), None)
        if word is None or len(names) > _MOST_COLUMNS or (names == ["0"] and lines[1] == "1"):
            return None
        if len(names) == 1:
            return RowWords(encoded(map(column_types.unquoted, lines[1:])))
        rows = [dict(enumerate(cells_of(line, separator))) for line in lines[1:]]
    except csv.Error as error:
        raise InputError(f"{name} is a broken table ({error}). Give one word a line.") from error
    words = [row.get(word, "") for row in rows]
    for titles in (("id", "index", "row"), COUNT_NAMES):
        for place in (at for at, title in enumerate(names) if title in titles):
            cells = [row.get(place, "") for row in rows]
            if titles is COUNT_NAMES:
                return RowWords(encoded(words), encoded(cells))
            if all(re.fullmatch(r"\d{1,18}", cell) for cell in cells):
                order = _order(list(map(int, cells))) or range(len(rows))
                words, rows = [words[at] for at in order], [rows[at] for at in order]
    return RowWords(encoded(words))


def _numbered(words: list[str], numbers: list[int]) -> RowWords:
    if numbers == list(range(len(numbers), 0, -1)):  # gensim makes up such counts from ranks
        return RowWords(encoded(words))
    if order := _order(numbers):
        return RowWords(encoded(words[at] for at in order))
    return RowWords(encoded(words), encoded(numbers), ["The number with each word is its count."])


def _order(numbers: list[int]) -> list[int] | None:
    """The places from the first row to the last, if the numbers are 0 to n − 1, or 1 to n."""
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    return order if column_types.counts_up([str(numbers[at]) for at in order]) else None
