"""Language models on the Hugging Face Hub, named as `hf:owner/model`.

Only the word table is kept in our cache, so it opens again offline, and the app offers nothing
else that the machine's Hugging Face cache may hold.
"""

import re
from pathlib import Path

from w2v_app.sources.downloads import CACHE_VARIABLE, cache_folder
from w2v_app.sources.token_table import NEEDS_EXTRA, read_token_table
from w2v_core.errors import InputError
from w2v_core.io.vectors.save import save_vectors

PREFIX = "hf:"
_NAME = re.compile(r"hf:(?!.*(--|\.\.))(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)


def table_path(name: str) -> Path:
    """Where the model's word table is once it has been downloaded."""
    if not _NAME.fullmatch(name):
        raise InputError(f"{name!r} names no model. Write it like hf:distilbert/distilgpt2.")
    return cache_folder() / "hub" / f"{name.removeprefix(PREFIX).replace('/', '--')}.bin"


def cached_tables() -> list[str]:
    """The names of the models whose tables are in the cache."""
    paths = sorted((cache_folder() / "hub").glob("*.bin"))
    return list(filter(_NAME.fullmatch, (PREFIX + path.stem.replace("--", "/") for path in paths)))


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
        return Path(hf_hub_download(name.removeprefix(PREFIX), file))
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
