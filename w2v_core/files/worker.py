"""Open documents in another process, which is ended if it takes too much memory or time.

A few bytes of a PDF or a workbook can make its library fill the memory, run without end or crash,
and nothing inside a process can stop that. PDFium is not thread-safe either. So each reading has
one process of its own. It gets a line of JSON and the file's bytes, and answers in lines of JSON.
"""

import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import IO, Any

from w2v_core.errors import InputError, byte_size
from w2v_core.files.found import Unreadable, damaged
from w2v_core.files.streams import BLOCK
from w2v_core.limits import MAX_STEP_SECONDS, TextLimits

OnFraction = Callable[[float], object]  # as in threads.py, which the other process need not load
NEEDS_PASSWORD = "needs a password. Save a copy without one, and give that."

# The package is entered without running its __init__, whose imports take ten times as long.
_START = """import importlib.util as imports, sys
sys.modules["w2v_core"] = imports.module_from_spec(imports.find_spec("w2v_core"))
from w2v_core.files.worker import serve
serve()"""
_FRUGAL = {"OMP_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
_CRASHED, _OVERSIZE = damaged("its reader stopped"), "oversize"
_WATCH_SECONDS = 0.005
_MOST_KEPT = 50_000_000  # bytes of memory, between documents
_SLOWEST_BYTES_PER_SECOND = 100_000


@dataclass
class Source:
    """What a reader is given. It yields its results, and between them the fraction done.

    Its `InputError`s go on from the file's name: "is a scan. Run OCR on it."
    """

    data: bytes
    encoding: str = "utf-8"
    prose: bool = True
    room: int = sys.maxsize  # bytes that it may unpack to

    def lines(self) -> IO[str]:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding)

    @property
    def text(self) -> str:
        return self.lines().read().removeprefix("\ufeff")

    @cached_property
    def zip(self) -> zipfile.ZipFile:
        if is_locked_office_file(self.data):
            raise InputError(NEEDS_PASSWORD)
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        if (manifest := "META-INF/manifest.xml") in archive.namelist():  # OpenDocument's
            with archive.open(manifest) as stream:
                if b"encryption-data" in stream.read(BLOCK):
                    raise InputError(NEEDS_PASSWORD)
        return archive

    def part(self, name: str) -> bytes:
        """One file of a document that is a zip."""
        self.spend(size := self.zip.getinfo(name).file_size)
        with self.zip.open(name) as stream:
            return stream.read(size)

    def spend(self, size: int) -> None:
        """Refuse the file if it is known to unpack to so much more."""
        self.room -= size
        if self.room < 0:
            raise _Oversize


class _Oversize(Exception):
    pass


def is_locked_office_file(data: bytes) -> bool:
    """Office wraps an encrypted file in its old format, and names the contents so."""
    return data.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in data


class Worker:
    """The process starts with the first document, and again after one that ended it."""

    def __init__(self, allowed: TextLimits, *, prose: bool) -> None:
        self._allowed, self._prose = allowed, prose
        self._thread = ThreadPoolExecutor(1, "document")  # waits on the pipes
        self._process: Any = None
        self._watched: Any = None
        self._libraries = 0  # the memory that it takes with no document
        self._fraction = 0.0

    def read(
        self, reader: str, name: str, data: bytes, encoding: str, on_progress: OnFraction
    ) -> tuple[Iterator[Any], int]:
        """The reader's results and their bytes. It gives all of them, or raises `Unreadable`."""
        room, memory = self._allowed.room_for(len(data)), self._allowed.memory_for(len(data))
        seconds = MAX_STEP_SECONDS + len(data) / _SLOWEST_BYTES_PER_SECOND
        self._prepare(reader, len(data), {"encoding": encoding, "prose": self._prose, "room": room})
        results: list[bytes] = []
        answer = self._thread.submit(self._exchange, self._process, data, results)
        if cost := self._watch(answer, memory, seconds, on_progress):
            self._end()
            raise Unreadable(
                f"{name} takes over {cost} to open, which is the limit. Save its text as .txt or "
                ".csv, or give a part of it."
            )
        error = answer.result()
        # Memory that it does not give back would count against the next file.
        if error == _CRASHED or self._usage()[0] - self._libraries > min(memory / 2, _MOST_KEPT):
            self._end()
        if error == _OVERSIZE:
            raise Unreadable(self._allowed.oversize(name, room))
        if error:
            raise Unreadable(f"{name} {error}")
        return map(json.loads, results), sum(map(len, results))

    def close(self) -> None:
        self._end()
        self._thread.shutdown()

    def _prepare(self, reader: str, size: int, settings: dict[str, Any]) -> None:
        """Have the reader and its libraries loaded, and note what they take."""
        import psutil

        before = self._usage()[0] if self._process else 0
        if self._process is None:
            self._libraries = 0
            path = os.pathsep.join(map(str, sys.path))
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _FRUGAL | {"PYTHONPATH": path},
            )
        with suppress(OSError):
            _send(self._process.stdin, [reader, size, settings])
        ready = json.loads(self._process.stdout.readline() or '"it stopped"')
        if isinstance(ready, str):
            raise InputError(
                f"The reader of documents did not start ({ready}). Install the program again."
            )
        self._watched = psutil.Process(ready)  # On Windows, Popen's is only a launcher.
        self._libraries += self._usage()[0] - before
        self._fraction = 0.0

    def _exchange(self, process: Any, data: bytes, results: list[bytes]) -> str | None:
        """Send a file and gather the answer. Returns what went wrong, if anything."""
        with suppress(OSError, ValueError):  # A pipe breaks or closes when the process is ended.
            process.stdin.write(data)
            process.stdin.flush()
            for line in process.stdout:
                if line.startswith(b"{"):
                    results.append(line)
                elif isinstance(said := json.loads(line), float):
                    self._fraction = said
                else:
                    return said
        return _CRASHED

    def _watch(self, answer: Future[Any], memory: int, seconds: float, report: OnFraction) -> str:
        """Wait for the answer, or until a limit is passed, and then say which."""
        seen, since = -1.0, 0.0
        while wait([answer], _WATCH_SECONDS).not_done:
            taken, spent = self._usage()
            if self._fraction != seen:
                seen, since = self._fraction, spent
            if taken - self._libraries > memory:
                return f"{byte_size(memory)} of memory"
            if spent - since > seconds:
                return f"{seconds:.0f} seconds"
            report(seen)
        return ""

    def _usage(self) -> tuple[int, float]:
        """Its memory, and its processor time so far."""
        import psutil

        with suppress(psutil.Error):  # It has ended. macOS may deny access meanwhile.
            return self._watched.memory_info().rss, sum(self._watched.cpu_times()[:2])
        return 0, 0

    def _end(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError), process:  # closes the pipes, and waits
                pass


def serve() -> None:
    """The other process. Each answer ends with null, or with what went wrong."""
    asked, answers = sys.stdin.buffer, sys.stdout.buffer
    for line in asked:
        reader, size, settings = json.loads(line)
        module, function = reader.split(":")
        try:
            read = getattr(import_module(f"w2v_core.io.{module}"), function)
        except ImportError as error:
            _send(answers, str(error))
            return
        _send(answers, os.getpid())
        _send(answers, _run(read, Source(asked.read(size), **settings), answers))


def _run(read: Callable[[Source], Iterator[Any]], source: Source, answers: IO[bytes]) -> str | None:
    room = source.room
    try:
        for result in read(source):
            if (room := room - _send(answers, result, most=room)) < 0:
                raise _Oversize
    except (_Oversize, MemoryError):
        return _OVERSIZE
    except InputError as error:
        return str(error)
    except UnicodeDecodeError as error:
        return f"is not {error.encoding} text throughout. Name its encoding, or save it as UTF-8."
    except RecursionError:
        return "is nested too deeply. Save its text as .txt."
    except Exception as error:  # Each library has errors of its own.
        return damaged(str(error)[:200] or "a part is missing")
    return None


def _send(stream: IO[bytes], message: Any, most: int = sys.maxsize) -> int:
    line = json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n"
    if len(line) <= most:
        stream.write(line)
        stream.flush()
    return len(line)
