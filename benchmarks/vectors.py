"""Load, map, query and score a large vector file, and embed texts with it, beside gensim.

    python -m benchmarks.vectors [--words 400000] [--dim 100] [--texts 100000] [--cpu-time]

The files hold random vectors, with the words of the Google analogy set first so that every
question is asked. Each load runs in a new process, so that its memory can be measured.
"""

import argparse
import multiprocessing
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import psutil
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from w2v_app.sources.corpora import load_built_in
from w2v_app.sources.vectors import REFERENCE_PATH
from w2v_core.evaluate.scoring import TOP, score_analogies
from w2v_core.io.questions.read import read_questions
from w2v_core.io.vectors.load import load_vectors
from w2v_core.io.vectors.save import save_vectors
from w2v_core.text.vocabulary import Vocabulary
from w2v_core.training import train
from w2v_core.vectors import Vectors

GOOGLE = datapath("questions-words.txt")
Clock = Callable[[], float]


def write_files(folder: Path, size: int, dim: int) -> tuple[Path, Path]:
    """A text file with six decimals, as word2vec.c and GloVe write, and a binary file."""
    asked = list(dict.fromkeys(word.lower() for one in read_questions(GOOGLE) for word in one[1:]))
    words = (asked + [f"word{number}" for number in range(size)])[:size]
    matrix = np.random.default_rng(0).standard_normal((size, dim), np.float32)
    text, binary, line = folder / "vectors.txt", folder / "vectors.bin", "%s" + " %.6f" * dim + "\n"
    with open(text, "w", encoding="utf-8", newline="") as stream:
        stream.write(f"{size} {dim}\n")
        stream.writelines(line % (w, *row.tolist()) for w, row in zip(words, matrix, strict=True))
    save_vectors(Vectors(words, matrix), binary)
    return text, binary


def timed(work: Callable[[], Any], clock: Clock) -> tuple[float, Any]:
    start = clock()
    result = work()
    return clock() - start, result


def measure_load(ours: bool, path: Path, clock: Clock) -> tuple[float, int]:
    """Seconds to load, and the most memory added by loading and one query."""
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.02):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    if ours:
        seconds, loaded = timed(partial(load_vectors, path), clock)
        loaded.neighbors("king")
    else:
        load = partial(KeyedVectors.load_word2vec_format, str(path), binary=path.suffix == ".bin")
        seconds, loaded = timed(load, clock)
        loaded.most_similar("king")
    done.set()
    return seconds, max(*sizes, process.memory_info().rss) - sizes[0]


def report(job: str, ours: float, theirs: float, goal: float, remark: str = "") -> None:
    ratio = theirs / ours
    verdict = "met" if ratio >= goal else "MISSED"
    print(f"{job:<16}{ours:>9.4f} s{theirs:>9.4f} s{ratio:>7.2f}x  {goal:g}x {verdict}  {remark}")


def compare_loading(path: Path, goal: float, matrix_bytes: int, clock: Clock) -> None:
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        ours, our_peak = pool.submit(measure_load, True, path, clock).result()
        theirs, their_peak = pool.submit(measure_load, False, path, clock).result()
    memory = (
        f"memory {our_peak / matrix_bytes:.2f}x the matrix "
        f"(at most 2x; gensim {their_peak / matrix_bytes:.2f}x)"
    )
    report(f"load {path.suffix}", ours, theirs, goal, memory)


def compare_questions(path: Path, clock: Clock) -> None:
    vectors, peer = load_vectors(path), KeyedVectors.load_word2vec_format(str(path), binary=True)
    queries = [
        [timed(partial(ask, word), clock)[0] for ask in (vectors.neighbors, peer.most_similar)]
        for word in vectors.words[:100]
    ]
    ours, theirs = map(median, zip(*queries, strict=True))
    report("neighbor query", ours, theirs, 1)

    ours, score = timed(lambda: score_analogies(vectors, read_questions(GOOGLE), TOP), clock)
    theirs, (_, sections) = timed(partial(peer.evaluate_word_analogies, GOOGLE, TOP), clock)
    right, wrong = len(sections[-1]["correct"]), len(sections[-1]["incorrect"])
    figures = f"right/asked {score.right}/{score.asked} (gensim {right}/{right + wrong})"
    report("Google analogies", ours, theirs, 5, figures)


def write_mappable(binary: Path) -> list[Path]:
    """The same vectors as `.npy` and, with an output table beside them, as `.w2v`."""
    vectors, npy, w2v = load_vectors(binary), binary.with_suffix(".npy"), binary.with_suffix(".w2v")
    np.save(npy, vectors.matrix)
    binary.with_name("vocab.txt").write_text("\n".join(vectors), "utf-8")
    small = train(["a b"], dim=vectors.dim, epochs=1)
    vocabulary = Vocabulary(vectors.words, np.full(len(vectors), 10))
    tables = {"input": vectors.matrix, "output": vectors.matrix}
    replace(small, vocabulary=vocabulary, tables=tables).save(w2v)
    return [binary, npy, w2v]


def first_query(path: Path, clock: Clock) -> float:
    """Seconds from the call that maps a file to its first answer."""
    return timed(lambda: load_vectors(path, mmap=True).neighbors("king"), clock)[0]


def report_mapping(paths: list[Path], clock: Clock) -> None:
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        for path in paths:
            seconds = pool.submit(first_query, path, clock).result()
            verdict = "met" if seconds < 1 else "MISSED"
            print(f"{'map ' + path.suffix:<16}{seconds:>9.4f} s to the first answer; 1 s {verdict}")


def compare_embedding(job: str, vectors: Vectors, tokens: list[list[str]], clock: Clock) -> None:
    """gensim gets each text as tokens, and we as a string with a capital and a stop."""
    texts, peer = [" ".join(text).capitalize() + "." for text in tokens], vectors.to_gensim()
    ours, _ = timed(lambda: vectors.embed(texts), clock)
    theirs, _ = timed(lambda: np.array([peer.get_mean_vector(text) for text in tokens]), clock)
    distinct = len({word for text in tokens for word in text})
    report(job, ours, theirs, 5, f"{len(texts):,} texts, {distinct:,} distinct words, {vectors}")


def compare_embeddings(path: Path, n_texts: int, clock: Clock) -> None:
    """Texts of 5 to 20 words: cut from real speeches, and drawn from the file by Zipf's law."""
    random = np.random.default_rng(0)
    ends = random.integers(5, 21, n_texts).cumsum()

    def cut(words: tuple[str, ...], ids: np.ndarray) -> list[list[str]]:
        return [[words[at] for at in text] for text in np.split(ids, ends)[:-1]]

    speeches = load_built_in("sotu")
    real = cut(speeches.words, np.resize(speeches.ids, ends[-1]))
    compare_embedding("embed speeches", load_vectors(REFERENCE_PATH), real, clock)
    vectors = load_vectors(path)
    zipf = 1 / np.arange(1, len(vectors) + 1)
    drawn = cut(vectors.words, random.choice(len(vectors), ends[-1], p=zipf / zipf.sum()))
    compare_embedding("embed random", vectors, drawn, clock)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=400_000)
    parser.add_argument("--dim", type=int, default=100)
    parser.add_argument("--texts", type=int, default=100_000)
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    given = parser.parse_args()
    clock = time.process_time if given.cpu_time else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        text, binary = write_files(Path(folder), given.words, given.dim)
        print(f"{given.words:,} x {given.dim}\n{'':<16}{'ours':>11}{'gensim':>11}   ratio  goal")
        compare_loading(text, 3, 4 * given.words * given.dim, clock)
        compare_loading(binary, 1, 4 * given.words * given.dim, clock)
        compare_questions(binary, clock)
        compare_embeddings(binary, given.texts, clock)
        report_mapping(write_mappable(binary), clock)


if __name__ == "__main__":
    main()
