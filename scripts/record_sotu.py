"""Record the slow results that the app shows at once on the State of the Union addresses.

    python -m scripts.record_sotu [NAME…]

Run it when tests/app/sources/test_recordings.py fails, and commit w2v_app/data/recorded/.
All four take about four minutes of one core.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

import w2v_core as w2v
from w2v_app.sources import recordings
from w2v_app.sources.corpora import app_settings, load_built_in
from w2v_app.widgets.default_words import EXAMPLES, content_first
from w2v_core.compare import sides
from w2v_core.compare.change import MODEL
from w2v_core.evaluate.stability import RUNS, Stability, stabilities

CHECKED = 500  # of the commonest content words, whose stability is recorded
PERIODS = 4


def plans(corpus: w2v.Corpus) -> dict[str, tuple[str, Callable[[], object]]]:
    """Name → what the app asks for while nothing is changed, and how to make that."""
    settings, counting, control = app_settings(corpus), app_settings(corpus, MODEL), w2v.Control()

    def training() -> w2v.Model:
        return replace(w2v.train(corpus, settings), about={"recorded": recordings.REMARK})

    def stability() -> dict[str, Stability]:
        """Of the neighbors as the recorded model has them."""
        request = recordings.training(corpus, settings)
        model = recordings.load(recordings.available()[request], corpus)
        words = [*EXAMPLES.values(), *islice(content_first(model.vectors.words), CHECKED)]
        return {each.word: each for each in stabilities(corpus, words, model=model)}

    divisions = {
        "halves": sides.split(corpus, *sides.usual_split(corpus)),
        "periods": sides.periods(corpus, "year", PERIODS),
    }
    return {
        "training": (recordings.training(corpus, settings), training),
        "stability": (recordings.stability(corpus, settings, RUNS.default), stability),
    } | {
        name: (
            recordings.comparison(divided, counting, control),
            partial(w2v.compare, divided, None, counting, control),
        )
        for name, divided in divisions.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="training, stability, halves, periods; or all")
    names, corpus = parser.parse_args().names, load_built_in("sotu")
    planned = plans(corpus)
    if unknown := set(names) - set(planned):
        parser.error(f"There is no recording {unknown.pop()}. Choose from {', '.join(planned)}.")
    recordings.FOLDER.mkdir(exist_ok=True)
    for name, (request, make) in planned.items():
        if name in names or not names:
            path = recordings.FOLDER / f"sotu-{name}.npz"
            recordings.save(make(), request, corpus, path)
            recordings.available.cache_clear()
            print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
