"""Is quality level with gensim's where summed updates are apt to overshoot?

    python -m benchmarks.robustness [--models cbow fasttext …] [--only CASE…]

Each case changes one thing from a model's defaults, on the State of the Union addresses. `village`
runs with its recommended settings, and is scored on its own known analogies.

The corners of the ranges of window and negatives run on the last 100,000 words, in lines long
enough to fill any window. So little text answers no analogies, and they are scored on the 100,000
words before: see `held_out_score`.
"""

import argparse
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import w2v_core as w2v
from benchmarks.contest import gensim, in_own_process, ours, report, run, write_sentences
from benchmarks.held_out import held_out_score, slice_of
from benchmarks.training import RACES
from w2v_app.sources.corpora import KNOWN_ANALOGIES, load_built_in
from w2v_core.evaluate.scoring import Question
from w2v_core.models.word2vec import Predictive

# Shuffled, because gensim reads in order, and so ends on the most modern speeches.
OTHER_TEXTS = ["village", "three-word-sentences", "one-line", "shuffled"]
CASES: dict[str, dict[str, Any]] = {
    "sotu": {},
    "no-subsampling": {"subsample": 0},
    "rate-0.05": {"learning_rate": 0.05},
    "no-subsampling-rate-0.05": {"subsample": 0, "learning_rate": 0.05},
    "window-2": {"window": 2},
    "window-15": {"window": 15},
    "negatives-1": {"negatives": 1},
    "negatives-20": {"negatives": 20},
    "dim-300": {"dim": 300},
    **{case: {} for case in OTHER_TEXTS},
}
CORNERS = {
    f"corner-{window}-{negatives}": {"window": window, "negatives": negatives}
    for window, negatives in [(1, 1), (1, 50), (15, 15), (30, 30), (50, 1), (50, 50)]
}


def lines_of(corpus: w2v.Corpus, length: int | None) -> Iterable[list[str]]:
    """The sentences, or the text cut into lines of so many words."""
    if length is None:
        return map(corpus.sentence_tokens, range(corpus.n_sentences))
    tokens = [corpus.words[word] for word in corpus.ids]
    return (tokens[start : start + length] for start in range(0, len(tokens), length))


def cases_for(defaults: Predictive, wanted: Iterable[str]) -> dict[str, Predictive]:
    """Each case's settings, without those that for this model repeat an earlier case."""
    found: dict[tuple[str, Predictive], str] = {}
    for case in wanted:
        changes = (CASES | CORNERS)[case]
        if defaults.loss == "hierarchical":  # the tree has no negatives
            changes = changes | {"negatives": defaults.negatives}
        text = case if case in OTHER_TEXTS else "slice" if case in CORNERS else "sotu"
        found.setdefault((text, replace(defaults, **changes)), case)
    return {case: settings for (_, settings), case in found.items()}


def race_case(label: str, case: str, settings: Predictive, path: Path) -> None:
    corpus, questions = load_built_in("village" if case == "village" else "sotu"), []
    if case == "village":
        settings = w2v.recommended(corpus, settings.name, loss=settings.loss)
        known = KNOWN_ANALOGIES["village"]
        questions = [Question(name, *words) for name in known for words in known[name]]
    length = {"three-word-sentences": 3, "one-line": corpus.n_tokens}.get(case)
    lines = list(lines_of(corpus, length))
    if case == "shuffled":
        Random(0).shuffle(lines)
    write_sentences(path, lines)
    peer = run(gensim, path, settings, questions)
    report(f"{label}, gensim", peer)
    report(label, run(ours, path, settings, questions), peer)


def race_corner(label: str, settings: Predictive, path: Path) -> None:
    sotu = load_built_in("sotu")
    write_sentences(path, lines_of(slice_of(sotu, 0), 1000))
    own, peer = (trainer(path, settings) for trainer in (ours, gensim))
    for name, vectors in {f"{label}, gensim": peer, label: own}.items():
        score = held_out_score(vectors.subset(own.words), slice_of(sotu, 1))
        print(f"{name:56}{score:.3f} held out, longest {vectors.lengths.max():.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--models", nargs="+", choices=RACES, default=RACES)
    parser.add_argument("--only", nargs="+", choices=CASES | CORNERS, default=CASES | CORNERS)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        for model in given.models:
            for case, settings in cases_for(RACES[model], given.only).items():
                if case in CORNERS:
                    in_own_process(race_corner, f"{model}, {case}", settings, path)
                else:
                    race_case(f"{model}, {case}", case, settings, path)


if __name__ == "__main__":
    main()
