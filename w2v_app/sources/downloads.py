"""Published vectors: fetched once, checked, and kept in a cache folder."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from w2v_core.errors import InputError

CACHE_VARIABLE = "W2V_CACHE"
RELEASES = "https://github.com/RaRe-Technologies/gensim-data/releases/download"
OnProgress = Callable[[int, int], None]  # bytes done, bytes in all


@dataclass(frozen=True)
class Pretrained:
    """One published set. `size` is that of the download, in bytes."""

    title: str
    words: int
    dim: int
    size: int
    md5: str


PRETRAINED = {
    "glove-wiki-gigaword-50": Pretrained(
        "GloVe, 50 dimensions", 400_000, 50, 69_182_535, "c289bc5d7f2f02c6dc9f2f9b67641813"
    ),
    "glove-wiki-gigaword-100": Pretrained(
        "GloVe, 100 dimensions", 400_000, 100, 134_300_434, "40ec481866001177b8cd4cb0df92924f"
    ),
    "glove-wiki-gigaword-200": Pretrained(
        "GloVe, 200 dimensions", 400_000, 200, 264_336_934, "59652db361b7a87ee73834a6c391dfc1"
    ),
    "word2vec-google-news-300": Pretrained(
        "word2vec, Google News", 3_000_000, 300, 1_743_563_840, "a5e5354d40acb95f9ec66d5977d140ef"
    ),
    "fasttext-wiki-news-subwords-300": Pretrained(
        "fastText, Wikipedia and news",
        1_000_000,
        300,
        1_005_007_116,
        "de2bb3a20c46ce65c9c131e1ad9a77af",
    ),
}


def cache_folder() -> Path:
    """Where downloads are kept: $W2V_CACHE, or the system's usual place."""
    from platformdirs import user_cache_path

    chosen = os.environ.get(CACHE_VARIABLE)
    return Path(chosen).expanduser() if chosen else user_cache_path("word-vector-lab", False)


def cached_path(name: str) -> Path:
    """Where a published set is once it has been downloaded."""
    if name not in PRETRAINED:
        raise InputError(f"There is no download {name!r}. Choose one of {', '.join(PRETRAINED)}.")
    return cache_folder() / f"{name}.gz"


def is_cached(name: str) -> bool:
    """A file gets its name in the cache only after its checksum has been verified."""
    return cached_path(name).is_file()


def download(name: str, on_progress: OnProgress | None = None) -> Path:
    """Fetch a set, unless the cache has a sound copy. `on_progress` may raise Stop."""
    import pooch
    import requests

    path, entry = cached_path(name), PRETRAINED[name]
    pooch.get_logger().setLevel("WARNING")
    counter = _Counter(entry.size, on_progress)
    try:
        pooch.retrieve(
            f"{RELEASES}/{name}/{name}.gz",
            known_hash=f"md5:{entry.md5}",
            fname=path.name,
            path=path.parent,
            downloader=pooch.HTTPDownloader(progressbar=counter, chunk_size=1 << 18, timeout=30),
        )
    except requests.RequestException as error:
        status = error.response is not None and error.response.status_code
        cause = f"the server answered {status}" if status else "the connection failed"
        raise InputError(
            f"Could not download {name}: {cause}. Check the network and try again."
        ) from error
    except ValueError as error:
        raise InputError(
            f"The download of {name} does not match its checksum and was deleted. Try again."
        ) from error
    except OSError as error:
        raise InputError(
            f"Could not keep {name} in {path.parent}: {error.strerror or error}. "
            f"Free some space, or set {CACHE_VARIABLE} to another folder."
        ) from error
    return path


class _Counter:
    """Stands where pooch expects a progress bar, and passes its counts on."""

    def __init__(self, size: int, on_progress: OnProgress | None) -> None:
        self.size, self.done, self.on_progress = size, 0, on_progress

    def update(self, count: int) -> None:
        self.done = min(self.done + count, self.size)
        if self.on_progress:
            self.on_progress(self.done, self.size)

    def reset(self) -> None:
        """pooch resets the bar only to fill it again, so the count stands."""

    def close(self) -> None:
        """The caller owns whatever shows the progress."""
