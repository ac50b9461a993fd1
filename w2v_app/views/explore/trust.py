"""The stability of a word's neighbors: retrain on bootstrap resamples, and see which stay."""

from typing import NamedTuple

import streamlit as st

from w2v_app.charts.neighbors import stability_chart
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import ReportProgress, Task
from w2v_app.recipes import stability_command
from w2v_app.session import link
from w2v_app.session.visitor import workspace
from w2v_app.sources import recordings
from w2v_app.views.explore import provenance
from w2v_app.widgets import (
    controls,
    models,
    preambles,
    rare_words,
    recorded,
    slow,
    stage,
    text_origins,
    words,
)
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, Model, resample, stability
from w2v_core.evaluate.bootstrap import Bootstrap, retrain, trainings
from w2v_core.evaluate.stability import (
    ENOUGH_RUNS,
    RUNS,
    STABLE,
    Resamples,
    Stability,
    neighbor_stability,
    prediction_interval,
)
from w2v_core.evaluate.units import bootstrap_units, design_effect
from w2v_core.models import cost
from w2v_core.options import Option
from w2v_core.text.copies import repeated_sentences
from w2v_core.text.units import BLOCK, DOCUMENT, column_units

MOST_KEPT = 25_000_000  # numbers in the vectors of all runs together: 100 MB
COLUMNS = (
    "word",
    "cosine",
    "mean",
    "low",
    "high",
    "share",
    "stable",
    "spelling",
    "count",
    "inherited",
)
REMEDY = " More text steadies a word's neighbors. Until then, quote its sentences."
METHOD = (
    "Would a slightly different text give the same neighbors? To see, draw parts of this one at "
    "random, some twice and some never, train again, and repeat."
)
AUTOMATIC = "automatic"
UNIT_HELP = (
    "What each run draws whole. Documents of one author or one book are not independent, so they "
    "belong together. Automatic looks for a column whose documents are alike in their words."
)


class Shown(NamedTuple):
    used: InUse
    word: str
    found: Stability
    columns_tried: bool  # as the unit, since none was chosen


def draw(used: InUse, word: str) -> Shown | None:
    corpus, model = provenance.require_text(used, "Retraining")
    used.vectors.row(word)  # a vector made from a word's letters is in no run's table
    if model.history.stopped:
        stage.picture().info("This run was stopped early. Train it to the end, then check it.")
        return None
    with stage.controls():
        runs = controls.setting("runs", RUNS)
        unit = controls.choice("unit", "Unit to draw", _units(corpus), help=UNIT_HELP)
        rare_words.offer_for_all(used.vectors)
    stage.finding(METHOD)
    with stage.picture():
        about = models.about(corpus, model.settings, model.start)
        found = _stability_of(word, slow.need(_task(corpus, model, word, runs, unit), about=about))
        words.chart(stability_chart(found), "stability")
    stage.finding(_finding(found))

    is_weak = 2 * len(found.stable) < len(found.neighbors) - len(found.inherited)
    st.markdown(plain(found.verdict) + REMEDY * (found.telling and is_weak))
    st.caption(plain(" ".join([METHOD, *found.notes])))
    _draw_table(found, bool(model.start))
    if found.others:
        often = ", ".join(f"{plain(each.word)} ({each.share:.0%})" for each in found.others)
        st.markdown(f"Not in this list, but often among the ten nearest: {often}.")
    unless = ", unless it is there for its spelling" * bool(found.by_spelling)
    unless += ", unless it is inherited from the start" * bool(found.inherited)
    st.caption(
        f"Each run redrew the {plain(found.resampled)}. A circle is the *mean* cosine of the runs. "
        "Its bar, *low* to *high*, covers what 95% of further runs should give. *Share* is how "
        f"many runs had the word among the ten nearest: from {STABLE:.0%} it is stable, and its "
        f"circle is filled{unless}. A resample holds about two thirds of the text, so its cosines "
        "can sit apart from the whole text's. "
        "Stable means that the text supports a neighbor, not that the two words mean the same."
    )
    return Shown(used, word, found, unit == AUTOMATIC and bool(corpus.columns))


def _finding(found: Stability) -> str:
    if not found.telling:
        return "**Too few words to tell.** Among so few, chance alone keeps a word near."
    said = (
        f"**{len(found.stable)} of {len(found.neighbors)} neighbors of {plain(found.word)} are "
        f"stable:** they stay near in at least {STABLE:.0%} of {found.runs} retrainings."
    )
    if found.inherited or found.by_spelling:
        said += f" Those owed to {'the start' if found.inherited else 'spelling'} do not count."
    is_rough = found.too_few_units or found.runs < ENOUGH_RUNS
    return said + " This is only a rough guide: see below." * is_rough


def _draw_table(found: Stability, has_start: bool) -> None:
    two_places = st.column_config.NumberColumn(format="%.2f")
    config = dict.fromkeys(("cosine", "mean", "low", "high"), two_places)
    config["share"] = st.column_config.NumberColumn(format="percent", step=0.01)
    columns = {name: [getattr(each, name) for each in found.neighbors] for name in COLUMNS}
    shown = {name: columns[name] for name in ("word", "count", *config)}
    if has_start:
        shown["inherited"] = ["yes" if each else "no" for each in columns["inherited"]]
    words.table(columns, "stability", shown=shown, column_config=config, height="content")


def finished(used: InUse, word: str) -> Stability | None:
    """The check of a word, if its runs are already done. This starts nothing."""
    if used.corpus is None or used.model is None or word not in used.vectors:
        return None
    units = Option(default=AUTOMATIC, label="Unit", help="", choices=tuple(_units(used.corpus)))
    runs, unit = link.read("runs", RUNS), link.read("unit", units)
    job = workspace().find(task := _task(used.corpus, used.model, word, runs, unit))
    if job and job.state == "finished" and job.value:
        return _stability_of(word, job.value)
    made = task.recorded and task.recorded()
    return _stability_of(word, made) if made else None


def _units(corpus: Corpus) -> dict[str, str]:
    """The menu. A column is on it if it puts some documents together, but not all."""
    units = {AUTOMATIC: "Automatic", DOCUMENT: "A document", BLOCK: "A block of sentences"}
    for unit, column in column_units(corpus).items():
        cells = corpus.columns[column]
        if 1 < len(set(cells) - {None}) + cells.count(None) < len(cells):
            units.setdefault(unit, f"All with the same {unit}")
    return units


def command(corpus: Corpus, model: Model, word: str, runs: int, unit: str | None) -> str:
    """The `w2v stability` line that makes the same check."""
    return stability_command(
        text_origins.text_of(corpus),
        model.settings,
        word,
        runs,
        rare_words.wanted(),
        model.start,
        unit,
    )


def _task(
    corpus: Corpus, model: Model, word: str, runs: int, chosen: str
) -> Task[Resamples | Stability]:
    """One set of runs serves every word, unless they are too large to keep."""
    unit = None if chosen == AUTOMATIC else chosen
    trained = runs * len(trainings(model.settings))
    keep_all = trained * model.vectors.matrix.size <= MOST_KEPT
    rare = rare_words.wanted()

    def run(report: ReportProgress) -> Resamples | Stability:
        if keep_all:
            return resample(corpus, model, runs, report, unit=unit)
        return stability(
            corpus, word, runs=runs, unit=unit, model=model, rare=rare, on_progress=report
        )

    def made_before() -> Stability | None:
        """Only of the recorded model itself, which the page has labeled."""
        if unit or rare or not recordings.is_recorded(model):
            return None
        if model is not recorded.result(recordings.training(corpus, model.settings), corpus):
            return None  # a saved copy
        checks = recorded.result(recordings.stability(corpus, model.settings, runs), corpus)
        return (checks or {}).get(word)

    kept = keep_all * model.vectors.matrix.nbytes
    return Task(
        "Check stability",
        (corpus, model),
        (runs, unit, None if keep_all else (model.vectors.spelling(word), rare)),
        run,
        button=f"Retrain {runs} times",
        recorded=made_before,
        locally=lambda: command(corpus, model, word, runs, unit),
        **cost.retraining(
            corpus, model.settings, trained, kept, parallel=True, start=model.vectors.start
        ),
    )


def _stability_of(word: str, result: Resamples | Stability) -> Stability:
    rare = rare_words.wanted()
    return result.stability(word, rare=rare) if isinstance(result, Resamples) else result


def listing(shown: Shown) -> Listing:
    asking = Listed(design_effect, "Ask of each column whether its documents hang together.")
    return [
        Listed(repeated_sentences, "Find the copies, so that each text counts once."),
        *[asking] * shown.columns_tried,
        Listed(bootstrap_units, "Choose the stretches of the text that are drawn whole."),
        Listed(Bootstrap.draw, "Draw as many at random, with repeats."),
        Listed(retrain, "Train again on each draw."),
        Listed(neighbor_stability, "Count the runs in which each neighbor comes back."),
        Listed(prediction_interval, "The range of its cosine."),
    ]


def script(script: Script, shown: Shown) -> None:
    used, word, runs, unit = shown.used, shown.word, shown.found.runs, shown.found.unit
    assert used.corpus
    assert used.model
    preambles.model_in_python(script, used)
    script.add(
        """
        found = w2v.stability(corpus, $word, runs=$runs, unit=$unit, model=model$rare)
        for each in found.neighbors:
            print(each.word, each.cosine, each.low, each.high, round(each.share, 2))
        """,
        word=word,
        runs=runs,
        rare=preambles.rare_keyword(rare_words.wanted()),
        unit=unit,
    )
    script.commands.append(command(used.corpus, used.model, word, runs, unit))


VIEW = View("trust", "Can I trust it?", draw, listing, script, place=7, main=True)
