"""Are the associations' intervals and tests honest, on texts whose truth is known?

    python -m benchmarks.associations [--texts 60] [--documents 60]

Each text is drawn anew from one made-up language. An interval should hold the mean result of all
the texts 95 times in 100, and groups that do not differ should be said to 5 times in 100.
"""

import argparse
import random
import time

import numpy as np

import w2v_core as w2v
from w2v_core.files.streams import Upload

X, Y, A, B = ([f"{kind}{letter}" for letter in "abcdef"] for kind in ("ex", "wy", "ay", "be"))
PAIRS = list(zip(B, A, strict=True))
FILLERS = [f"f{one}{two}" for one in "abcdefgh" for two in "abcdefgh"]
SETTINGS = w2v.SVD(dim=12, min_count=1, subsample=0)


def planted(
    seed: int, documents: int = 40, leans: tuple[float, float] = (0.3, 0.3), rarer: float = 1
) -> w2v.Corpus:
    """Two topics, a and b. On each of two sides, x leans to a and y to b by so much.

    Words differ in their lean, and so do documents. The second side uses x `rarer` times less.
    """
    draw, rows = random.Random(seed), ["side,year,text"]
    for number in range(documents):
        side, sentences = number % 2, []
        habit = draw.gauss(0, 0.1)
        for _ in range(30):
            (word,) = draw.choices(X + Y, [1 / rarer**side] * 6 + [1] * 6)
            own = ((X + Y).index(word) % 6 - 2.5) / 15
            lean = (leans[side] + habit) * (1 if word in X else -1) + own
            topic = A + FILLERS[:16] if draw.random() < 0.5 + lean else B + FILLERS[16:32]
            words = [word, *draw.choices(topic, k=4), *draw.choices(FILLERS, k=3)]
            sentences.append(" ".join(draw.sample(words, len(words))).capitalize() + ".")
        year = 1800 + side * documents + number
        rows.append(f"{('early', 'late')[side]},{year},{' '.join(sentences)}")
    return w2v.read_corpus(Upload("planted.csv", "\n".join(rows).encode()), column="text")


def coverage(rows: list[tuple[float, float, float]]) -> str:
    value, low, high = np.array(rows, float).T
    held = ((low <= value.mean()) & (value.mean() <= high)).mean()
    return f"mean {value.mean():.2f}, held {held:.0%}, width {(high - low).mean():.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=60)
    parser.add_argument("--documents", type=int, default=60)
    given = parser.parse_args()
    start = time.perf_counter()
    for lean in (0.05, 0.25):
        effects, places = [], []
        for seed in range(given.texts):
            text = planted(seed, given.documents, (lean, lean))
            found = w2v.associate(text, X, Y, A, B, settings=SETTINGS)
            effects.append((found.effect, found.low, found.high))
            places.append(w2v.place_on_axis(found.evidence, X[3], PAIRS).words[0][1:4])
        print(f"Lean {lean}. d: {coverage(effects)}. A place: {coverage(places)}.", flush=True)
    cases = {"no difference": (0.1, 1), "x 4 times rarer": (0.1, 4), "a difference": (0.25, 1)}
    for name, (lean, rarer) in cases.items():
        effects, places, differs = [], [], []
        for seed in range(2 * given.texts):
            text = planted(seed, given.documents, (0.1, lean), rarer)
            found = w2v.associate(text, X, Y, A, B, settings=SETTINGS, by="side", runs=0)
            word = w2v.place_on_axis(found.evidence, X[3], PAIRS).words[0].by_group
            drift = w2v.associate(text, X, Y, A, B, settings=SETTINGS, by="year", runs=0)
            differs.append([found.by_group.differs, word.differs, drift.by_group.differs])
            effects.append(found.by_group.groups[0][1:4])
            places.append(word.groups[0][1:4])
        shares = "d {:.0%}, a place {:.0%}, a drift {:.0%}".format(*np.mean(differs, axis=0))
        print(f"By group, {name}. Said to differ: {shares}.")
        print(f"  d: {coverage(effects)}. A place: {coverage(places)}.", flush=True)
    print(f"{time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
