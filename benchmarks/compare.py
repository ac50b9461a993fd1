"""Does Compare find what was planted in a text, and nothing else? On random parts of sotu.

python -m benchmarks.compare [--seeds 1] [--model skipgram] [--copies]
"""

import argparse
import time
import tracemalloc
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_core.compare.sides import Sides, split, without_copies
from w2v_core.io.documents.read import read_documents
from w2v_core.text import ragged
from w2v_core.text.copies import distinct

SWAPPED = ("army", "money")
THINNED = slice(100, 500, 10)  # by rank
THINNED_TO = 40  # uses
PARAGRAPHS, SENTENCES, TIMES = 1500, 4, 5
SWAPPED_IN_PARAGRAPHS = ("states", "be")  # so little text tests only common words

Trials = dict[str, tuple[Sides, Sequence[str]]]  # by title, each with its planted words


def halves(corpus: w2v.Corpus, seed: int) -> Sides:
    order = np.random.default_rng(seed).permutation(corpus.n_documents)
    return Sides(corpus, ("one half", "the other"), tuple(map(np.sort, np.array_split(order, 2))))


def swapped(sides: Sides, a: str, b: str) -> Sides:
    """Two words trade places on the second side: a change of use with a known answer."""
    corpus, ids = sides.corpus, sides.corpus.ids.copy()
    ids[_uses(sides, a)], ids[_uses(sides, b)] = corpus.index[b], corpus.index[a]
    return replace(sides, corpus=replace(corpus, ids=ids))


def thinned(sides: Sides, words: Sequence[str], uses: int) -> Sides:
    """On the second side most uses of the words get another spelling: rarer, not changed."""
    corpus, ids, random = sides.corpus, sides.corpus.ids.copy(), np.random.default_rng(0)
    for number, word in enumerate(words, len(corpus.words)):
        ids[random.permutation(_uses(sides, word))[uses:]] = number
    spellings = (*corpus.words, *(f"{word}2" for word in words))
    counts = ragged.count(ids, len(spellings))
    return replace(sides, corpus=replace(corpus, words=spellings, counts=counts, ids=ids))


def reprinted(
    corpus: w2v.Corpus, seed: int, n: int = PARAGRAPHS, *, apart: bool = False, edited: bool = False
) -> Sides:
    """Paragraphs on random sides, each several times.

    Copies that are `apart` each draw a side. An `edited` one has a prefix and a changed word.
    """
    random, texts = np.random.default_rng(seed), []
    for first in random.choice(corpus.n_sentences // SENTENCES, n, replace=False) * SENTENCES:
        words = " ".join(map(corpus.sentence, range(first, first + SENTENCES))).split()
        for _ in range(TIMES):
            copy = list(words)
            if edited:
                copy[random.integers(len(copy))] = corpus.words[random.integers(len(corpus.words))]
                copy.insert(0, f"RT @user{random.integers(1000)}:")
            texts.append(" ".join(copy))
    side = random.integers(2, size=n * TIMES) if apart else random.integers(2, size=n).repeat(TIMES)
    return split(read_documents(texts, corpus.reading, columns={"side": side.tolist()}), "side=0")


def _uses(sides: Sides, word: str) -> np.ndarray:
    corpus = sides.corpus
    places = np.flatnonzero(corpus.ids == corpus.index[word])
    documents = corpus.sentence_starts[corpus.document_starts].searchsorted(places, "right") - 1
    return places[np.isin(documents, sides.documents[1])]


def _on_halves(corpus: w2v.Corpus, seed: int) -> Trials:
    plain, rare = halves(corpus, seed), corpus.words[THINNED]
    return {
        "Random halves": (plain, ()),
        f"{' and '.join(SWAPPED)} swapped": (swapped(plain, *SWAPPED), SWAPPED),
        f"{len(rare)} words made rare": (thinned(plain, rare, THINNED_TO), ()),
    }


def _on_copies(corpus: w2v.Corpus, seed: int) -> Trials:
    trials: Trials = {}
    for title, how in {
        "Copies on one side": {},
        "Copies on both sides": {"apart": True},
        "Near-copies on one side": {"edited": True},
        "Near-copies on both sides": {"apart": True, "edited": True},
    }.items():
        sides, pair = reprinted(corpus, seed, **how), SWAPPED_IN_PARAGRAPHS
        trials[title] = sides, ()
        trials[f"{title}, {' and '.join(pair)} swapped"] = swapped(sides, *pair), pair
    return trials


def _time_the_search(corpus: w2v.Corpus) -> None:
    """Time and memory should grow as the text does, however many copies it has."""
    everything = np.arange(corpus.n_documents)
    for text in map(corpus.select, (everything[::2], everything, np.tile(everything, 4))):
        start = time.process_time()
        _, copies = distinct(text)
        seconds = time.process_time() - start
        tracemalloc.start()
        distinct(text)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"{text.n_tokens:,} words: {seconds:.2f} s, {peak / 1e6:.0f} MB. {copies.note}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--model", default="skipgram")
    parser.add_argument("--copies", action="store_true", help="try reprinted paragraphs instead")
    given = parser.parse_args()
    corpus, missed = load_built_in("sotu"), False
    trials, tolerated = (_on_copies, 0) if given.copies else (_on_halves, 0.01)
    for seed in range(given.seeds):
        for title, (sides, planted) in trials(corpus, seed).items():
            start = time.perf_counter()
            sides = without_copies(sides)
            settings = w2v.recommended(sides.corpus, given.model, seed=seed)
            found = w2v.compare(sides, settings=settings)
            top = ", ".join(f"{move.word} {move.score:.1f}" for move in found.moves[:5])
            print(
                f"Seed {seed}. {title}: {len(found.changed)} of {found.tested:,} changed, bar "
                f"{found.bar:.1f}, {time.perf_counter() - start:.0f} s. Highest: {top}. "
                f"{found.copies.note}",
                flush=True,
            )
            missed |= len(found.changed) > (0.01 if planted else tolerated) * found.tested
            missed |= not set(planted) <= {move.word for move in found.changed[:5]}
    if given.copies:
        _time_the_search(corpus)
    else:
        found = w2v.compare(corpus, "year<1900", w2v.recommended(corpus, given.model))
        top = ", ".join(move.word for move in found.changed[:15])
        print(f"Split at 1900: {len(found.changed)} of {found.tested:,} changed. First: {top}")
    if missed:
        raise SystemExit(
            "Missed: noise was called change, or a swapped word is not in the top five."
        )


if __name__ == "__main__":
    main()
