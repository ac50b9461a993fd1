"""One table beside two: whether words that stand together, or words used alike, end up similar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
import streamlit as st
from scipy import sparse

from w2v_app.charts import epochs as charts
from w2v_app.charts import style
from w2v_app.charts.bars import cosine_bars
from w2v_app.charts.timeline import timeline
from w2v_app.jobs.task import Task
from w2v_app.views.training import ablation, playback
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.widgets import animations, controls, default_words, prose, shown, slow, words
from w2v_app.widgets.views import View
from w2v_app.wording import number
from w2v_core.counts.cooccurrence import count_matrix
from w2v_core.counts.weighting import ppmi
from w2v_core.model import Model
from w2v_core.models import cost
from w2v_core.models.word2vec import Predictive
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import Stream, make_stream
from w2v_core.vectors import Vectors, top_rows

CLEAR_GAP = 0.05  # between two mean cosines


def draw(corpus: Corpus, settings: Predictive) -> None:
    tree = not settings.objective.rows_are_words
    st.markdown(
        "With **one table**, a word has one vector, so a step pulls words that stand *together* "
        "toward each other. Real word2vec has **two**: a word guesses with one vector, and is "
        "guessed with another. Words with the *same neighbors* are then pulled toward the same "
        "places." + " Both runs use negative sampling, since a tree needs two tables." * tree
    )
    verdict = st.container()
    variants = {
        title: replace(settings, tied=tied, loss="negative" if tree else settings.loss)
        for title, tied in (("One table", True), ("Two tables", False))
    }
    sides = ablation.train_both(corpus, variants)
    models = dict(zip(variants, (model for _, model in sides), strict=True))
    helds = []
    for (column, model), name in zip(sides, ("one-table", "two-tables"), strict=True):
        rows = rows_to_follow(model)
        with column:
            run = timeline(model, rows, center=len(rows) > charts.FEW_WORDS)
            helds.append(ablation.draw_run(run, model, name))

    st.subheader("What became similar?", anchor=False)
    vectors = models["One table"].vectors
    typed = controls.word(default_words.of_corpus(corpus, settings), "Cosines with", width=200)
    row = vectors.row(typed)
    word = vectors.words[row]
    company = slow.need(
        Task(
            "Count the neighbors",
            (corpus,),
            replace(settings, seed=0),
            lambda _: count_company(make_stream(corpus, settings), settings.window),
            **cost.counting(corpus, settings, settings.window),
        )
    )
    beside = [vectors.words[each] for each in company.beside(row)]
    alike = [vectors.words[each] for each in company.alike(row)]
    groups = {"Words that stand beside": beside, "Words that share neighbors with": alike}
    # The bars set the runs side by side, so they need one epoch, and words that were kept then.
    held, kept = helds[0], helds[0].vectors(models["One table"])
    if held != helds[1] or any(each not in kept for each in (word, *beside, *alike)):
        held = playback.END
    shown.note(cosines_at=held.epoch)
    then = {name: held.vectors(model) for name, model in models.items()}
    columns = animations.following("cosines").columns(2, gap="large")
    for column, (title, others) in zip(columns, groups.items(), strict=True):
        with column:
            st.markdown(f"{title} {prose.word(word)}{'' if others else ': none in this text.'}")
            if others:
                series = {name: cosines_with(each, word, others) for name, each in then.items()}
                words.chart(cosine_bars(others, series), "-".join(title.lower().split()))
    st.caption(
        f"The cosines {held.when}. Both groups are picked from counts of the text, not from "
        "either run."
    )
    if beside and alike:
        verdict.markdown(_verdict(models, word, beside, alike))
    if alike:
        title = f"mean cosine of {style.escape(word)} with words used like it"
        ablation.offer_seeds(corpus, variants, lambda m: closeness(m.vectors, word, alike), title)


def _verdict(models: dict[str, Model], word: str, beside: list[str], alike: list[str]) -> str:
    lines = [
        f"In this text {prose.word(word)} stands beside {prose.words(beside)}, and shares "
        f"neighbors with {prose.words(alike)}.\n"
    ]
    for title, model in models.items():
        near, like = (closeness(model.vectors, word, others) for others in (beside, alike))
        if abs(near - like) < CLEAR_GAP:
            finding = "about as close to both groups"
        else:
            finding = (
                f"closer to the words {'**beside it**' if near > like else '**used like it**'}"
            )
        lines.append(
            f"- With {title.lower()} it ends {finding}: a mean cosine of {number(near, 2)} with "
            f"the first group, and {number(like, 2)} with the second."
        )
    return "\n".join(lines)


def cosines_with(vectors: Vectors, word: str, others: Sequence[str]) -> list[float]:
    """One word's cosine with each of some others."""
    return [vectors.similarity(word, other) for other in others]


def closeness(vectors: Vectors, word: str, others: Sequence[str]) -> float:
    """The mean of those cosines."""
    return fmean(cosines_with(vectors, word, others))


@dataclass(frozen=True, eq=False)
class Company:
    counts: sparse.csr_array  # (V, V) how often two words share a window
    surplus: sparse.csr_array  # (V, V) their PPMI: above 0 if that is more often than chance

    def beside(self, row: int, n: int = 3) -> list[int]:
        """The words that most stand beside this one: by count × PPMI."""
        return _best(_dense(self.counts, row) * _dense(self.surplus, row), row, n)

    def alike(self, row: int, n: int = 3) -> list[int]:
        """The words with the most similar neighbors, among those that do not stand beside it."""
        own = _dense(self.surplus, row)
        lengths = np.sqrt(self.surplus.power(2).sum(axis=1))
        overlap = self.surplus @ own / np.where(lengths > 0, lengths, 1)
        return _best(np.where(own > 0, 0, overlap), row, n)


def count_company(stream: Stream, window: int) -> Company:
    """Count the pairs within a fixed window, and find which occur more than by chance."""
    size = len(stream.vocabulary.words)
    counts = count_matrix(stream.ids, stream.sentence_starts, size, np.ones(window), dtype="f4")
    return Company(counts, ppmi(counts))


def _dense(matrix: sparse.csr_array, row: int) -> np.ndarray:
    return matrix[[row]].toarray()[0]


def _best(scores: np.ndarray, own: int, n: int) -> list[int]:
    scores[own] = 0
    return [row for row in top_rows(scores, n).tolist() if scores[row] > 0]


VIEW: View[None] = View(
    name="tables", title="One table or two", place=8, models=("skipgram", "cbow"), draw=draw
)
