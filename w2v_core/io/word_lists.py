"""Stop lists and tables of spelling variants, as people type and save them."""

import csv
import re
from collections.abc import Iterable

from w2v_core.errors import InputError
from w2v_core.files.decoding import read_short_file
from w2v_core.files.streams import PathOrUpload
from w2v_core.text.columns import fold
from w2v_core.text.corpus import Corpus

MAX_LIST_BYTES = 10_000_000
_ENGLISH = """
a an the this that these those each every either neither some any all both few many much more most
other another such own same no nor not only very too so than then there here now just also again
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves
who whom whose which what when where why how
am is are was were be been being have has had having do does did doing
will would shall should can cannot could may might must
and or but if because as while until although though whether yet
of at by for with without within about against between among into onto through during before after
above below to from up upon down in out on off over under
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
she'll it's they're they've they'd they'll that's there's what's who's let's
isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't shouldn't
can't couldn't mustn't
"""
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|#.*)?$")
_BETWEEN = re.compile(r"(?:->|=>|[\s,;:|=→\"“”\[\]{}\ufeff])+")
_STOP_HEADERS = ("stopword", "stopwords", "stop_word", "stop_words", "stop word", "stop words")
_WORD_HEADERS = ("word", "words", "term", "token")
_OTHER_COLUMNS = frozenset(["count", "freq", "frequency", "n", "rank", "id", "lexicon", "language"])
_LEFT_HEADERS = ("variant", "variants", "from", "old", "original", "spelling", "word")
_RIGHT_HEADERS = ("standard", "to", "new", "normalized", "replacement", "modern", "canonical")


def english_stop_words() -> tuple[str, ...]:
    """English function words: articles, pronouns, auxiliaries, conjunctions and prepositions."""
    return parse_stop_words(_ENGLISH)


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
