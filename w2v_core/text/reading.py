"""Read text of any supported kind into a Corpus."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from w2v_core.text.assemble import assemble
from w2v_core.text.columns import Value, typed
from w2v_core.text.corpus import Corpus
from w2v_core.text.files import Upload
from w2v_core.text.scanner import Scanner
from w2v_core.text.tokens import Reading

__all__ = ["Upload", "read_corpus", "read_documents", "read_text"]


def read_corpus(
    source: Any,
    *,
    tokens: str = "words",
    keep_case: bool = False,
    column: Any = None,
    encoding: Any = None,
    where: Any = None,
    variants: Any = (),
    on_progress: Any = None,
) -> Corpus:
    """Read paths, uploads or a list of sentences."""
    reading = Reading(tokens=tokens, keep_case=keep_case, variants=variants)
    items = (
        [Path(source)]
        if isinstance(source, str | Path)
        else [source]
        if isinstance(source, Upload)
        else list(source)
    )
    if all(isinstance(item, str) for item in items):
        return read_documents(["\n\n".join(items)], reading)
    scanner = Scanner(prose=tokens != "spaces")
    items.sort(key=lambda item: item.name)
    for item in items:
        if isinstance(item, Upload):
            scanner.add([item.data])
        else:
            with item.open("rb") as file:
                scanner.add(iter(lambda: file.read(1 << 18), b""))
    corpus = assemble(
        scanner.finish(),
        reading,
        items[0].name,
        {"name": tuple(item.name for item in items)},
        prose=tokens != "spaces",
    )
    return corpus.where(where) if where else corpus


def read_text(text: str, *, name: str = "Pasted text", **reading: Any) -> Corpus:
    """Read typed or pasted text. It is never taken for a path."""
    return read_documents([text], Reading(**reading), name=name)


def read_documents(
    texts: Iterable[str],
    reading: Reading,
    *,
    name: str = "Text",
    columns: Mapping[str, Sequence[Value]] | None = None,
) -> Corpus:
    """Read one document a string."""
    scanner = Scanner(prose=reading.tokens != "spaces")
    for text in texts:
        scanner.add([text.encode(errors="replace")])
    cells = {key: typed(values) for key, values in (columns or {}).items()}
    return assemble(scanner.finish(), reading, name, cells, prose=reading.tokens != "spaces")
