"""Train the `reference` vectors on any corpus, and write the small file that ships with the app.

    python -m scripts.build_reference FILE… --source TEXT --license TEXT

The scores that the file records need gensim, which holds the public test sets.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

import w2v_core as w2v
from w2v_app.sources.questions import (
    GOOGLE,
    SIMLEX,
    WORDSIM,
    built_in_questions,
    load_pairs,
    load_questions,
)
from w2v_app.sources.vectors import REFERENCE_PATH
from w2v_core.evaluate.scoring import score_analogies, score_pairs
from w2v_core.model import save_model
from w2v_core.text.vocabulary import Vocabulary

WORDS = 30_000
# docs/benchmarks.md says how these were chosen.
SETTINGS = w2v.CBOW(
    dim=256, window=8, negatives=15, subsample=1e-4, min_count=10, epochs=12, workers=1
)


def commonest(model: w2v.Model) -> w2v.Model:
    """The commonest words' vectors, and no other table."""
    vocabulary = Vocabulary(model.vocabulary.words[:WORDS], model.vocabulary.counts[:WORDS], {})
    return replace(model, vocabulary=vocabulary, tables={"input": model.vectors.matrix[:WORDS]})


def scores(vectors: w2v.Vectors) -> dict[str, dict[str, float]]:
    google = load_questions(GOOGLE).questions
    found = {}
    for name, questions in {"Google analogies": google, "Built-in": built_in_questions()}.items():
        score = score_analogies(vectors, questions, top=WORDS)
        found[name] = {"accuracy": score.accuracy, "asked": score.asked, "total": score.total}
    for name, source in {"WordSim-353": WORDSIM, "SimLex-999": SIMLEX}.items():
        pairs = score_pairs(vectors, load_pairs(source))
        found[name] = {"spearman": pairs.spearman, "asked": pairs.asked, "total": pairs.total}
    return found


def ship(model: w2v.Model, out: Path, about: dict[str, str]) -> None:
    """Save, score the file as it then opens (rounded to int8), and save again with the scores."""
    small = replace(commonest(model), source=replace(model.source, name=about["source"]))
    save_model(small, out, compact=True)
    found = scores(w2v.load_vectors(out))
    save_model(replace(small, about=about | {"scores": found}), out, compact=True)
    print(f"{out}: {out.stat().st_size / 1e6:.1f} MB, {found}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--source", required=True, help="what the text is")
    parser.add_argument("--license", required=True, help="the text's license")
    parser.add_argument("--tokens", default="words", choices=["words", "spaces", "chars"])
    parser.add_argument("--out", type=Path, default=REFERENCE_PATH)
    given = parser.parse_args()
    model = w2v.train(
        w2v.read_corpus(given.files, tokens=given.tokens),
        SETTINGS,
        lambda progress: print(f"\r{progress.fraction:.0%}", end="", file=sys.stderr),
    )
    ship(model, given.out, {"source": given.source, "license": given.license})


if __name__ == "__main__":
    main()
