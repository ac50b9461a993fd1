"""The `.w2v` model file: an uncompressed zip of a JSON header and named arrays.

Every release must open the files of every earlier one. So a field may be added, with a default,
but none may be renamed or change its meaning. The layout is described in docs/vectors.md.
"""

import io
import json
import zipfile
from dataclasses import asdict, fields
from tokenize import TokenError
from typing import IO, Any

import numpy as np

from w2v_core.errors import InputError, byte_size, quoted
from w2v_core.files.destination import Kind, Target, writing
from w2v_core.files.streams import PathOrUpload, as_zip, limits_of, opened
from w2v_core.io.arrays import is_sound, quantize, read_array, write_array
from w2v_core.io.model_checks import check_model
from w2v_core.limits import VectorLimits
from w2v_core.model import History, Model, Source
from w2v_core.models.train import MODELS
from w2v_core.text.tokens import Reading
from w2v_core.text.vocabulary import Vocabulary

FORMAT = "word-vector-lab"
VERSION = 1
MAX_HEADER_BYTES = 16_000_000

_UPGRADE = "Upgrade Word Vector Lab to open it."
# Whatever a damaged header or array can raise on its way to becoming a Model.
_MALFORMED = (
    *(ValueError, LookupError, TypeError, AttributeError),
    *(RecursionError, OverflowError, SyntaxError, TokenError),
)


def save_model(model: Model, target: Target, *, compact: bool = False, force: bool = False) -> None:
    """Write a model to a stream, or atomically to a path. Only `force` replaces what is no model.

    `compact` stores tables as int8, a quarter of the size, and omits the counts of left-out words.
    """
    if not all(map(is_sound, model.tables.values())):
        raise InputError("The model holds values that are not numbers. Lower the learning rate.")
    header = {
        "format": FORMAT,
        "version": VERSION,
        "model": model.settings.name,
        "settings": asdict(model.settings),
        "source": asdict(model.source),
        "history": asdict(model.history),
        "tables": sorted(model.tables),
        "partial": compact or model.vectors.partial,
        "about": dict(model.about),
    }
    vocabulary = model.vocabulary
    words = {"words": vocabulary.words, "left_out": {} if compact else vocabulary.left_out}
    with writing(target, MODEL, force) as [stream], zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("header.json"), _to_json(header, indent=1))
        archive.writestr(zipfile.ZipInfo("vocabulary.json"), _to_json(words, separators=",:"))
        write_array(archive, "counts.npy", vocabulary.counts)
        for name, table in sorted(model.tables.items()):
            if compact and table.ndim == 2 and table.dtype.kind == "f":
                table, scales = quantize(table)
                write_array(archive, f"scales/{name}.npy", scales)
            write_array(archive, f"tables/{name}.npy", table)


def model_to_bytes(model: Model) -> bytes:
    """The file's contents, for a download button."""
    stream = io.BytesIO()
    save_model(model, stream)
    return stream.getvalue()


def load_model(file: PathOrUpload) -> Model:
    """The model in a `.w2v` file, with its settings and history."""
    with opened(file) as stream:
        if not is_model_file(stream):
            raise InputError("It is not a .w2v model file. Open it as vectors instead.")
        return read_model(stream, limits_of(file))


MODEL = Kind("a .w2v model", load_model)


def is_model_file(stream: IO[bytes]) -> bool:
    """Whether the stream is a zip with our header in it."""
    archive = as_zip(stream)
    return archive is not None and "header.json" in archive.namelist()


def read_model(stream: IO[bytes], limits: VectorLimits) -> Model:
    """The model in a stream that `is_model_file`."""
    size = stream.seek(0, io.SEEK_END)
    if size > limits.unpacked:
        raise InputError(
            f"It is too large: the limit is {byte_size(limits.unpacked)}, and a model is read "
            "whole. Convert it to a vector file with w2v convert, and open that."
        )
    try:
        with zipfile.ZipFile(stream) as archive:
            header = _read_header(archive)
            # With nothing compressed and no parts that overlap, memory is bounded by file size.
            if sum(member.file_size for member in archive.infolist()) > size:
                raise ValueError("its parts are larger than the file")
            model = _read_parts(archive, header, limits)
        check_model(model)
        model.vectors.partial = bool(header["partial"])
        return model
    except InputError:
        raise
    except _MALFORMED as error:
        raise zipfile.BadZipFile(str(error)[:200]) from error


def _to_json(value: Any, **layout: Any) -> str:
    return json.dumps(value, default=np.generic.item, **layout)


def _read_json(archive: zipfile.ZipFile, name: str, most_bytes: int, most_items: int) -> Any:
    if archive.getinfo(name).file_size <= most_bytes:
        text = archive.read(name)
        if sum(map(text.count, (b",", b"[", b"{"))) <= most_items:
            return json.loads(text)
    raise InputError(
        f"Its {name} is too large: the limit is {byte_size(most_bytes)} and {most_items:,} "
        "entries. Convert the model to a vector file with w2v convert, and open that."
    )


def _read_header(archive: zipfile.ZipFile) -> dict[str, Any]:
    repacked = InputError("It was unzipped and packed again. Use the .w2v file as it was saved.")
    if archive.getinfo("header.json").compress_type != zipfile.ZIP_STORED:
        raise repacked
    header = _read_json(archive, "header.json", MAX_HEADER_BYTES, 1_000_000)
    if header["format"] != FORMAT:
        raise InputError("It is another program's archive. Export its vectors as text.")
    if header["version"] > VERSION:
        raise InputError(
            f"It has format version {header['version']}, and this release reads up to {VERSION}. "
            + _UPGRADE
        )
    if any(member.compress_type != zipfile.ZIP_STORED for member in archive.infolist()):
        raise repacked
    return header


def _build(kind: type, values: dict[str, Any]) -> Any:
    """A dataclass from JSON. A setting unknown here may change what the arrays mean."""
    if unknown := sorted(values.keys() - {item.name for item in fields(kind)}):
        raise InputError(f"It uses {quoted(unknown[0])}, which a later release added. {_UPGRADE}")
    return kind(**{k: tuple(v) if isinstance(v, list) else v for k, v in values.items()})


def _read_parts(archive: zipfile.ZipFile, header: dict[str, Any], limits: VectorLimits) -> Model:
    if header["model"] not in MODELS:
        raise InputError(
            f"Its model, {quoted(header['model'])}, is from a later release. {_UPGRADE}"
        )
    settings = _build(MODELS[header["model"]], header["settings"])
    history = _build(History, header["history"])
    source = _build(
        Source, header["source"] | {"reading": _build(Reading, header["source"]["reading"])}
    )

    counts = read_array(archive, "counts.npy")
    limits.check(len(counts), settings.dim)
    words = _read_json(archive, "vocabulary.json", 50 * limits.words, 2 * limits.words)
    vocabulary = Vocabulary(tuple(words["words"]), counts, words["left_out"])

    tables, room = {}, 2 * limits.numbers  # for an input table and an output table
    for name in dict.fromkeys(header["tables"]):
        table = read_array(archive, f"tables/{name}.npy")
        if (room := room - table.size) < 0:
            raise InputError(
                f"It is too large: its tables hold more than {2 * limits.numbers:,} numbers. "
                "Train with fewer dimensions or a higher min count."
            )
        if f"scales/{name}.npy" in archive.namelist():
            scales = read_array(archive, f"scales/{name}.npy")
            if scales.shape != table.shape[:1] or table.ndim != 2 or not is_sound(scales):
                raise ValueError(f"the scales of {name} do not fit it")
            table = table * scales[:, None]
        tables[name] = table
    return Model(settings, vocabulary, tables, history, source, dict(header["about"]))
