"""Does Compare find what was planted in sotu, and nothing else? All with default settings.

    python -m benchmarks.compare [--seeds 20] [--only TEXT] [--costs]

Each trial deals the text to two sides at random, so that only a planted change is real. It counts
the seeds in which the scan lists both swapped words, and in which it lists any other word or
keyword. Then 50 unchanged words are named, one at a time: 5% of them should have p < 0.05.
"""

import argparse
import resource
import time
import tracemalloc
from collections.abc import Callable

import numpy as np

import w2v_core as w2v
from benchmarks.planting import dealt, dealt_by, in_blocks, repeated, reprinted, swapped, thinned
from w2v_app import named_corpus
from w2v_core.compare.sides import Sides, split
from w2v_core.text.copies import distinct

NAMED = 50
RARER, RARER_USES = slice(100, 500, 10), 25  # by rank

Trial = tuple[Callable[[int], Sides], tuple[str, ...]]  # the sides for a seed; the words to swap


def trials(sotu: w2v.Corpus) -> dict[str, Trial]:
    small = in_blocks(sotu.where("year>=2002"))
    return {
        "Since 2002, in blocks": (lambda seed: dealt(small, seed), ()),
        "Since 2002, tax and war swapped": (lambda seed: dealt(small, seed), ("tax", "war")),
        "Since 2002, a fifth against the rest": (lambda seed: dealt(small, seed, 0.2), ()),
        "Since 2002, five times over": (lambda seed: repeated(dealt(small, seed)), ()),
        "Near-copies, each dealt by itself": (
            lambda seed: reprinted(sotu, seed, apart=True, edited=True),
            (),
        ),
        "All, by speech": (lambda seed: dealt(sotu, seed), ()),
        "All, by president": (lambda seed: dealt_by(sotu, "president", seed), ()),
        "All, army and fisheries swapped": (lambda seed: dealt(sotu, seed), ("army", "fisheries")),
        "All, forty words made rare": (
            lambda seed: thinned(dealt(sotu, seed), sotu.words[RARER], RARER_USES),
            (),
        ),
    }


def run(title: str, trial: Trial, seeds: int) -> None:
    deal, pair = trial
    both, alarms, p = 0, 0, []
    for seed in range(seeds):
        found = w2v.compare(swapped(deal(seed), *pair) if pair else deal(seed))
        listed = {each.word for each in found.changed}
        both += set(pair) <= listed
        if "rare" in title:  # only those words count: their respelling changes others' company
            words = [word for word in found.by_word if f"{word}2" in found.sample.corpus.index]
            listed &= set(words)
        else:
            words = [word for word in found.by_word if word not in pair]
            listed |= {each.word for each in found.keywords}
        alarms += bool(listed - set(pair))
        named = np.random.default_rng(seed).permutation(sorted(words))[:NAMED].tolist()
        p += [each.p_alone for each in found.test(*named) if each.p_alone]
    low = f"{np.mean(np.array(p) < 0.05):.1%} of {len(p):,}"
    print(f"| {title} | {found.unit} | {both if pair else ''} | {alarms} | {low} |", flush=True)


def costs(sotu: w2v.Corpus) -> None:
    for title, sides in {
        "Since 2002": dealt(in_blocks(sotu.where("year>=2002")), 0),
        "All, by speech": dealt(sotu, 0),
        "All, at 1900": split(sotu, "year<1900"),
    }.items():
        start = time.perf_counter()
        found = w2v.compare(sides)
        times = [time.perf_counter() - start]
        for word in ("welfare", "the"):
            (test,) = found.test(word)
            times.append(time.perf_counter() - start - sum(times))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
        print(title, "scan, first word, another:", *(f"{t:.2f} s" for t in times), f"{peak:.0f} MB")
    (test,) = found.test("welfare")
    print(test.verdict, test.leaning, found.verdict, [each.word for each in found.changed[:15]])

    everything = np.arange(sotu.n_documents)
    for text in map(sotu.select, (everything, np.tile(everything, 4))):
        start = time.process_time()
        _, copies = distinct(text)
        seconds = time.process_time() - start
        tracemalloc.start()
        distinct(text)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"Copies in {text.n_tokens:,} words: {seconds:.2f} s, {peak:.0f} MB. {copies.note}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--only", default="", help="the trials with this in their title")
    parser.add_argument("--costs", action="store_true", help="measure time and memory instead")
    given = parser.parse_args()
    if given.costs:
        return costs(named_corpus("sotu"))
    print(f"| Of {given.seeds} seeds | Unit | Both found | Any other listed | Named, p < 0.05 |")
    for title, trial in trials(named_corpus("sotu")).items():
        if given.only in title:
            run(title, trial, given.seeds)


if __name__ == "__main__":
    main()
