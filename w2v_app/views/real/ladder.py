"""An ablation from the toy's recipe to word2vec's, one change a rung.

The rungs' figures are recorded on a large text (sources/ladder.py). Each rung can be tried on the
visitor's corpus.
"""

from typing import Any, NamedTuple

import streamlit as st

from w2v_app import link_format, named_questions, wording
from w2v_app.charts.bars import named_bars
from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import training
from w2v_app.session import link
from w2v_app.session.visitor import workspace
from w2v_app.sources.corpora import settings_for
from w2v_app.sources.ladder import RUNGS, TOY, Measured, Recording, load_recording, recipe
from w2v_app.sources.questions import BUILT_IN, own_set
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.views.real import benchmark
from w2v_app.widgets import controls, default_words, models, preambles, show, sidebar, slow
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
    rungs = recording.rungs
    _draw_overview(recording)

    st.subheader("Rung by rung", anchor=False)
    *_, top = rungs.values()
    word = controls.choice("follow", "Follow the neighbors of", list(top.neighbors), style="tabs")
    below = tried = None
    for number, (name, rung) in enumerate(rungs.items()):
        with st.container(border=True):
            _draw_rung(number, name, rung, below, word)
            _draw_try_button(name, corpus)
            if st.query_params.get("rung") == name:
                tried = _draw_trial(name, corpus, settings, word)
            elif earlier := _earlier_trial(name, corpus):
                _draw_result(name, corpus, earlier, word)
        below = rung
    st.caption(
        "A rung's button leaves the min count as recommended for your corpus. What helps on "
        "millions of words can hurt on thousands, where 5 epochs are few and little can be spared."
    )
    if REFERENCE in available_vectors():
        label = "Higher still: ask the reference vectors"
        link.to("analogies", label, fresh=True, icon=":material/arrow_forward:", vectors=REFERENCE)
    return Shown(corpus, tried)


def _draw_overview(recording: Recording) -> None:
    real = {name: rung for name, rung in recording.rungs.items() if RUNGS[name].text != TOY}
    first, *_, last = measured = list(real.values())
    st.markdown(
        f"The toy's recipe solves the toy. On {amount(first.tokens)} words of real text it gets "
        f"**{first.accuracy:.1%}** of the analogies right. Change one thing at a time, "
        f"{len(real) - 1} times, and the same program gets **{last.accuracy:.1%}**."
    )
    names = [f"{number}. {RUNGS[name].title}" for number, name in enumerate(real, 1)]
    accuracies, times = [each.accuracy for each in measured], [each.seconds for each in measured]
    left, right = st.columns(2, gap="large")
    with left:
        labels = [f"{each:.1%}" for each in accuracies]
        show.chart(named_bars(names, accuracies, labels, "analogies right"), "ladder-accuracy")
    with right:
        benchmark.draw_times(names, times, "ladder-time")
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


def _draw_rung(number: int, name: str, rung: Measured, below: Measured | None, word: str) -> None:
    story, figures = st.columns([3, 2], gap="large")
    story.markdown(f"**{number}. {RUNGS[name].title}** · {_changes(rung, below)}")
    story.markdown(RUNGS[name].why)
    with figures.container(horizontal=True):
        if below is None:
            st.metric("Its own analogies", f"{rung.right} of {rung.asked}")
        else:
            points = 100 * (rung.accuracy - below.accuracy)
            comparable = number > 1 and abs(points) >= 0.05
            gain = f"{points:+.1f} points" if comparable else None
            st.metric("Analogies right", f"{rung.accuracy:.1%}", gain)
        st.metric("Time", benchmark.seconds(rung.seconds))
    near = ", ".join(map(plain, rung.neighbors.get(word, [])))
    story.markdown(f"Near **{plain(word)}**: {near or '*not in this text*'}")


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
        changes.insert(0, f"{amount(below.tokens)} → {amount(rung.tokens)} words")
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
    link.button(f"Try on {plain(title)}", key=f"rung-{name}", rung=name, **changes)


def _earlier_trial(name: str, corpus: Corpus) -> Model | None:
    """The visitor's finished run of a rung, if it is still in the workspace."""
    job = workspace().find(models.training(corpus, settings_for(corpus, **_trial_recipe(name))))
    if job and job.state == "finished" and any(run.job is job for run in workspace().runs):
        return job.value
    return None


def _draw_trial(name: str, corpus: Corpus, settings: Settings, word: str) -> Model | None:
    """Train the rung whose button was pressed last, with the sidebar's settings."""
    edits = wording.differences(settings, settings_for(corpus, **_trial_recipe(name)))
    st.caption(
        "These settings are in the sidebar" + f", but for your {plain(edits)}" * bool(edits) + "."
    )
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
    text = f"On **{plain(corpus.name)}**, in {benchmark.seconds(model.history.seconds)}: {right}."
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
