"""Train from a file to vectors, by us or by gensim, in a process of its own; then score them."""

import multiprocessing
import os
import resource
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import w2v_core as w2v
from w2v_core.evaluate.scoring import Question, score_analogies, score_pairs
from w2v_core.io.questions.read import read_pairs, read_questions
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings

Trainer = Callable[[Path, Any], w2v.Vectors]


@dataclass(frozen=True)
class Result:
    seconds: float
    megabytes: float  # the process's peak; neither side starts another
    analogies: float  # percent right, over the top 30,000 words
    wordsim: float | None  # Spearman's correlation on WordSim-353

    def __str__(self) -> str:
        wordsim = "    –" if self.wordsim is None else f"{self.wordsim:.3f}"
        return f"{self.seconds:6.1f} s {self.megabytes:5.0f} MB {self.analogies:5.1f}% {wordsim}"


def gensim_file(name: str) -> Path:
    """A public test set that comes with the peer, found without its slow import."""
    return Path(find_spec("gensim").origin).parent / "test" / "test_data" / name


def write_sentences(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    """A file that both sides read alike: a sentence a line, its tokens separated by spaces."""
    path.write_text("".join(" ".join(tokens) + "\n" for tokens in sentences), encoding="utf-8")


def ours(path: Path, settings: Settings) -> w2v.Vectors:
    return w2v.train(w2v.read_corpus(path, tokens="spaces"), settings).vectors


def gensim(path: Path, settings: Predictive) -> w2v.Vectors:
    """gensim at its best: `corpus_file`, and a worker a core."""
    from gensim.models import FastText, Word2Vec

    hierarchical = settings.loss == "hierarchical"
    model = (FastText if settings.name == "fasttext" else Word2Vec)(
        corpus_file=str(path),
        workers=os.cpu_count(),
        sg=settings.name != "cbow",
        hs=hierarchical,
        negative=0 if hierarchical else settings.negatives,
        ns_exponent=settings.noise_exponent,
        vector_size=settings.dim,
        window=settings.window,
        sample=settings.subsample,
        min_count=settings.min_count,
        epochs=settings.epochs,
        alpha=settings.learning_rate,
        seed=settings.seed,
    )
    return w2v.Vectors(model.wv.index_to_key, model.wv.vectors)


def run(
    trainer: Trainer, path: Path, settings: Settings, questions: Sequence[Question] = ()
) -> Result:
    """With no questions, the Google analogies and WordSim-353 are scored."""
    return in_own_process(_measure, trainer, path, settings, questions)


def in_own_process(job: Callable[..., Any], *arguments: Any) -> Any:
    """A process inherits its parent's peak memory, so the parent must do nothing large."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(job, *arguments).result()


def _measure(
    trainer: Trainer, path: Path, settings: Settings, questions: Sequence[Question]
) -> Result:
    if trainer is gensim:
        __import__("gensim.models")  # importing is not training
    started = time.perf_counter()
    vectors = trainer(path, settings)
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    wordsim = None
    if not questions:
        questions = read_questions(gensim_file("questions-words.txt"))
        wordsim = score_pairs(vectors, read_pairs(gensim_file("wordsim353.tsv")), None).spearman
    accuracy = score_analogies(vectors, questions, top=30_000).accuracy or 0
    return Result(seconds, megabytes, 100 * accuracy, wordsim)


def report(label: str, result: Result, peer: Result | None = None) -> None:
    line = f"{label:56}{result}"
    if peer:
        points = result.analogies - peer.analogies
        line += f"  {peer.seconds / result.seconds:5.2f}× the speed, {points:+.1f} points"
        if result.wordsim is not None and peer.wordsim is not None:
            line += f", {result.wordsim - peer.wordsim:+.3f}"
    print(line, flush=True)
