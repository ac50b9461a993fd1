"""Train each model beside gensim, on the same file with the same settings, from file to vectors.

    python -m benchmarks.training FILE [--only skipgram cbow …] [--runs 3] [--also workers …]

FILE has a sentence or paragraph a line, and tokens separated by spaces. Each line printed gives the
time, the peak memory, the Google analogies over the top 30,000 words, and WordSim-353.
With `--runs`, gensim and we go in turn, each time with a new seed, and the medians follow.
`--also` adds one run of each variant: with eight workers, asynchronous, or GloVe and PPMI-SVD.
"""

import argparse
from dataclasses import astuple, replace
from pathlib import Path
from statistics import median

import w2v_core as w2v
from benchmarks.contest import Result, gensim, ours, report, run

RACES = {
    "skipgram": w2v.SkipGram(),
    "cbow": w2v.CBOW(),
    "skipgram-hierarchical": w2v.SkipGram(loss="hierarchical"),
    "cbow-hierarchical": w2v.CBOW(loss="hierarchical"),
    "fasttext": w2v.FastText(),
}
VARIANTS = {
    "workers": lambda settings: [replace(settings, workers=8)],
    "asynchronous": lambda settings: [replace(settings, asynchronous=True)],
    # gensim has neither, so its skip-gram is their yardstick.
    "counting": lambda settings: [w2v.GloVe(), w2v.SVD()] * (settings == w2v.SkipGram()),
}


def median_of(results: list[Result]) -> Result:
    return Result(*map(median, zip(*map(astuple, results), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", nargs="+", choices=RACES, default=RACES)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--also", nargs="+", choices=VARIANTS, default=[])
    given = parser.parse_args()
    for name in given.only:
        peers, own = [], []
        for seed in range(given.runs):
            settings = replace(RACES[name], seed=seed)
            peers.append(run(gensim, given.file, settings))
            report(f"{name}, gensim", peers[-1])
            own.append(run(ours, given.file, settings))
            report(name, own[-1], peers[-1])
        peer = median_of(peers)
        if given.runs > 1:
            report(f"{name}, gensim, median", peer)
            report(f"{name}, median", median_of(own), peer)
        for variant in given.also:
            for settings in VARIANTS[variant](RACES[name]):
                report(f"{name}, {variant}: {settings.name}", run(ours, given.file, settings), peer)


if __name__ == "__main__":
    main()
