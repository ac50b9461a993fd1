"""Record the toy's hundred seeds, which Analogies shows at once under *Was it luck?*.

    python -m scripts.record_seeds

Run it when tests/app/views/analogies/test_seeds.py fails, and commit w2v_app/data/recorded/.
"""

from w2v_app.sources import recordings
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.analogies.seeds import SEEDS, train_seeds


def main() -> None:
    toy = load_built_in("toy")
    settings = settings_for(toy, seed=0)
    runs, request = train_seeds(toy, settings, SEEDS), recordings.seeds(toy, settings, SEEDS)
    recordings.save(vars(runs), request, toy, recordings.FOLDER / "toy-seeds.npz")


if __name__ == "__main__":
    main()
