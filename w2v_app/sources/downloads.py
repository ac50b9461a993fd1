"""Published vectors and test sets: fetched once, checked, and kept in a cache folder."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from w2v_core import InputError
from w2v_core.files.destination import remove_abandoned_drafts, write_atomically

CACHE_VARIABLE = "W2V_CACHE"
RELEASES = "https://github.com/RaRe-Technologies/gensim-data/releases/download"
GENSIM_FILES = "https://raw.githubusercontent.com/piskvorky/gensim"
CHUNK = 1 << 16
PAUSES = (1, 2, 4, 8)  # seconds before each further try, counted anew once more has arrived

_md5 = partial(hashlib.md5, usedforsecurity=False)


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


@dataclass(frozen=True)
class PublishedTest:
    """Analogy questions or word pairs, as gensim's repository has them at a fixed `revision`."""

    title: str
    credit: str
    revision: str
    file: str
    size: int
    md5: str


TEST_SETS = {
    "google": PublishedTest(
        "Google's analogy set",
        "By Mikolov, Chen, Corrado and Dean (2013), published with word2vec.",
        "4.4.0",
        "questions-words.txt",
        603_955,
        "8b7461cbf7ecc0aec9b32eb626821105",
    ),
    "wordsim353": PublishedTest(
        "WordSim-353",
        "By Finkelstein, Gabrilovich, Matias, Rivlin, Solan, Wolfman and Ruppin (2002).",
        "0e9a29ec0dedb71bdec9136656592f4078514d71",
        "wordsim353.tsv",
        7_186,
        "fa3334003a2c00a47810856c5813a990",
    ),
    "simlex999": PublishedTest(
        "SimLex-999",
        "By Hill, Reichart and Korhonen (2015).",
        "57b3f68b18074a894585106bb4267031619b1350",
        "simlex999.txt",
        18_126,
        "ea3b421726e288d9c368d3db0f1831a4",
    ),
}
ALL_TEST_SETS = "test-sets"  # as a name for `w2v download`


def cache_folder() -> Path:
    """Where downloads are kept: $W2V_CACHE, or the system's usual place."""
    from platformdirs import user_cache_path

    chosen = os.environ.get(CACHE_VARIABLE)
    return Path(chosen).expanduser() if chosen else user_cache_path("word-vector-lab", False)


def cached_path(name: str) -> Path:
    """Where a published set is once it has been downloaded."""
    if name in TEST_SETS:
        return cache_folder() / TEST_SETS[name].file
    if name not in PRETRAINED:
        names = ", ".join([*PRETRAINED, *TEST_SETS, ALL_TEST_SETS])
        raise InputError(f"There is no download {name!r}. Choose one of {names}.")
    return cache_folder() / f"{name}.gz"


def is_cached(name: str) -> bool:
    """A file gets its name in the cache only after its checksum has been verified."""
    return cached_path(name).is_file()


def download(name: str, on_progress: Callable[[int, int], None] = lambda *_: None) -> Path:
    """Fetch a set, unless the cache has a sound copy. `on_progress(done, size)` may raise Stop."""
    path, entry = cached_path(name), TEST_SETS.get(name) or PRETRAINED[name]
    try:
        if path.is_file() and _checksum(path) == entry.md5:
            return path
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Could not keep {name} in {path.parent}: {error.strerror or error}. "
            f"Set {CACHE_VARIABLE} to another folder."
        ) from error
    remove_abandoned_drafts(path.parent)
    digest = _md5()
    with write_atomically(path) as stream:
        for chunk in _chunks(name, entry.size):
            stream.write(chunk)
            digest.update(chunk)
            on_progress(stream.tell(), entry.size)
        if digest.hexdigest() != entry.md5:
            raise InputError(
                f"The download of {name} does not match its checksum and was deleted. Try again."
            )
    return path


def _address(name: str) -> str:
    if test := TEST_SETS.get(name):
        return f"{GENSIM_FILES}/{test.revision}/gensim/test/test_data/{test.file}"
    return f"{RELEASES}/{name}/{name}.gz"


def _checksum(path: Path) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, _md5).hexdigest()


def _chunks(name: str, size: int) -> Iterator[bytes]:
    """The file's bytes, each once. After a failure that may pass, it goes on where it stopped."""
    import requests

    done, pauses = 0, iter(PAUSES)
    while True:
        try:
            for chunk in _chunks_from(done, _address(name)):
                done, pauses = done + len(chunk), iter(PAUSES)
                yield chunk
                if done >= size:
                    return
            status = None
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
        may_pass = status is None or status >= 500 or status in (408, 429)
        if not may_pass or (pause := next(pauses, None)) is None:
            cause = f"the server answered {status}" if status else "the connection failed"
            raise InputError(
                f"Could not download {name}: {cause}. Check the network and try again."
            )
        time.sleep(pause)


def _chunks_from(start: int, address: str) -> Iterator[bytes]:
    """One request for the bytes from `start` on. A server may ignore that and send them all."""
    import requests

    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    with requests.get(address, headers=headers, stream=True, timeout=30) as response:
        response.raise_for_status()
        known = 0 if response.status_code == requests.codes.partial_content else start
        for chunk in response.iter_content(CHUNK):
            if known < len(chunk):
                yield chunk[known:]
            known = max(0, known - len(chunk))
