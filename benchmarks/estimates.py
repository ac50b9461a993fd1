"""Do the estimates of training's time and memory hold over the whole range of every setting?

    python -m benchmarks.estimates [--runs 600] [--seed 0] [--memory] [--fit]

Each run draws a corpus, a model and all its settings at random, often at the end of their range.
The app starts a run unasked if its estimate is short, so what counts most is the longest of those.
`--fit` prints the rates that fit the runs best, for w2v_core/models/cost.py. Check new rates
with another seed.
"""

import argparse
import math
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import least_squares

import w2v_core as w2v
from w2v_app.jobs.task import QUICK_SECONDS, SMALL_BYTES
from w2v_app.sources.corpora import load_built_in
from w2v_core.errors import InputError, Stop
from w2v_core.models import cost
from w2v_core.models.cost import SECONDS_PER, Workload, training_work
from w2v_core.models.train import MODELS
from w2v_core.options import Option
from w2v_core.settings import Settings

SHORTEST, LONGEST = 0.05, 4.0  # estimated seconds; other runs are far from the line, and not made
GIVEN_UP = 20  # seconds
MARGIN = 1.15  # by which fitted rates are raised, so that estimates err on the high side
INERTIA = 0.3


class Run(NamedTuple):
    corpus: w2v.Corpus
    settings: Settings
    estimated: float
    measured: float

    def __str__(self) -> str:
        usual = vars(type(self.settings)())
        changed = {name: v for name, v in vars(self.settings).items() if v != usual[name]}
        return (
            f"{self.measured:.3g} against {self.estimated:.3g}: {self.settings.name} on "
            f"{self.corpus.n_tokens:,} tokens of {self.corpus.name}, {changed}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--memory", action="store_true", help="measure MB in place of seconds")
    parser.add_argument("--fit", action="store_true")
    given = parser.parse_args()
    measure = megabytes if given.memory else seconds
    runs: list[Run] = []
    for corpus, settings in cases(np.random.default_rng(given.seed)):
        with suppress(InputError):  # diverged, or nothing was left to learn from
            runs.append(measure(corpus, settings))
        if len(runs) == given.runs:
            break
    report(runs, SMALL_BYTES / 1e6 if given.memory else QUICK_SECONDS)
    if given.fit:
        print("\n".join(f'    "{kind}": {rate:.2g},' for kind, rate in fit(runs).items()))


def corpora(random: np.random.Generator) -> list[w2v.Corpus]:
    """The built-in ones, parts of the largest, and random words, which never repeat a pair."""
    sotu = load_built_in("sotu")
    parts = [sotu.select_sentences(np.arange(n)) for n in (20, 200, 2_000, 12_000)]
    noise = "\n".join(
        " ".join(f"w{n}" for n in row) for row in random.integers(0, 5000, (500, 200))
    )
    flat = w2v.read_corpus([line.split() for line in noise.splitlines()])
    return [load_built_in("toy"), load_built_in("village"), *parts, sotu, flat]


def cases(random: np.random.Generator) -> Iterator[tuple[w2v.Corpus, Settings]]:
    texts, kinds = corpora(random), list(MODELS.values())
    while True:
        kind = kinds[random.integers(len(kinds))]
        while True:
            corpus = texts[random.integers(len(texts))]
            with suppress(InputError):
                settings = w2v.recommended(corpus, kind.name, **some_of(kind.options(), random))
                if SHORTEST <= cost.training(corpus, settings)["seconds"] <= LONGEST:
                    break
        yield corpus, settings


def some_of(options: dict[str, Option], random: np.random.Generator) -> dict[str, Any]:
    """Random values for about half of the settings."""
    free = [name for name, each in options.items() if not isinstance(each.default, tuple)]
    return {name: draw(options[name], random) for name in free if random.random() < 0.5}


def draw(option: Option, random: np.random.Generator) -> Any:
    """One time in three an end of the range, and otherwise evenly on a logarithmic scale."""
    kind = type(option.default)
    if option.low is None or option.high is None:
        return kind(random.choice(option.choices or (False, True)))
    if random.random() < 1 / 3:
        return kind(random.choice([option.low, option.high]))
    low = option.low or (0.5 if kind is int else option.default / 1000 or 1e-3)
    return kind(math.exp(random.uniform(math.log(low), math.log(option.high))))


def seconds(corpus: w2v.Corpus, settings: Settings) -> Run:
    start = time.perf_counter()

    def give_up(_: object) -> None:
        if time.perf_counter() - start > GIVEN_UP:
            raise Stop

    w2v.train(corpus, settings, give_up)
    taken = time.perf_counter() - start
    return Run(corpus, settings, cost.training(corpus, settings)["seconds"], taken)


def megabytes(corpus: w2v.Corpus, settings: Settings) -> Run:
    tracemalloc.start()
    try:
        w2v.train(corpus, settings)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    return Run(corpus, settings, cost.training(corpus, settings)["memory"] / 1e6, peak / 1e6)


def report(runs: list[Run], line: float) -> None:
    print(f"| Model | Runs | Measured ÷ estimated: 5%, median, 95%, most | Most, of ≤ {line:g} |")
    print("|---|--:|---|--:|")
    for name, kind in MODELS.items():
        own = [run for run in runs if type(run.settings) is kind]
        ratios = np.quantile([run.measured / run.estimated for run in own], [0.05, 0.5, 0.95, 1])
        most = max((run.measured for run in own if run.estimated <= line), default=0)
        print(f"| {name} | {len(own)} | {', '.join(f'{r:.2f}' for r in ratios)} | {most:.2f} |")
    print("\nThe most underestimated:")
    for run in sorted(runs, key=lambda run: run.estimated / run.measured)[:8]:
        print(run)


def fit(runs: list[Run]) -> dict[str, float]:
    """Least squares on log(estimated ÷ measured). A rate that the runs say little about stays."""
    works = [
        training_work(corpus, Workload.of(corpus, settings, settings.subsample), settings)
        for corpus, settings, *_ in runs
    ]
    now = np.array(
        [[rate * work.get(kind, 0) for kind, rate in SECONDS_PER.items()] for work in works]
    )
    aims = np.log([MARGIN * run.measured for run in runs])

    def misfit(logs: np.ndarray) -> np.ndarray:
        return np.concatenate([np.log(now @ np.exp(logs)) - aims, INERTIA * logs])

    factors = np.exp(least_squares(misfit, np.zeros(len(SECONDS_PER))).x)
    return {kind: rate * by for (kind, rate), by in zip(SECONDS_PER.items(), factors, strict=True)}


if __name__ == "__main__":
    main()
