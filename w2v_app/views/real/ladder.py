"""An ablation from the toy's recipe to word2vec's, one idea a rung.

The rungs' figures are recorded on a large text (sources/ladder.py). Each rung can be tried on the
visitor's corpus.
"""

from typing import Any, NamedTuple

import plotly.graph_objects as go
import streamlit as st

from w2v_app import link_format, named_questions, wording
from w2v_app.charts import style
from w2v_app.charts.bars import named_bars
from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import training
from w2v_app.session import link
from w2v_app.session.visitor import workspace
from w2v_app.sources.corpora import app_settings
from w2v_app.sources.ladder import RUNGS, TOY, Measured, Recording, load_recording, recipe
from w2v_app.sources.questions import BUILT_IN, own_set
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.views.real import benchmark
from w2v_app.widgets import controls, default_words, models, preambles, show, sidebar, slow, stage
from w2v_app.widgets.views import View
from w2v_app.wording import amount, left_out_as_rare, plain
from w2v_core import Corpus, InputError, Model, SkipGram
from w2v_core.evaluate.scoring import is_informative
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.settings import Settings

NEIGHBORS = 6


class Shown(NamedTuple):
    corpus: Corpus
    model: Model | None  # of the rung that the visitor is trying


def draw() -> Shown:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus)
    recording = load_recording()
    rungs, names = recording.rungs, list(recording.rungs)
    trying, top = st.query_params.get("rung"), len(names) - 1
    with stage.controls():
        number = controls.slider(
            "climb", "Rung", 0, top, names.index(trying) if trying in names else top
        )
        name, below = names[number], rungs[names[number - 1]] if number else None
        followed = list(rungs[names[top]].neighbors)
        word = controls.choice("follow", "Follow the neighbors of", followed)
        near = ", ".join(map(plain, rungs[name].neighbors.get(word, []))) or "*not in this text*"
        st.markdown(f"**{number}. {RUNGS[name].title}.** {RUNGS[name].why}")
        st.caption(_changes(rungs[name], below))
        st.markdown(f"Near **{plain(word)}**: {near}")
        _draw_try_button(name, corpus)
    stage.finding(_finding(recording, number))
    tried = None
    with stage.picture():
        show.chart(
            ladder_bars(recording, number),
            "ladder",
            lambda point: link.update(climb=point["customdata"]),
        )
        if trying in rungs:
            tried = _draw_trial(trying, corpus, settings, word)

    for other in names[1:]:  # the toy's run is every visitor's, and no trial
        if other != trying and (earlier := _earlier_trial(other, corpus)):
            _draw_result(other, corpus, earlier, word)
    _draw_method(recording)
    if REFERENCE in available_vectors():
        label = "Higher still: ask the reference vectors"
        link.to("analogies", label, fresh=True, icon=":material/arrow_forward:", vectors=REFERENCE)
    return Shown(corpus, tried)


def _finding(recording: Recording, number: int) -> str:
    toy, first, *_ = rungs = list(recording.rungs.values())
    if number == 0:
        return f"The toy's recipe solves the toy: **{toy.right} of {toy.asked}** analogies right."
    start = f"{first.right:,} of {first.asked:,}"
    text = f"On real text, the toy's recipe gets **{start}** analogies right."
    if number == 1:
        return text
    below, reached = rungs[number - 1 : number + 1]
    return (
        f"{text} At rung {number} the same program gets **{reached.right:,}**, against "
        f"{below.right:,} a rung before."
    )


def ladder_bars(recording: Recording, reached: int) -> go.Figure:
    """The rungs on real text, in color as far as the one reached. `customdata` is the number."""
    _, *rungs = recording.rungs.items()
    numbers = range(1, len(rungs) + 1)
    return named_bars(
        [f"{number}. {RUNGS[name].title}" for number, (name, _) in enumerate(rungs, 1)],
        [rung.accuracy for _, rung in rungs],
        [f"{rung.accuracy:.1%} · {benchmark.seconds(rung.seconds)}" for _, rung in rungs],
        "analogies right · time (recorded)",
        color=[style.ACCENT if number <= reached else style.FAINT for number in numbers],
        row=38,
        reach=benchmark.ROOM * max(rung.accuracy for _, rung in rungs),
        reports=numbers,
    )


def _draw_method(recording: Recording) -> None:
    _, first, *_, last = recording.rungs.values()
    st.markdown(
        "Each rung adds one idea, which may take more than one setting. What helps on millions of "
        "words can hurt on thousands, so try a rung on your own corpus. Its button sets the "
        "sidebar, but for the min count."
    )
    st.caption(
        f"**Recorded** by `scripts/record_ladder.py`, one run a rung, on {recording.cores} cores. "
        f"Text: {plain(recording.source)}; {amount(first.tokens)} words, and {amount(last.tokens)} "
        f"on the last rung. Questions: the {last.asked:,} of the {recording.total:,} in "
        f"{plain(recording.questions)} whose words all these rungs know. Another seed or another "
        "order of the changes would give other steps."
    )
    rows = [
        {"rung": RUNGS[name].title, **rung.settings}
        | {figure: getattr(rung, figure) for figure in ("tokens", "seconds", "right", "asked")}
        | {f"near {word}": " ".join(near) for word, near in rung.neighbors.items()}
        for name, rung in recording.rungs.items()
    ]
    show.download("CSV", "ladder.csv", lambda: table_to_csv(rows))


def _changes(rung: Measured, below: Measured | None) -> str:
    """All that differs from the rung below, read from the recording itself."""
    if below is None:
        return wording.describe(SkipGram(**rung.settings), ("dim", "window", "negatives", "tied"))
    options = SkipGram.options()
    changes = [
        f"{options[name].label.lower()} {wording.setting(below.settings[name])} → "
        f"{wording.setting(value)}"
        for name, value in rung.settings.items()
        if value != below.settings[name]
    ]
    if rung.tokens != below.tokens:
        changes.insert(0, f"{amount(below.tokens)} words → {amount(rung.tokens)} words")
    return ", ".join(changes)


def _trial_recipe(name: str) -> dict[str, Any]:
    """A rung's settings, less the min count, which has to suit the visitor's corpus."""
    return {each: value for each, value in recipe(name).items() if each != "min_count"}


def _draw_try_button(name: str, corpus: Corpus) -> None:
    # Whoever has chosen no corpus is on the toy, which the rungs above it have left behind.
    unchosen = RUNGS[name].text != TOY and sidebar.corpus_name() == "toy"
    target = "village" if unchosen and "corpus" not in st.query_params else sidebar.corpus_name()
    title = corpus.name if target == sidebar.corpus_name() else target
    kept = {each: st.query_params.get(each) for each in ("where", "word", "follow")}
    changes: dict[str, Any] = dict.fromkeys(link_format.MODEL_SETTINGS) | _trial_recipe(name) | kept
    if target != "toy":
        changes["corpus"] = target
    link.button(f"Try on {plain(title)}", key="try-rung", rung=name, climb=None, **changes)


def _earlier_trial(name: str, corpus: Corpus) -> Model | None:
    """The visitor's finished run of a rung, if it is still in the workspace."""
    job = workspace().find(models.training(corpus, app_settings(corpus, **_trial_recipe(name))))
    if job and job.state == "finished" and any(run.job is job for run in workspace().runs):
        return job.value
    return None


def _draw_trial(name: str, corpus: Corpus, settings: Settings, word: str) -> Model | None:
    """Train the rung whose button was pressed last, with the sidebar's settings."""
    edits = wording.differences(settings, app_settings(corpus, **_trial_recipe(name)))
    if edits:
        st.caption(f"The sidebar has this rung's settings, but for your {plain(edits)}.")
    try:
        task = models.training(corpus, settings)
        model = slow.offer(task, about=models.about(corpus, settings), keep=True)
    except InputError as error:
        st.warning(plain(error), icon=":material/error:")
        return None
    if model:
        _draw_result(name, corpus, model, word)
    return model


def _draw_result(rung: str, corpus: Corpus, model: Model, word: str) -> None:
    questions = own_set(model) or BUILT_IN
    scores = benchmark.scores(questions, model.vectors, button=f"Score “{RUNGS[rung].title}”")
    if scores is None:
        return
    (score,) = scores
    right = f"the {questions} questions do not cover its words"
    if is_informative(score):
        right = (
            f"**{score.accuracy:.1%}** of {score.asked:,} {questions} questions right "
            f"(coverage {score.coverage:.0%})"
        )
    taken = benchmark.seconds(model.history.seconds)
    text = f"**{RUNGS[rung].title}** on **{plain(corpus.name)}**, in {taken}: {right}."
    in_focus = st.query_params.get("word", "")
    choices = (word, in_focus, default_words.of_corpus(corpus, model.settings))
    if known := next((each for each in choices if each in model.vectors), None):
        near = (plain(each) for each, _ in model.vectors.neighbors(known, NEIGHBORS))
        text += f" Near **{plain(known)}**: {', '.join(near)}."
        text += f" {plain(left_out_as_rare(model.vectors, known, NEIGHBORS))}".rstrip()
    st.info(text, icon=":material/person:")


def listing(shown: Shown) -> Listing:
    rungs = Listed(recipe, "The rungs' figures are recorded. These are each rung's settings.")
    return [rungs, *training(shown.model)] if shown.model else [rungs]


def script(script: Script, shown: Shown) -> None:
    if shown.model:
        preambles.model(script, shown.corpus, shown.model)
        script.assign("questions", named_questions, own_set(shown.model) or BUILT_IN)
        script.add("""
            score = w2v.score_analogies(model.vectors, questions)
            print("right:", score.accuracy, "asked:", score.asked)
        """)


VIEW = View("ladder", "The ladder", draw, listing, script, place=1, main=True)
