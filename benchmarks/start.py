"""Does a start help on little text? Train on slices of `sotu` from `reference` and from nothing.

    python -m benchmarks.start [--slices 3] [--epochs 2 5 10] [--rates 0.01 0.025] [--lengths 3]

Each line gives means over the slices, of 100,000 words each. WordSim-353 and SimLex-999 are scored
on the pairs that both the slice and the start have. "Held out" is how well cosines tell the word
pairs that stand together in the 100,000 words before from shuffled pairs, as an AUC: it
shows what was learned of this kind of text. "Moved" is the median 1 − cosine with the start.
"""

import argparse
from itertools import product

import numpy as np

import w2v_core as w2v
from benchmarks.contest import gensim_file
from benchmarks.held_out import held_out_score, slice_of
from w2v_app import named_corpus, named_vectors
from w2v_core.models import start as warm


def scores(vectors: w2v.Vectors, words: list[str], held_out: w2v.Corpus) -> list[float]:
    shared = vectors.subset(words)
    tests = (w2v.read_pairs(gensim_file(name)) for name in ("wordsim353.tsv", "simlex999.txt"))
    rated = [w2v.score_pairs(shared, pairs, None).spearman or 0 for pairs in tests]
    return [*rated, held_out_score(shared, held_out)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--slices", type=int, default=3)
    parser.add_argument("--epochs", type=int, nargs="+", default=[warm.EPOCHS])
    parser.add_argument("--rates", type=float, nargs="+", default=[warm.LEARNING_RATE])
    parser.add_argument("--lengths", type=float, nargs="+", default=[warm.LENGTH])
    given = parser.parse_args()
    whole, start = named_corpus("sotu"), named_vectors("reference")
    lines: dict[str, list[list[float]]] = {}
    for number in range(given.slices):
        text, held_out = slice_of(whole, 2 * number), slice_of(whole, 2 * number + 1)
        alone = w2v.train(text, workers=1).vectors
        words = [word for word in alone.words if word in start.index]
        lines.setdefault("from nothing", []).append(scores(alone, words, held_out))
        lines.setdefault("the start itself", []).append(scores(start, words, held_out))
        for warm.LENGTH, epochs, rate in product(given.lengths, given.epochs, given.rates):
            settings = w2v.recommended(text, start_from=start, epochs=epochs, learning_rate=rate)
            model = w2v.train(text, settings, workers=1, start_from=start)
            moved = float(np.median(list(model.moved.values())))
            line = [*scores(model.vectors, words, held_out), moved, model.history.seconds]
            lines.setdefault(f"length {warm.LENGTH:g}, {epochs} × {rate:g}", []).append(line)
    print(f"{'':24} WordSim  SimLex Held out   Moved Seconds")
    for name, rows in lines.items():
        print(f"{name:24}", *(f"{value:7.3f}" for value in np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
