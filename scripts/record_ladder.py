"""Climb the ladder on a real text, and record what each rung gives for This vs real.

python -m scripts.record_ladder wikipedia.txt --source "English Wikipedia (CC BY-SA)"
"""

import argparse
import json
import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

import w2v_core as w2v
from w2v_app.sources import ladder
from w2v_app.sources.corpora import load_built_in
from w2v_app.sources.questions import GOOGLE, QuestionSet, load_questions
from w2v_core.errors import InputError
from w2v_core.evaluate.scoring import Outcome, score_analogies
from w2v_core.files.destination import write_atomically
from w2v_core.text.corpus import Corpus

WORDS = ("king", "paris", "three", "music", "walked", "water")
NEIGHBORS = 6


def record(
    whole: Corpus, part_tokens: int, questions: QuestionSet, words: Sequence[str], source: str
) -> ladder.Recording:
    """Accuracy counts only the questions that every rung on the real text could be asked."""
    sentences = int(whole.sentence_starts.searchsorted(part_tokens))
    if sentences >= whole.n_sentences:
        raise InputError(f"The text has only {whole.n_tokens:,} words. Give a smaller --part.")
    texts = {
        ladder.TOY: load_built_in("toy"),
        ladder.PART: whole.select_sentences(np.arange(sentences)),
        ladder.WHOLE: whole,
    }
    rungs: dict[str, ladder.Measured] = {}
    outcomes: dict[str, Sequence[Outcome]] = {}
    for name, rung in ladder.RUNGS.items():
        corpus, settings = texts[rung.text], ladder.recipe(name)
        model = w2v.train(corpus, w2v.SkipGram(**settings))
        vectors, seconds = model.vectors, round(model.history.seconds, 2)
        asking = load_questions("toy") if rung.text == ladder.TOY else questions
        score = score_analogies(vectors, asking.questions)
        if rung.text != ladder.TOY:
            outcomes[name] = score.outcomes
        near = {
            word: [each for each, _ in vectors.neighbors(word, NEIGHBORS)]
            for word in words
            if word in vectors
        }
        rungs[name] = ladder.Measured(
            settings, corpus.n_tokens, len(vectors), seconds, score.right, score.asked, near
        )
        print(f"{rung.title:16} {seconds:6.1f} s  {score.right:,} of {score.asked:,}", flush=True)

    common = np.all([[not one.missing for one in each] for each in outcomes.values()], axis=0)
    if not common.any():
        raise InputError("The questions do not cover this text's words. Give more text.")
    for name, each in outcomes.items():
        right = np.array([one.right for one in each])[common]
        rungs[name] = replace(rungs[name], right=int(right.sum()), asked=len(right))
    return ladder.Recording(source, os.cpu_count() or 1, questions.title, len(common), rungs)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, nargs="+", help="files or folders")
    parser.add_argument("--source", required=True, help="what the text is, and its license")
    parser.add_argument("--part", type=int, default=3_000_000, help="words for the lower rungs")
    parser.add_argument("--questions", default=GOOGLE, help="google (once downloaded) or built-in")
    parser.add_argument("--words", nargs="+", default=WORDS, help="whose neighbors are kept")
    parser.add_argument("--out", type=Path, default=ladder.RECORDING_PATH)
    given = parser.parse_args(argv)
    try:
        questions = load_questions(given.questions)
        whole = w2v.read_corpus(given.text)
        recording = record(whole, given.part, questions, given.words, given.source)
    except InputError as error:
        parser.error(str(error))
    with write_atomically(given.out) as file:
        file.write(json.dumps(asdict(recording), indent=1).encode() + b"\n")


if __name__ == "__main__":
    main()
