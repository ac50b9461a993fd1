"""Word pairs from the lines of a file: which columns hold the two words and the score."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from w2v_core.errors import InputError, quoted
from w2v_core.evaluate.scoring import Pair
from w2v_core.io.questions.lines import (
    WORD_NAME,
    Line,
    Parsed,
    find_item_table,
    named_words,
    text_columns,
    title_or_item,
)
from w2v_core.io.tables.column_types import (
    Column,
    counts_up,
    is_number,
    left_out,
    mostly,
    numbered_sets,
    without,
)

# A column is named as the score if its name is made of these words alone: `Human (mean)`.
_SCORE_WORDS = re.compile(
    r"(score|sim|similarity|simlex|relatedness|rating|judge?ment|human|gold|mean|average|avg)+s?"
)
_SPREAD = re.compile(r"\b(sd|std|stdev|stddev|variance|deviation)\b")
# SimVerb has no header to say that its part of speech and its relation are no words.
_LABEL = re.compile(r"[NVA]|(SYN|ANT|COHYP|HYPER/HYP)ONYMS|NONE")
_TAGGED = re.compile(r".+-[nvj]")  # as in MEN's lemma form
_HEADER = "a header that names the columns word1, word2 and score"


def pairs_in(top: list[Line], rest: Iterable[Line]) -> Parsed[Pair]:
    """The pairs of all the lines. Those at the `top` settle the columns."""
    found: Parsed[Pair] = Parsed()
    table = find_item_table(top, rest, 3, _merit, _may_be_pair)
    found.leave_out(*table.titles)
    labels = [
        column
        for column in table.columns[2:]
        if not column.name and mostly(_LABEL.fullmatch(line.pick([column])[0]) for line in top)
    ]
    words = _word_columns(without(table.columns, labels if len(labels) == 2 else []))
    score = _score_column(without(table.columns, words), top)
    if len(words) < 2 or score is None:
        return found
    found.notes += left_out(table.columns, [*words, score])
    if found.notes or (score.name and not _names_a_score(score.name)):
        found.notes.insert(0, f"The score is read from {score}.")

    has_header = any(column.name for column in table.columns)
    is_ragged = not has_header and len(table.columns) > 3  # Some pairs have more raters.
    first, known = None, dict[str, str]()  # A word is kept once, however often it occurs.
    for line in table.lines:
        a, b, cell = line.pick([*words, score])
        fits = is_ragged or len(line.cells) <= len(table.columns)
        if (
            a
            and b
            and fits
            and not line.is_commented_out
            and (value := _score_in(cell)) is not None
        ):
            found.items.append(Pair(known.setdefault(a, a), known.setdefault(b, b), value))
            first = first or line
        else:
            found.leave_out(line)
    if first and not has_header and _stands_out(found.items):
        raise title_or_item(first, f"give the file {_HEADER}")
    if first and all(_TAGGED.fullmatch(word) for pair in found.items for word in pair[:2]):
        found.notes.append(
            f"Took the parts of speech off words such as {quoted(found.items[0].a)}."
        )
        found.items = [Pair(a[:-2], b[:-2], value) for a, b, value in found.items]
    return found


def _score_in(cell: str) -> float | None:
    value = float(cell.replace(",", ".").replace("−", "-")) if is_number(cell) else math.nan
    return value if math.isfinite(value) else None


def _may_be_pair(line: Line) -> bool:
    return len(line.filled) >= 3 and any(map(is_number, line.cells))


def _stands_out(pairs: list[Pair]) -> bool:
    """Whether the first score is far off the others' scale, as in `Word pairs 2020`."""
    first, *others = (abs(score) for _, _, score in pairs)
    return bool(others) and first > max(100, 10 * max(others))


def _names_a_score(name: str) -> bool:
    return bool(_SCORE_WORDS.fullmatch(re.sub(r"[\W\d_]", "", name.lower())))


def _merit(line: Line) -> int:
    """A header names both words, the score, or all three. But `a b 3` is a pair."""
    numbers = list(filter(is_number, line.cells))
    if numbers and not (len(numbers) > 1 and counts_up(numbers)):  # as raters are numbered
        return 0
    words = set(filter(WORD_NAME.fullmatch, line.cells))
    signs = 2 * (len(words) == 2) + any(map(_names_a_score, line.cells))
    return signs if len(line.filled) >= 3 else 0


def _word_columns(columns: list[Column]) -> list[Column]:
    """By their names; or the only two of text; or the first two of three, if they can be ids."""
    if len(named := named_words(columns)) == 2:
        return list(named.values())
    words = text_columns(columns, 2, f"Give it {_HEADER}.")
    if len(words) < 2 and len(columns) == 3:
        return [column for column in columns[:2] if not column.has_fractions]
    return words


def _score_column(others: Sequence[Column], lines: Sequence[Line]) -> Column | None:
    """The only column of numbers, or the one that is named as the score, or the raters' mean."""
    numbers = [
        column
        for column in others
        if (column.is_numeric or _names_a_score(column.name))
        and not column.numbers_the_rows
        and not _SPREAD.search(column.name.lower().replace("_", " "))
    ]
    if len(numbers) <= 1:
        return next(iter(numbers), None)
    raters = chain(*numbered_sets(numbers))
    named = [column for column in without(numbers, raters) if _names_a_score(column.name)]
    match named or _means(numbers, lines):
        case [column]:
            return column
    one, other, *_ = named or numbers
    raise InputError(
        f"The score may be in {one} or in {other}. Keep one of them, or give the file {_HEADER}."
    )


def _means(numbers: Sequence[Column], lines: Sequence[Line]) -> list[Column]:
    """Raters give whole numbers. Their mean is the one column of fractions, and lies among them."""
    means = [column for column in numbers if not column.is_whole]
    raters = [column for column in numbers if column.is_whole]
    if len(means) != 1 or len(raters) < 3:
        return []
    lies_among = []
    for line in lines:
        mean, *scores = map(_score_in, line.pick([*means, *raters]))
        if mean is not None and (given := [score for score in scores if score is not None]):
            lies_among.append(min(given) - 0.5 <= mean <= max(given) + 0.5)
    return means if sum(lies_among) >= 0.9 * len(lies_among) else []
