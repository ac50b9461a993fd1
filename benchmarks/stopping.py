"""How long can Stop go unheard, and how long does a run then take to end?

    python -m benchmarks.stopping FILE

Each model trains one epoch, and the longest wait between two reports of progress is kept. It then
trains again, and is stopped a tenth of the way in.
"""

import argparse
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

import w2v_core as w2v
from benchmarks.training import RACES
from w2v_core.settings import Settings


def moments(corpus: w2v.Corpus, settings: Settings, stop_at: float) -> list[tuple[float, float]]:
    """(time, fraction done) at the start, at each report, and at the end."""
    seen = [(time.perf_counter(), 0.0)]

    def note(progress: w2v.Progress) -> None:
        seen.append((time.perf_counter(), progress.fraction))
        if progress.fraction >= stop_at:
            raise w2v.Stop

    with suppress(w2v.Stop):
        w2v.train(corpus, settings, note)
    return [*seen, (time.perf_counter(), 1.0)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", type=Path)
    corpus = w2v.read_corpus(parser.parse_args().file, tokens="spaces")
    runs = {
        name: replace(each, epochs=1) for name, each in (RACES | {"glove": w2v.GloVe()}).items()
    }
    for name, settings in (runs | {"svd": w2v.SVD()}).items():
        times, fractions = np.transpose(moments(corpus, settings, stop_at=2))
        gaps, (*_, (asked, _), (ended, _)) = np.diff(times), moments(corpus, settings, stop_at=0.1)
        print(
            f"{name:24}unheard for {gaps.max():.2f} s (from {fractions[gaps.argmax()]:.0%} done), "
            f"ends in {ended - asked:.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
