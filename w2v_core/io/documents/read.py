"""Read text of any supported kind into a Corpus."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from w2v_core import limits
from w2v_core.errors import InputError
from w2v_core.files.decoding import check_encoding
from w2v_core.files.folders import find_files
from w2v_core.files.found import path_parts
from w2v_core.files.kinds import SUFFIXES
from w2v_core.files.streams import PathOrUpload, Upload
from w2v_core.io.documents.builder import CorpusBuilder
from w2v_core.io.documents.from_files import FileReader
from w2v_core.io.documents.in_memory import look_ahead, read_frame, read_sentences
from w2v_core.text.columns import Value
from w2v_core.text.corpus import Corpus
from w2v_core.text.languages import AUTO
from w2v_core.text.tokens import Reading
from w2v_core.threads import OnFraction, part_of

Variants = Sequence[str] | Mapping[str, str]

_FILE_NAME = re.compile(rf"\S+({'|'.join(map(re.escape, SUFFIXES))})", re.IGNORECASE)


def read_corpus(
    source: PathOrUpload | Iterable[PathOrUpload | Sequence[str] | Sequence[int]],
    *,
    tokens: str | None = None,
    keep_case: bool = False,
    lines: bool = False,
    column: str | None = None,
    encoding: str | None = None,
    where: str | None = None,
    language: str = AUTO,
    lemmas: bool = False,
    variants: Variants = (),
    skip: str = "",
    skip_lines: Sequence[str] = (),
    rules: int = 2,
    most_bytes: int | None = None,
    on_progress: OnFraction | None = None,
) -> Corpus:
    """Read a `source`: a file, a folder, an archive or an `Upload`; a list of those; or sentences.

    A list of strings is a list of sentences, unless the strings are paths of files. A pandas
    DataFrame or Series has one document a row. docs/text.md has the rules.

    tokens       "words", "spaces", "commas", "chars" or "given". By default, lists of tokens stay
                 as given, and all else is cut into words
    keep_case    treat King and king as different words
    lines        end a sentence at each line break, and nowhere else
    column       the column of a table that holds the text
    encoding     of text files; by default it is detected
    where        keep the documents that meet a condition, such as "year<1900"
    language     such as "fr"; "auto" detects it, and "none" uses no language's own rules
    lemmas       merge the forms of a word
    variants     spellings to read as another: {"colour": "color"}
    skip         what is no part of the text: any of "dates,line-numbers,names,numbers"
    skip_lines   whole lines to leave out, whatever their case and figures
    rules        1 reads as release 0.2 did, for the models that it saved
    most_bytes   lowers the limit on unpacked text, and the other limits with it
    on_progress  is told the fraction read, and may raise `Stop`
    """
    reading = _reading(
        variants,
        tokens=tokens or "words",
        keep_case=keep_case,
        lines=lines,
        language=language,
        lemmas=lemmas,
        skip=skip,
        skip_lines=skip_lines,
        rules=rules,
    )
    split = tokens not in (None, "given")
    seen, items = look_ahead(
        source if isinstance(source, Iterable) and not isinstance(source, str) else [source]
    )
    if isinstance(source, Mapping):
        raise InputError("A dict is not a text. Give a list of its values, or a pandas DataFrame.")
    uploaded = any(isinstance(item, Upload) for item in seen)
    allowed = (limits.UPLOADED_TEXT if uploaded else limits.LOCAL_TEXT).within(most_bytes)
    if not hasattr(source, "itertuples") and (isinstance(source, str) or _are_files(seen)):
        files = [item if isinstance(item, Upload) else _path(item) for item in items]
        read = partial(
            _read_files, files, allowed=allowed, column=column or None, encoding=encoding or None
        )
        corpus = replace(read(reading, on_progress=on_progress), reader=read)
    elif hasattr(source, "iloc"):
        corpus = _read(
            partial(read_frame, source, allowed=allowed, column=column or None, split=split),
            reading,
        )
    elif isinstance(source, Sequence):
        corpus = _read(partial(read_sentences, source, allowed=allowed, split=split), reading)
    else:
        corpus = read_sentences(items, reading, allowed, split=split)
    return corpus.where(where) if where and where.strip() else corpus


def read_text(
    text: str,
    *,
    name: str = "Pasted text",
    tokens: str = "words",
    keep_case: bool = False,
    lines: bool = False,
    language: str = AUTO,
    lemmas: bool = False,
    variants: Variants = (),
    skip: str = "",
    skip_lines: Sequence[str] = (),
    rules: int = 2,
    most_bytes: int | None = None,
) -> Corpus:
    """Read a `text` as one document with this `name`. It is never taken for a path.

    `tokens`, `keep_case`, `lines`, `language`, `lemmas`, `variants`, `skip`, `skip_lines`, `rules`
    and `most_bytes` are as in `read_corpus`.
    """
    allowed = limits.UPLOADED_TEXT.within(most_bytes)
    allowed.check("unpacked_bytes", len(text))
    reading = _reading(
        variants,
        tokens=tokens,
        keep_case=keep_case,
        lines=lines,
        language=language,
        lemmas=lemmas,
        skip=skip,
        skip_lines=skip_lines,
        rules=rules,
    )
    return _read(partial(_read_string, text, name, allowed), reading)


def read_documents(
    texts: Iterable[str],
    reading: Reading | None = None,
    *,
    name: str = "Text",
    columns: Mapping[str, Iterable[Value]] | None = None,
) -> Corpus:
    """Read each string as a document. `columns` has a value for each of them."""
    builder = CorpusBuilder(reading or Reading(), limits.LOCAL_TEXT)
    columns = columns or {}
    for text, *cells in zip(texts, *columns.values(), strict=True):
        builder.add_text(text, dict(zip(columns, cells, strict=True)))
    return builder.corpus(name)


def _read(reader: Callable[[Reading], Corpus], reading: Reading) -> Corpus:
    """A corpus that can be read again. Tokens that were given need not be, and are not held."""
    corpus = reader(reading)
    return corpus if corpus.reading.tokens == "given" else replace(corpus, reader=reader)


def _read_string(text: str, name: str, allowed: limits.TextLimits, reading: Reading) -> Corpus:
    builder = CorpusBuilder(reading, allowed)
    builder.add_text(text, {})
    return builder.corpus(name)


def _read_files(
    sources: list[Path | Upload],
    reading: Reading,
    allowed: limits.TextLimits,
    column: str | None,
    encoding: str | None,
    on_progress: OnFraction | None = None,
) -> Corpus:
    if encoding:
        check_encoding(encoding)
    name = _name(sources)
    report = on_progress or (lambda fraction: None)
    with ExitStack() as stack:
        files = find_files(
            sources, allowed, stack, open_tars=reading.rules > 1, on_step=lambda: report(0)
        )
        if not files:
            raise InputError(f"{name} holds no files. Give documents, or tables of text.")
        reader = FileReader(files, reading, allowed, column, encoding, part_of(report, 0, 0.9))
        corpus = reader.corpus(name)
    report(1.0)
    return corpus


def _name(sources: list[Path | Upload]) -> str:
    """The first file or folder that was given, and how many more."""
    tops = (
        path_parts(one.name)[:1]
        if isinstance(one, Upload)
        else path_parts(os.path.abspath(one))[-1:]
        for one in sources
    )
    first, *others = sorted({"".join(top) or "The text" for top in tops})
    return f"{first} and {len(others):,} more" if others else first


def _reading(variants: Variants, **settings: Any) -> Reading:
    if isinstance(variants, Mapping):
        variants = [f"{variant} {standard}" for variant, standard in variants.items()]
    return Reading(variants=tuple(variants), **settings)


def _are_files(items: Sequence[object]) -> bool:
    """Strings are paths only if they look the part: `data` is a word, `a.txt` is not."""
    if any(isinstance(item, os.PathLike | Upload) for item in items):
        return True
    if items and all(isinstance(item, str) and _FILE_NAME.fullmatch(item) for item in items):
        return True  # even if missing, so that a mistyped name is reported
    first = items[0] if items else None
    looks_like_path = isinstance(first, str) and (Path(first).suffix or os.sep in first)
    return bool(looks_like_path) and os.path.exists(str(first)) and str(first).strip("./\\") != ""


def _path(item: object) -> Path:
    if not isinstance(item, str | os.PathLike) or item == "":
        raise InputError(f"{item!r:.80} is not a path. Give files and sentences separately.")
    return Path(item)
