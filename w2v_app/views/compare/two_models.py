"""Two models: how far the nearest neighbors of each word overlap, beside another seed's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from w2v_app import wording
from w2v_app.charts.comparison import aligned_words, overlaps
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.link_format import linked_options
from w2v_app.recipes import VectorFile, for_models
from w2v_app.report import findings
from w2v_app.report.contents import models_report
from w2v_app.session import frame, link
from w2v_app.sources.corpora import APP_WORKERS, app_settings
from w2v_app.sources.vectors import REFERENCE
from w2v_app.widgets import (
    controls,
    downloads,
    models,
    preambles,
    show,
    sidebar,
    slow,
    stage,
    vectors,
    words,
)
from w2v_app.widgets.vectors import TRAINED, InUse, vector_file
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import InputError, Vectors, WordFilter, compare_models
from w2v_core.compare.agreement import MOST_WORDS, Agreement
from w2v_core.compare.alignment import aligned, rotation
from w2v_core.models.cost import Cost, total
from w2v_core.models.train import MODELS, with_workers
from w2v_core.settings import Settings

IN_SIGHT = ("dim", "window", "seed")
ABREAST = 142  # pixels: two of them fill the column of controls
LISTED = 200
TWO_PLACES = st.column_config.NumberColumn(format="%.2f")
PERCENT = st.column_config.NumberColumn(format="percent")


class Shown(NamedTuple):
    a: InUse
    b: InUse
    word: str


def draw() -> Shown:
    a = vectors.in_use(start=False, outdated=False, label="Train model A")
    box = stage.controls().container()
    b = _model_b(a)
    with stage.picture():
        agreement = slow.need(_agreement_task(a, b, "Compare A and B"))
    with box:
        word = _ask_word(agreement, agreement.words[agreement.most_different[0]])
    with stage.picture():
        caption = _draw_map(agreement, word, (f"A: {a.name}", f"B: {b.name}"))
    st.caption(f"**Model A** is the sidebar's: {plain(a.name)}. {caption}")
    _draw_neighbors(agreement, word)

    st.subheader("All words", anchor=False)
    reseeded, verdict = findings.differ_in_seed(a.model, b.model), st.container()
    again = None if reseeded else _with_another_seed(a)
    baseline = slow.offer(_agreement_task(a, again, "Compare the two seeds")) if again else None
    stage.finding(_finding(agreement, baseline, reseeded, word))
    verdict.markdown(
        f"{findings.agreement_headline(agreement)}. "
        + findings.agreement_verdict(agreement, baseline, reseeded)
    )
    _draw_all(agreement, baseline)

    first = vector_file(a, "a.w2v")
    third = [vector_file(again, "a-again.w2v")] if again and baseline else []
    second = vector_file(b, "b.w2v").apart_from(first, *third)
    recipe = for_models(first, [second, *third], word)
    report = partial(models_report, (a.name, b.name), (a.model, b.model), agreement, baseline)
    with stage.controls():
        downloads.report("models", lambda: report([word], recipe))
    return Shown(a, b, word)


def _finding(agreement: Agreement, baseline: Agreement | None, reseeded: bool, word: str) -> str:
    in_a, in_b = map(dict, agreement.neighbors(word))
    said = (
        f"**{findings.agreement_headline(agreement)}**, and {len(in_a.keys() & in_b)} of "
        f"{len(in_a)} for **{plain(word)}**."
    )
    if reseeded:
        return f"{said} Only the seed differs, so any gap is noise."
    if baseline:
        return f"{said} Another seed alone leaves {baseline.overlap.mean():.0%}."
    return f"{said} Part of any gap is noise."


def _draw_all(agreement: Agreement, baseline: Agreement | None) -> None:
    table = findings.agreement_table(agreement, baseline)
    left, right = st.columns(2, gap="large")
    with left:
        show.chart(overlaps(agreement, baseline), "overlap")
    with right:
        st.markdown("**The words that differ most.** Choose one to see it above.")
        formats = {"overlap": PERCENT, "with another seed": PERCENT, "distance": TWO_PLACES}
        shown = findings.first_rows(table, LISTED)
        words.table(table, "differences", shown=shown, height=248, column_config=formats)
        st.caption(findings.AGREEMENT_CAPTION)


def _ask_word(agreement: Agreement, default: str) -> str:
    """Draw the box, and return the word as the vectors spell it; the default if they lack it."""
    typed = controls.word(default)
    try:
        agreement.neighbors(typed)  # refuses a word that either model lacks
    except InputError as error:
        st.warning(
            f"{plain(error)} Showing **{plain(default)}** instead.", icon=":material/search_off:"
        )
        return default
    return agreement.a.spelling(typed)


def _draw_neighbors(agreement: Agreement, word: str) -> None:
    """Two lists abreast."""
    columns, tables = st.columns(2, gap="large"), findings.neighbors_in_models(agreement, word)
    for column, letter, name, table in zip(
        columns, "ab", findings.MODEL_NAMES, tables, strict=True
    ):
        with column:
            st.markdown(f"**{name}**")
            formats = {"cosine": TWO_PLACES}
            words.table(table, f"neighbors-{letter}", ["neighbor"], column_config=formats)


def _draw_map(agreement: Agreement, word: str, names: Sequence[str]) -> str:
    """Returns its caption."""
    both = (agreement.a, agreement.b)
    priced = _aligning_cost(*both, len(agreement.words))
    task = Task("Draw both on one map", both, word, lambda _: agreement.map(word), **priced)
    if (placed := slow.offer(task)) is None:
        return ""
    words.chart(aligned_words(placed, names, stage.HEIGHT), "aligned-map")
    return findings.map_caption(placed)


def _model_b(a: InUse) -> InUse:
    """Draw the menu of second models, and get the chosen one."""
    offered = {TRAINED: "Trained on the same text"} if a.trained_here else {}
    offered |= vectors.titles()
    if len(offered) > 1 and not a.trained_here:
        offered.pop(a.link_name, None)
    if _opens_on_reference(a):
        offered = {REFERENCE: offered[REFERENCE]} | offered
    with stage.controls():
        name = vectors.second("Model B", offered)
    if name != TRAINED:
        with stage.picture():
            return _opened_b(a, name)

    assert a.model
    with stage.controls():
        settings = _settings_b(a.model.settings)
    with stage.picture():
        model = models.trained(sidebar.corpus(), settings, outdated=False, label="Train model B")
    changes = wording.differences(settings, a.model.settings)
    title = f"the same with {changes}" if changes else "itself"
    if type(settings) is not type(a.model.settings):
        title = settings.title
    return InUse(title, model.vectors, model, a.corpus, True)


def _opens_on_reference(a: InUse) -> bool:
    """A second run on the State of the Union would take a button, so Wikipedia's is at hand."""
    is_set_up = any(name.startswith("b_") for name in link.values())
    return a.trained_here and sidebar.corpus_name() == "sotu" and not is_set_up


def _opened_b(a: InUse, name: str) -> InUse:
    if (opened := vectors.named(name)) is None:
        raise frame.Halt
    if opened.vectors is a.vectors:
        st.info("A and B are the same vectors. Choose a second set.")
        with st.container(horizontal=True):
            link.button("Open a file", vectors=vectors.UPLOAD, b=name)
            link.button("Use the State of the Union", vectors=TRAINED, corpus="sotu", b=name)
        raise frame.Halt
    return InUse(opened.name, opened.vectors, opened.model, None, False, name)


def _settings_b(a: Settings) -> Settings:
    """A's settings with the next seed, and whatever the link changes as `b_dim`, `b_window`, …"""
    titles = {name: kind.title for name, kind in MODELS.items()}
    row = st.container(horizontal=True, gap="xsmall")
    with row:
        kind = controls.choice("b_model", "Kind", titles, a.name, width=ABREAST)
    usual = a
    if kind != a.name:
        same_words = {name: getattr(a, name) for name in WordFilter.options()}
        usual = app_settings(sidebar.corpus(), kind, **same_words)
    usual = replace(usual, seed=_next_seed(a))
    more = st.popover("More settings of B", icon=":material/tune:").container(horizontal=True)
    chosen = {}
    for name, option in linked_options(type(usual)).items():
        with row if name in IN_SIGHT else more:
            own = replace(option, default=getattr(usual, name))
            chosen[name] = controls.setting(
                f"b_{name}", own, width=ABREAST if name in IN_SIGHT else 200
            )
    return with_workers(replace(usual, **chosen), sidebar.corpus().n_tokens, APP_WORKERS)


def _with_another_seed(a: InUse) -> InUse | None:
    """The baseline for any other difference: how far A disagrees with itself."""
    if not (a.trained_here and a.model and a.corpus):
        return None
    settings = replace(a.model.settings, seed=_next_seed(a.model.settings))
    task = models.training(a.corpus, settings, "Train A with another seed")
    model = slow.offer(task, about="How much of this difference is noise? A second run of A tells.")
    return replace(a, vectors=model.vectors, model=model) if model else None


def _next_seed(settings: Settings) -> int:
    return (settings.seed + 1) % 2**31


def _agreement_task(a: InUse, b: InUse, button: str) -> Task[Agreement]:
    both = (a.vectors, b.vectors)
    cost = _agreement_cost(*both)
    return Task("Compare models", both, (), lambda _: compare_models(*both), button=button, **cost)


def _agreement_cost(a: Vectors, b: Vectors) -> Cost:
    """Finding every shared word's neighbors in both, and aligning the two."""
    words = min(len(a), len(b), MOST_WORDS)
    seconds = words**2 * (12e-9 + (a.dim + b.dim) * 2e-11)
    return total(Cost(seconds=seconds, memory=words * 7000), _aligning_cost(a, b, words))


def _aligning_cost(a: Vectors, b: Vectors, words: int) -> Cost:
    """Orthogonal Procrustes on so many anchor words."""
    dim = max(a.dim, b.dim)
    return Cost(seconds=dim**2 * (dim * 1.5e-9 + words * 2e-10), memory=dim * 32 * (words + dim))


def listing(shown: Shown) -> Listing:
    return [
        Listed(compare_models, "For each word, count the neighbors that both models give it."),
        Listed(aligned, "Two runs' axes have nothing in common until they are aligned."),
        Listed(rotation, "The turn that lays one set of vectors best over the other."),
    ]


def script(script: Script, shown: Shown) -> None:
    if shown.a.trained_here and shown.a.corpus:
        preambles.corpus(script, shown.a.corpus)
    a = _write_vectors(script, shown.a, "a")
    b = _write_vectors(script, shown.b, "b", a)
    script.add("""
        found = w2v.compare_models(a, b)
        print("neighbors shared:", found.overlap.mean())
        for row in found.most_different[:10]:
            print(found.words[row], found.overlap[row], found.distance[row])
    """)
    script.commands = list(for_models(a, [b], shown.word).commands)


def _write_vectors(script: Script, used: InUse, variable: str, *taken: VectorFile) -> VectorFile:
    """Train them on the script's `corpus`, or open them under a name that is not `taken`."""
    if not (used.trained_here and used.corpus and used.model):
        return preambles.vectors(script, used, variable, taken)
    script.options("settings", used.model.settings)
    script.add(f"{variable} = w2v.train(corpus, settings).vectors")
    return preambles.train_command(script, used.corpus, used.model, f"{variable}.w2v")


VIEW = View("models", "Two models", draw, listing, script, place=3, main=True)
