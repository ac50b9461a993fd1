"""Stability against gensim, and how soon Explore redraws on a large vocabulary.

    python -m benchmarks.explore [--only stability redraw] [--corpus sotu] [--words 400000]

Ten stability runs should take less time than three gensim runs with the same settings. A search or
a click should redraw in under a second.
"""

import argparse
import logging
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from streamlit.testing.v1 import AppTest

import w2v_core as w2v
from benchmarks import contest
from w2v_app import preload
from w2v_app.session.link import PAGES
from w2v_app.sources.corpora import BUILT_IN, load_built_in

ROOT = Path(__file__).parents[1]
RUNS, PEER_RUNS = 10, 3
TRIES = 5
LINKS = {
    "Neighbors": {},
    "Map, neighborhood": {"view": "map"},
    "Map, neighborhood by t-SNE": {"view": "map", "by": "tsne"},
    "Map, common words": {"view": "map", "of": "common"},
    "Axes": {"view": "axes"},
    "Length": {"view": "length"},
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parts = ("stability", "redraw")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--corpus", choices=BUILT_IN, default="sotu")
    parser.add_argument("--words", type=int, default=400_000)
    parser.add_argument("--dim", type=int, default=300)
    parser.add_argument(
        "--cpu", action="store_true", help="redraws in CPU time, for a busy machine"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if "stability" in given.only:
            race(load_built_in(given.corpus), Path(folder, "corpus.txt"))
        if "redraw" in given.only:
            clock = time.process_time if given.cpu else time.perf_counter
            redraw(given.words, given.dim, Path(folder, "vectors.bin"), clock)


def race(corpus: w2v.Corpus, path: Path) -> None:
    """gensim gets the same tokens ready in a file. Our time includes drawing each resample."""
    contest.write_sentences(path, map(corpus.sentence_tokens, range(corpus.n_sentences)))
    settings = w2v.recommended(corpus)
    peer = sum(contest.run(contest.gensim, path, settings).seconds for _ in range(PEER_RUNS))

    started = time.perf_counter()
    model = w2v.train(corpus, settings)
    trained = time.perf_counter()
    w2v.stability(corpus, corpus.words[len(model.vectors) // 20], runs=RUNS, model=model)
    ended = time.perf_counter()
    print(f"{corpus!r}, {settings.epochs} epochs, {settings.dim} dimensions")
    print(f"{f'{PEER_RUNS} gensim runs':44}{peer:6.1f} s")
    for label, seconds in {
        f"{RUNS} stability runs": ended - trained,
        "the same, and the model of the whole text": ended - started,
    }.items():
        print(f"{label:44}{seconds:6.1f} s  {seconds / peer:.2f} of gensim's time", flush=True)


def redraw(size: int, dim: int, path: Path, clock: Callable[[], float]) -> None:
    """Each time is a whole run of the page's script, for a word that was not asked about before."""
    random = np.random.default_rng(0)
    letters = random.choice(list("eeetttaaooiinnsshrdlcumwfgypbvk"), (2 * size, 12))
    spelled = (
        "".join(row[:n]) for row, n in zip(letters, random.integers(4, 13, 2 * size), strict=True)
    )
    words = list(dict.fromkeys(spelled))[:size]
    w2v.save_vectors(w2v.Vectors(words, random.standard_normal((size, dim), "f4")), path)
    os.environ[preload.VECTORS_VARIABLE] = str(path)
    logging.disable(logging.WARNING)
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=600)
    app.switch_page(PAGES["explore"].script)

    def timed() -> float:
        started = clock()
        while app.run().get("progress"):  # work that outlasted the page's patience counts too
            time.sleep(0.05)
        if app.exception or not app.get("plotly_chart"):
            said = [each.value for each in (*app.exception, *app.error, *app.warning)]
            raise RuntimeError(f"The page drew no chart at {app.query_params}: {said}")
        return 1000 * (clock() - started)

    def click(word: str) -> None:
        app.query_params["word"] = word  # all that a click's callback does

    def search(word: str) -> None:
        app.text_input("search").set_value(word)

    actions = {"search": search, "misspelled search": lambda w: search(f"{w}q"), "click": click}
    print(f"\n{size:,} words × {dim}: milliseconds, as median (slowest) of {TRIES}\n")
    print(f"| View | {' | '.join(actions)} |\n|---|--:|--:|--:|")
    for title, link in LINKS.items():
        app.query_params = dict(link)
        timed()  # opens the file, and imports what the view needs
        cells = []
        for act in actions.values():
            times = []
            for row in random.integers(size, size=TRIES):
                act(words[row])
                times.append(timed())
            cells.append(f"{statistics.median(times):.0f} ({max(times):.0f})")
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
