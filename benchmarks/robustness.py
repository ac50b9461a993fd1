"""Is quality level with gensim's where summed updates are apt to overshoot?

    python -m benchmarks.robustness [--model cbow] [--loss hierarchical] [--only CASE…]

Each case changes one thing from word2vec's defaults on the State of the Union addresses. `village`
runs with its recommended settings, and is scored on its own known analogies.
"""

import argparse
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import w2v_core as w2v
from benchmarks.contest import gensim, ours, report, run, write_sentences
from w2v_app.sources.corpora import KNOWN_ANALOGIES, load_built_in
from w2v_core.evaluate.scoring import Question
from w2v_core.models.train import MODELS

CASES: dict[str, dict[str, Any]] = {
    "sotu": {},
    "village": {},
    "no-subsampling": {"subsample": 0},
    "rate-0.05": {"learning_rate": 0.05},
    "no-subsampling-rate-0.05": {"subsample": 0, "learning_rate": 0.05},
    "window-2": {"window": 2},
    "window-15": {"window": 15},
    "negatives-1": {"negatives": 1},
    "negatives-20": {"negatives": 20},
    "dim-300": {"dim": 300},
    "three-word-sentences": {},
    "one-line": {},
}


def sentences_for(case: str, corpus: w2v.Corpus) -> Iterable[list[str]]:
    if case not in ("three-word-sentences", "one-line"):
        return map(corpus.sentence_tokens, range(corpus.n_sentences))
    tokens = [corpus.words[word] for word in corpus.ids]
    length = len(tokens) if case == "one-line" else 3
    return (tokens[start : start + length] for start in range(0, len(tokens), length))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--model", default="skipgram", choices=["skipgram", "cbow"])
    parser.add_argument("--loss", default="negative", choices=["negative", "hierarchical"])
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    given = parser.parse_args()
    for case in given.only:
        corpus = load_built_in("village" if case == "village" else "sotu")
        settings, questions = MODELS[given.model](loss=given.loss, **CASES[case]), []
        if case == "village":
            settings = w2v.recommended(corpus, given.model, loss=given.loss)
            known = KNOWN_ANALOGIES["village"]
            questions = [Question(name, *words) for name in known for words in known[name]]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "text.txt")
            write_sentences(path, sentences_for(case, corpus))
            peer = run(gensim, path, settings, questions)
            report(f"{case}, gensim", peer)
            report(case, run(ours, path, settings, questions), peer)


if __name__ == "__main__":
    main()
