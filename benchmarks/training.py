"""Train each model beside gensim, on the same file with the same settings, from file to vectors.

    python -m benchmarks.training FILE [--only skipgram cbow …]

FILE has a sentence or paragraph a line, and tokens separated by spaces. Each line printed gives the
time, the peak memory, the Google analogies over the top 30,000 words, and WordSim-353.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import w2v_core as w2v
from benchmarks.contest import gensim, ours, report, run

RACES = {
    "skipgram": w2v.SkipGram(),
    "cbow": w2v.CBOW(),
    "skipgram-hierarchical": w2v.SkipGram(loss="hierarchical"),
    "cbow-hierarchical": w2v.CBOW(loss="hierarchical"),
    "fasttext": w2v.FastText(),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", nargs="+", choices=RACES, default=RACES)
    given = parser.parse_args()
    for name in given.only:
        settings = RACES[name]
        peer = run(gensim, given.file, settings)
        report(f"{name}, gensim", peer)
        report(name, run(ours, given.file, settings), peer)
        report(f"{name}, 8 workers", run(ours, given.file, replace(settings, workers=8)), peer)
        if name != "fasttext":
            unordered = replace(settings, asynchronous=True)
            report(f"{name}, asynchronous", run(ours, given.file, unordered), peer)
        if name == "skipgram":  # gensim has neither, so its skip-gram is their yardstick
            for counting in (w2v.GloVe(), w2v.SVD()):
                report(counting.name, run(ours, given.file, counting), peer)


if __name__ == "__main__":
    main()
