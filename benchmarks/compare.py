"""Does Compare find what was planted in a text, and nothing else? On random halves of sotu.

python -m benchmarks.compare [--seeds 1] [--model skipgram]
"""

import argparse
import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_core.analysis.change.sides import Sides
from w2v_core.text import runs

SWAPPED = ("army", "money")
THINNED = slice(100, 500, 10)  # by rank
THINNED_TO = 40  # uses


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
    counts = runs.count(ids, len(spellings))
    return replace(sides, corpus=replace(corpus, words=spellings, counts=counts, ids=ids))


def _uses(sides: Sides, word: str) -> np.ndarray:
    corpus = sides.corpus
    places = np.flatnonzero(corpus.ids == corpus.index[word])
    documents = corpus.sentence_starts[corpus.document_starts].searchsorted(places, "right") - 1
    return places[np.isin(documents, sides.documents[1])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--model", default="skipgram")
    given = parser.parse_args()
    corpus, missed = load_built_in("sotu"), False
    rare = corpus.words[THINNED]
    for seed in range(given.seeds):
        plain, settings = halves(corpus, seed), w2v.recommended(corpus, given.model, seed=seed)
        trials = {
            "Random halves": plain,
            f"{' and '.join(SWAPPED)} swapped": swapped(plain, *SWAPPED),
            f"{len(rare)} words made rare": thinned(plain, rare, THINNED_TO),
        }
        for number, (title, sides) in enumerate(trials.items()):
            start = time.perf_counter()
            found = w2v.compare(sides, settings=settings)
            top = ", ".join(f"{move.word} {move.score:.1f}" for move in found.moves[:5])
            print(
                f"Seed {seed}. {title}: {len(found.changed)} of {found.tested:,} changed, bar "
                f"{found.bar:.1f}, {time.perf_counter() - start:.0f} s. Highest: {top}",
                flush=True,
            )
            planted = set(SWAPPED if number == 1 else ())
            missed |= len(found.changed) > 0.01 * found.tested
            missed |= not planted <= {move.word for move in found.changed[:5]}
    found = w2v.compare(corpus, "year<1900", w2v.recommended(corpus, given.model))
    top = ", ".join(move.word for move in found.changed[:15])
    print(f"Before and after 1900: {len(found.changed)} of {found.tested:,} changed. First: {top}")
    if missed:
        raise SystemExit("Missed: more than 1% changed, or a swapped word is not in the top five.")


if __name__ == "__main__":
    main()
