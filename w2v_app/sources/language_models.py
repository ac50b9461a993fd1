"""A language model's token-embedding table as word vectors, read without torch.

The model is in a folder, or on the Hugging Face Hub as `hf:owner/model`. Of a Hub model only the
table is kept in our cache, so it opens again offline, and the app offers nothing else that the
machine's Hugging Face cache may hold.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from w2v_app.sources.downloads import CACHE_VARIABLE, cache_folder
from w2v_core import InputError, Vectors, save_vectors
from w2v_core.limits import LOCAL_VECTORS
from w2v_core.model_file import is_bounded

NEEDS_EXTRA = (
    "Opening a language model needs three more packages: "
    'pip install "huggingface_hub>=1.0" safetensors ml_dtypes'
)
WHOLE_WORDS = (
    "These are a language model's input vectors for the tokens that begin a word. "
    "Pieces that continue a word, such as ##ing, and special tokens are left out."
)
Fetch = Callable[[str], Path | None]  # a file of the model by name, or None if it has none

_TABLE = re.compile(
    r"(^|\.)(wte|word_embeddings|embed_tokens|embed_in|shared|tok_embeddings|token_embedding)"
    r"\.weight$|^embeddings$"
)
_OUTPUT_TABLE = re.compile(r"(^|\.)lm_head\.weight$")
_FLOATS = ("F64", "F32", "F16", "BF16")
# Byte-level tokenizers write each byte as a printable character: a space is Ġ.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTE_OF = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + at): byte for at, byte in enumerate(sorted(set(range(256)) - set(_PRINTABLE)))
}


def read_token_table(fetch: Fetch, name: str) -> Vectors:
    """The vectors of the model's whole-word tokens, in the tokenizer's order."""
    try:
        import ml_dtypes  # noqa: F401  It teaches numpy bfloat16, which most new models use.
        from safetensors import SafetensorError, safe_open
    except ImportError as error:
        raise InputError(NEEDS_EXTRA) from error

    def need(file: str) -> Path:
        if path := fetch(file):
            return path
        raise InputError(
            f"{name} has no {file}. Name a vector file, or a language model that has "
            "tokenizer.json and safetensors weights."
        )

    try:
        rows = _whole_words(json.loads(need("tokenizer.json").read_bytes()))
        weights, shards = fetch("model.safetensors"), {}
        if not weights and (index := fetch("model.safetensors.index.json")):
            shards = json.loads(index.read_bytes())["weight_map"]
            weights = need(Path(shards[_table_name(shards, fetch, name)]).name)
        with safe_open(weights or need("model.safetensors"), framework="np") as tensors:
            names = shards or tensors.keys()
            key = _table_name(names, fetch, name)
            if _is_quantized(key, tensors.get_slice(key).get_dtype(), names):
                raise InputError(
                    f"{name} is quantized: its token table holds codes, not the vectors. "
                    "Open the original model that it was made from."
                )
            LOCAL_VECTORS.check(*tensors.get_slice(key).get_shape())
            matrix = tensors.get_tensor(key)[list(rows.values())].astype(np.float32)
        if not rows or not is_bounded(matrix):
            raise ValueError("no words, or values that are not numbers")
    except InputError:
        raise
    except (SafetensorError, ValueError, LookupError, TypeError, AttributeError, OSError) as error:
        raise InputError(
            f"Cannot read the tokenizer or weights of {name} ({error}). Get a fresh copy."
        ) from error
    return Vectors(tuple(rows), matrix, notes=[WHOLE_WORDS])


def _table_name(tensors: Collection[str], fetch: Fetch, name: str) -> str:
    """The input table. A model that ties it to the output table may keep only the latter."""
    found = list(filter(_TABLE.search, tensors))
    if not found and _is_tied(fetch("config.json")):
        found = list(filter(_OUTPUT_TABLE.search, tensors))
    if not found:
        raise InputError(f"{name} has no token-embedding table. Choose a model of text.")
    return min(found, key=len)


def _is_tied(config: Path | None) -> bool:
    """A config leaves out the settings that have their default, and this one's is true."""
    return config is None or json.loads(config.read_bytes()).get("tie_word_embeddings", True)


def _is_quantized(key: str, dtype: str, tensors: Iterable[str]) -> bool:
    """Plain int8 with no scales stored beside it is the table times a constant, and will do."""
    has_scales = any(
        other != key and other.startswith(key.removesuffix("weight")) for other in tensors
    )
    return dtype not in _FLOATS and (dtype != "I8" or has_scales)


def _whole_words(tokenizer: dict[str, Any]) -> dict[str, int]:
    """Word → row. Each family of tokenizers marks the edge of a word in its own way."""
    model = tokenizer["model"]
    vocabulary = model["vocab"]
    if isinstance(vocabulary, list):
        vocabulary = {token: row for row, (token, _) in enumerate(vocabulary)}
    special = {token["content"] for token in tokenizer.get("added_tokens", ()) if token["special"]}
    inside, end = model.get("continuing_subword_prefix"), model.get("end_of_word_suffix")
    starts = {mark: sum(token.startswith(mark) for token in vocabulary) for mark in "Ġ▁"}
    start = max(starts, key=starts.__getitem__) if any(starts.values()) else ""
    if inside or end:
        start = ""
    in_bytes = start == "Ġ" or (tokenizer.get("decoder") or {}).get("type") == "ByteLevel"

    rows: dict[str, int] = {}
    for token in sorted(vocabulary, key=vocabulary.get):
        is_piece = (inside and token.startswith(inside)) or not token.startswith(start)
        if is_piece or not token.endswith(end or "") or token in special:
            continue
        word = token.removeprefix(start).removesuffix(end or "")
        if in_bytes:
            word = bytes(_BYTE_OF.get(char, 255) for char in word).decode(errors="replace")
        if word and not re.search(r"[\s▁\ufffd]|^\[unused\d+\]$", word):
            rows.setdefault(word, vocabulary[token])
    return rows


# The Hugging Face Hub

HUB_PREFIX = "hf:"
_NAME = re.compile(r"hf:(?!.*(--|\.\.))(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)


def table_path(name: str) -> Path:
    """Where the model's word table is once it has been downloaded."""
    if not _NAME.fullmatch(name):
        raise InputError(f"{name!r} names no model. Write it like hf:distilbert/distilgpt2.")
    stem = name.removeprefix(HUB_PREFIX).replace("/", "--")
    return cache_folder() / "hub" / f"{stem}.bin"


def cached_tables() -> list[str]:
    """The names of the models whose tables are in the cache."""
    paths = sorted((cache_folder() / "hub").glob("*.bin"))
    names = (HUB_PREFIX + path.stem.replace("--", "/") for path in paths)
    return list(filter(_NAME.fullmatch, names))


def download_table(name: str) -> Path:
    """Fetch the model's tokenizer and weights, unless its table is in the cache."""
    path = table_path(name)
    if not path.is_file():
        vectors = read_token_table(lambda file: _fetch(name, file), name)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot make {path.parent}: {error.strerror}. Set {CACHE_VARIABLE} to a folder."
            ) from error
        save_vectors(vectors, path)
    return path


def _fetch(name: str, file: str) -> Path | None:
    try:
        from huggingface_hub import errors, hf_hub_download
    except ImportError as error:
        raise InputError(NEEDS_EXTRA) from error
    try:
        return Path(hf_hub_download(name.removeprefix(HUB_PREFIX), file))
    except errors.RemoteEntryNotFoundError:
        return None
    except errors.RepositoryNotFoundError as error:
        raise InputError(
            f"{name} does not exist, or needs a login. Check its name, or run: hf auth login"
        ) from error
    except Exception as error:  # The client lets its HTTP library's own errors through.
        raise InputError(
            f"Could not download {file} of {name} ({type(error).__name__}). "
            "Check the name and the network, and try again."
        ) from error
