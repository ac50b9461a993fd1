"""Do the recommended settings make better vectors of little text than one plain rule does?

    python -m benchmarks.little_text FILE [--model cbow] [--sizes 100000 300000] [--samples 3]

FILE is a large text in lower case, a paragraph a line, such as Wikipedia's. A sample is a run of
its lines, or of the sentences of `sotu` if that is given for FILE. Both sides are scored on the
pairs that both know. "Rare" is the share of common words' ten neighbors that were seen under ten
times: with `rare=True`, and then by default.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import w2v_core as w2v
from benchmarks.contest import gensim_file
from w2v_app.sources.corpora import load_built_in
from w2v_core.evaluate.scoring import score_pairs
from w2v_core.io.questions.read import read_pairs
from w2v_core.models.train import MODELS
from w2v_core.settings import Settings

# The peer: word2vec's usual window and subsampling, with dimensions and epochs by size.
PLAIN: tuple[tuple[int, dict[str, Any]], ...] = (
    (100_000, {"min_count": 2, "dim": 30, "epochs": 40, "subsample": 1e-3}),
    (1_000_000, {"min_count": 3, "dim": 50, "epochs": 20, "subsample": 1e-3}),
)
TEST_SETS = ("wordsim353.tsv", "simlex999.txt")
COMMON = 500  # words whose neighbors are counted
ROW = (
    "{:>18}  WordSim {:.3f} {:.3f}  SimLex {:.3f} {:.3f}  seconds {:.1f} {:.1f}  rare {:.0%} {:.0%}"
)


def plain_settings(corpus: w2v.Corpus, model: str) -> Settings:
    kind, row = MODELS[model], next(row for most, row in PLAIN if corpus.n_tokens <= most)
    if model in ("glove", "svd"):
        row = row | kind.suited_to(corpus, row)
    return kind(**{name: row[name] for name in row if name in kind.options()})


def samples(text: w2v.Corpus, size: int, n: int, skip: int, seed: int) -> Iterator[w2v.Corpus]:
    """Runs of whole sentences, of at most `size` tokens: one from each n-th of the text."""
    edges = np.linspace(skip, text.n_tokens - size, n + 1)
    for start in np.random.default_rng([seed, size]).uniform(edges[:-1], edges[1:]):
        first = text.sentence_starts.searchsorted(start)
        last = text.sentence_starts.searchsorted(text.sentence_starts[first] + size, "right") - 1
        yield text.select_sentences(np.arange(first, last))


def rare_share(vectors: w2v.Vectors, rare: bool) -> float:
    near = (vectors.neighbors(word, rare=rare) for word in vectors.words[:COMMON])
    return float(np.mean([(vectors.count(word) or 0) < 10 for each in near for word, _ in each]))


def trial(corpus: w2v.Corpus, model: str, seed: int) -> list[float]:
    """The numbers of a `ROW`."""
    both, seconds, scores = [], [], []
    for settings in (plain_settings(corpus, model), w2v.recommended(corpus, model)):
        started = time.process_time()
        both.append(w2v.train(corpus, replace(settings, seed=seed, workers=1)).vectors)
        seconds.append(time.process_time() - started)
    for name in TEST_SETS:
        pairs = read_pairs(gensim_file(name))
        known = [pair for pair in pairs if all(word in v for v in both for word in pair[:2])]
        scores += [score_pairs(vectors, known, None).spearman or 0 for vectors in both]
    return [*scores, *seconds, rare_share(both[1], True), rare_share(both[1], False)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file")
    parser.add_argument("--model", default="skipgram", choices=MODELS)
    parser.add_argument("--sizes", nargs="+", type=int, default=[100_000, 300_000, 1_000_000])
    parser.add_argument("--samples", type=int, default=3, help="of each size")
    parser.add_argument("--skip", type=int, default=0, help="tokens at the start not to sample")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    is_sotu = given.file == "sotu"
    text = load_built_in("sotu") if is_sotu else w2v.read_corpus(given.file, tokens="spaces")
    means = []
    for size in given.sizes:
        rows = []
        for at, corpus in enumerate(samples(text, size, given.samples, given.skip, given.seed)):
            rows.append(trial(corpus, given.model, given.seed + at))
            print(ROW.format(f"{corpus.n_tokens:,} tokens", *rows[-1]), flush=True)
        means.append(np.mean(rows, axis=0))
        print(ROW.format(f"Mean at {size:,}", *means[-1]), flush=True)
    print(ROW.format("Mean of the sizes", *np.mean(means, axis=0)))


if __name__ == "__main__":
    main()
