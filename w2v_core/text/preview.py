"""A look at a corpus before training: what was read, and what seems to have been misread.

Each check judges an even sample of the lines or the tokens, so a long text takes little longer
than a short one. docs/text.md has the thresholds.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import regex

from w2v_core.arguments import shown
from w2v_core.display import Result, Table, columns_of
from w2v_core.errors import InputError, counted, listed, quoted
from w2v_core.text.corpus import Corpus, FileRead
from w2v_core.text.languages import NAMES, UNSPACED
from w2v_core.text.lines import HEADS, message_of, pattern_of, without_heads
from w2v_core.text.ragged import spread
from w2v_core.text.tokens import NUMBER, SEPARATOR, SKIPPABLE

SAMPLE = 3000  # lines, or tokens
SAMPLED_DOCUMENTS = 200
LONGEST_LINE = 300  # characters that are looked at
EXAMPLES, EXAMPLE_PIECES, COMMONEST = 3, 14, 10

_PLACEHOLDER = re.compile(
    r"(?i)<\w+(?: \w+){1,4}>|\[(?:deleted|removed)\]"
    r"|\W?(?:(?:image|video|audio|sticker|gif) omitted|this message was deleted)\W?"
)
_LIST = regex.compile(r"(?:[^\s,;|]++(?: [^\s,;|]++){0,3}+[,;|](?! )){2,}+[^,;|]*+(?<![.!?…])")
_NUMBER_RUN = re.compile(r"\d[,;|]\d")
_LETTERS = {"ja": r"[\p{Hiragana}\p{Katakana}]", "zh": r"\p{Han}", "th": r"\p{Thai}"}


@dataclass(frozen=True)
class Problem:
    """Something that looks wrong, and how to read the text without it."""

    kind: str  # dates, line-numbers, names, repeated-lines, commas, numbers or characters
    message: str
    remedy: str  # a few words, as on a button
    changes: dict[str, Any]  # keywords of `read_corpus`


class Example(NamedTuple):
    """A sentence, or its beginning."""

    text: str
    tokens: list[str]
    is_cut: bool


@dataclass(frozen=True, kw_only=True)
class Preview(Result):
    """What to check before training on a corpus."""

    files: tuple[FileRead, ...]
    notes: tuple[str, ...]  # what was chosen, mended or left out
    language: str  # its code, or "none"
    examples: tuple[Example, ...]
    commonest: tuple[tuple[str, int], ...]
    warnings: tuple[Problem, ...]

    @property
    def changes(self) -> dict[str, Any]:
        """The keywords of `read_corpus` that mend all the warnings."""
        return all_changes(self.warnings)

    def summary(self) -> dict[str, Any]:
        """As plain data, for JSON."""
        return asdict(self) | {"examples": [each._asdict() for each in self.examples]}

    def __repr__(self) -> str:
        return (
            f"Preview({counted(len(self.files), 'file')}, {counted(len(self.warnings), 'warning')})"
        )

    def to_columns(self) -> Table:
        return columns_of(("text", "tokens"), self.examples)

    def _caption(self) -> list[str]:
        mended = [f"{each.message} Read it with {each.changes}." for each in self.warnings]
        return [repr(self), *mended, *self.notes]


def preview(corpus: Corpus) -> Preview:
    """What was read into a `corpus`, a few sentences with their tokens, and what looks wrong."""
    if not isinstance(corpus, Corpus):
        raise InputError(f"Give a Corpus, as from read_corpus(…), not {shown(corpus)}.")
    return Preview(
        files=corpus.files,
        notes=corpus.all_notes,
        language=corpus.reading.language,
        examples=tuple(_example(corpus, sentence) for sentence in _telling_sentences(corpus)),
        commonest=tuple(zip(corpus.words, corpus.counts[:COMMONEST].tolist(), strict=False)),
        warnings=problems(corpus),
    )


def problems(corpus: Corpus) -> tuple[Problem, ...]:
    """What looks wrong in a corpus. Tokens that were given as they are raise nothing."""
    reading = corpus.reading
    if reading.tokens == "given":
        return ()
    spans = _line_spans(corpus)
    lines = _texts(corpus, spans[spread(len(spans), SAMPLE)])
    tokens = [corpus.words[word] for word in corpus.ids[spread(corpus.n_tokens, SAMPLE)].tolist()]
    found = _commas(corpus, lines, tokens) or _only_numbers(corpus, lines, tokens)
    if not found and reading.tokens != "commas":
        found = _heads(lines) or _many_numbers(tokens)
        found += _repeated_lines(corpus, lines, spans) + _characters(corpus, tokens)
    # A remedy adds to what is skipped already. One that is in force has done what it can.
    now = {"skip": reading.skip, "skip_lines": reading.skip_lines}
    whole = (
        replace(
            each, changes=_merged([{n: now[n] for n in now if n in each.changes}, each.changes])
        )
        for each in found
    )
    return tuple(each for each in whole if replace(reading, **each.changes) != reading)


def all_changes(found: Iterable[Problem]) -> dict[str, Any]:
    """The keywords of `read_corpus` that mend all these problems."""
    return _merged(each.changes for each in found)


def _merged(changes: Iterable[dict[str, Any]]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for name, value in (item for each in changes for item in each.items()):
        if name == "skip":
            both = f"{merged.get(name, '')},{value}".split(",")
            value = ",".join(kind for kind in SKIPPABLE if kind in both)
        elif name == "skip_lines":
            value = tuple(dict.fromkeys([*merged.get(name, ()), *value]))
        merged[name] = value
    return merged


def _heads(lines: list[str]) -> list[Problem]:
    """Dates, numbers or speakers' names at the start of lines. A message may have several."""
    dated, numbered = ([*filter(HEADS[kind].match, lines)] for kind in ("dates", "line-numbers"))
    if len(dated) >= max(3, 0.3 * len(lines), len(numbered)):
        kinds, marked, what = ["dates"], dated, "a date or a time"
    elif len(numbered) >= max(10, 0.8 * len(lines)):
        kinds, marked, what = ["line-numbers"], numbered, "a number"
    else:
        kinds, marked, what = [], lines, ""
    bodies = [without_heads(line, kinds) for line in marked]
    names = [found[0].strip() for found in map(HEADS["names"].match, bodies) if found]
    speakers_return = len(names) >= 10 and len(set(names)) <= len(names) / 3
    if len(names) >= 0.7 * len(bodies) and (speakers_return or kinds == ["dates"]):
        marked = marked if kinds else [*filter(HEADS["names"].match, lines)]
        kinds, what = [*kinds, "names"], f"{what}, and then a name" if what else "a name"
    if not kinds or not any(without_heads(line, kinds) for line in lines):
        return []
    first = max(marked[:20], key=lambda line: len(line) - len(without_heads(line, kinds)))
    head = first.removesuffix(without_heads(first, kinds)).strip()
    message = (
        f"{_lines_start(len(marked) / len(lines))} with {what}, as in {quoted(head)}. "
        "These are read as words."
    )
    remedy = f"Skip {' and '.join(kinds)}".replace("-", " ")
    return [Problem(kinds[0], message, remedy, {"skip": ",".join(kinds)})]


def _repeated_lines(corpus: Corpus, lines: list[str], spans: np.ndarray) -> list[Problem]:
    """Placeholders, running heads and signatures. A refrain and a speaker's name are neither."""
    bodies = list(map(message_of, lines))
    fewest = max(100 if _is_verse(lines) else 20, 0.01 * len(lines))
    repeated = {
        pattern: line
        for pattern, line, times in _repeats(bodies)
        if (times >= max(3, 0.002 * len(lines)) and _PLACEHOLDER.fullmatch(line))
        or (times >= fewest and len(corpus.reading.forms(line)) >= 3)
    }
    if corpus.n_documents >= 5:
        edges = _edges_of_documents(corpus, spans)
        for pattern, line, times in _repeats([line for each in edges for line in each]):
            is_text = line.endswith((":", ",")) or len(corpus.reading.forms(line)) < 3  # Dear Sir,
            if times >= max(5, 0.8 * len(edges)) and not is_text:
                repeated.setdefault(pattern, line)
    share = sum(pattern_of(body) in repeated for body in bodies) / len(bodies) if repeated else 1
    if share > 0.8:  # The text is little else: it is a few sentences, repeated on purpose.
        return []
    chosen = tuple(repeated.values())[:5]
    several = len(chosen) > 1
    message = (
        f"The line{'s' * several} {listed(chosen, 2)} come{'s' * (not several)} again and again, "
        f"which gives {'their' if several else 'its'} words false neighbors."
    )
    remedy = "Skip these lines" if several else "Skip this line"
    return [Problem("repeated-lines", message, remedy, {"skip_lines": chosen})]


def _repeats(lines: list[str]) -> Iterator[tuple[str, str, int]]:
    """The commonest short lines: the pattern of each, one line that has it, and their number."""
    times, first = Counter[str](), dict[str, str]()
    for line, count in Counter(lines).items():
        if len(line) < LONGEST_LINE and any(map(str.isalpha, line)):
            first.setdefault(pattern := pattern_of(line), line)
            times[pattern] += count
    return ((pattern, first[pattern], count) for pattern, count in times.most_common(100))


def _is_verse(lines: list[str]) -> bool:
    """Short lines with capitals, of which many end in the middle of a sentence."""
    distinct = set(lines)
    short = sum(len(line) <= 70 and not line[0].islower() for line in distinct)
    unfinished = sum(line[-1] not in ".!?" for line in distinct)
    return short >= 0.8 * len(distinct) and unfinished >= 0.3 * len(distinct)


def _commas(corpus: Corpus, lines: list[str], tokens: list[str]) -> list[Problem]:
    """Lists of items, if they were not cut at their commas."""
    reading = corpus.reading
    if reading.tokens not in ("words", "spaces"):
        return []
    runs = [token for token in tokens if _NUMBER_RUN.search(token)]
    lists = [line for line in lines if _LIST.fullmatch(line) and not _script_of(line)]
    by_commas = replace(reading, tokens="commas")
    if len(runs) >= max(2, 0.2 * len(tokens)) and len(_numbers(tokens)) >= 0.9 * len(tokens):
        share = len(runs) / len(tokens)
        start = "Every token is" if share == 1 else f"{share:.0%} of the tokens are each"
        message = f"{start} a run of numbers and commas, such as {quoted(runs[0])}."
    elif len(lists) >= max(3, 0.5 * len(lines)) and (
        cut := [line for line in lists[:100] if reading.forms(line) != by_commas.forms(line)]
    ):
        message = f"The lines are lists, such as {quoted(cut[0])}, but a token is not one item."
    else:
        return []
    return [Problem("commas", message, "Split at commas", {"tokens": "commas"})]


def _only_numbers(corpus: Corpus, lines: list[str], tokens: list[str]) -> list[Problem]:
    numbers = _numbers(tokens)
    if corpus.reading.tokens != "words" or len(numbers) < max(10, 0.95 * len(tokens)):
        return []
    message = (
        f"There is little here but numbers, such as {quoted(numbers[0])}. That is no text, unless "
        "they stand for items, with a sequence on each line."
    )
    has_commas = sum(map(bool, map(SEPARATOR.search, lines))) >= len(lines) / 2
    changes = {"tokens": "commas" if has_commas else "spaces"}
    return [Problem("numbers", message, "Read them as items", changes)]


def _many_numbers(tokens: list[str]) -> list[Problem]:
    numbers = _numbers(tokens)
    if not max(15, 0.4 * len(tokens)) <= len(numbers) < 0.95 * len(tokens):
        return []
    message = (
        f"{len(numbers) / len(tokens):.0%} of the tokens are numbers, such as "
        f"{quoted(numbers[0])}, and they crowd the words out of each other's windows."
    )
    return [Problem("numbers", message, "Skip numbers", {"skip": "numbers"})]


def _characters(corpus: Corpus, tokens: list[str]) -> list[Problem]:
    """A script without spaces, in a text whose language was not detected as one that has it."""
    reading = corpus.reading
    if reading.tokens != "words" or not corpus.detection or reading.language in UNSPACED:
        return []
    single = "".join(token for token in tokens if len(token) == 1 and _script_of(token))
    if len(single) < max(50, 0.1 * len(tokens)):
        return []
    name = NAMES[language := _script_of(single)]
    message = f"{len(single) / len(tokens):.0%} of the tokens are single {name} characters."
    return [Problem("characters", message, f"Read as {name}", {"language": language})]


def _script_of(text: str) -> str:
    """The language that its letters suggest, if they are written without spaces."""
    scripts = () if text.isascii() else _LETTERS.items()
    return next((language for language, letter in scripts if regex.search(letter, text)), "")


def _numbers(tokens: list[str]) -> list[str]:
    return list(filter(NUMBER.fullmatch, tokens))


def _lines_start(share: float) -> str:
    return "Every line starts" if share == 1 else f"{min(share, 0.99):.0%} of the lines start"


def _line_spans(corpus: Corpus) -> np.ndarray:
    """(lines, 2) where each line that has a part in a sentence starts and ends, in the pieces."""
    ends, bounds = corpus.written.line_ends, corpus.written.bounds
    starts = np.append(0, ends[:-1])
    firsts, lasts = (np.sort(bounds[:, side], kind="stable") for side in (0, 1))
    is_used = firsts.searchsorted(ends) > lasts.searchsorted(starts, side="right")
    is_used &= starts < ends
    return np.column_stack([starts[is_used], ends[is_used]])


def _edges_of_documents(corpus: Corpus, spans: np.ndarray) -> list[list[str]]:
    """The first two and the last two lines of some documents, of those that have several."""
    chosen, bounds = spread(corpus.n_documents, SAMPLED_DOCUMENTS), corpus.written.bounds
    firsts = spans[:, 1].copy().searchsorted(bounds[corpus.document_starts[chosen], 0], "right")
    lasts = spans[:, 0].copy().searchsorted(bounds[corpus.document_starts[chosen + 1] - 1, 1])
    return [
        list(dict.fromkeys(_texts(corpus, spans[[first, first + 1, last - 2, last - 1]])))
        if last - first > 1
        else []
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
    ]


def _texts(corpus: Corpus, spans: np.ndarray) -> list[str]:
    return [
        " ".join(_pieces(corpus, start, min(end, start + LONGEST_LINE // 2 + 1)))[:LONGEST_LINE]
        for start, end in spans.tolist()
    ]


def _pieces(corpus: Corpus, start: int, end: int) -> Sequence[str]:
    spellings = corpus.written.spellings
    return [spellings[piece][:LONGEST_LINE] for piece in corpus.written.pieces[start:end].tolist()]


def _telling_sentences(corpus: Corpus) -> Iterator[int]:
    """One from each part of the text: near its start, and if possible longer than a heading."""
    starts = sorted({corpus.n_sentences * n // EXAMPLES for n in range(EXAMPLES + 1)})
    for first, end in pairwise(starts):
        lengths = np.diff(corpus.sentence_starts[first : min(end, first + 20) + 1])
        yield first + int(np.argmax(lengths >= 5))


def _example(corpus: Corpus, sentence: int) -> Example:
    start, end = corpus.written.bounds[sentence].tolist()
    text = " ".join(_pieces(corpus, start, min(end, start + EXAMPLE_PIECES)))
    ids = corpus.sentence_ids(sentence)
    is_cut = end - start > EXAMPLE_PIECES or len(text) >= LONGEST_LINE
    text = text[:LONGEST_LINE]
    most = sum(len(corpus.reading.split(piece)) for piece in text.split()) if is_cut else len(ids)
    return Example(text, [corpus.words[word] for word in ids[:most].tolist()], is_cut)
