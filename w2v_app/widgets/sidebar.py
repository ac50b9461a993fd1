"""The sidebar's corpus picker and model settings."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from w2v_app import link_format, preload, wording
from w2v_app.jobs.task import Task, is_public, publish
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources import origins
from w2v_app.sources.corpora import BUILT_IN, app_settings, load_built_in
from w2v_app.widgets import controls, data_menus, slow
from w2v_app.wording import plain, told_apart, yours
from w2v_core import Corpus, InputError
from w2v_core.errors import counted
from w2v_core.models import cost
from w2v_core.models.start import STARTABLE, StartingPoint
from w2v_core.models.train import MODELS
from w2v_core.options import Option
from w2v_core.settings import Settings
from w2v_core.text.stop_words import built_in_part

IN_SIGHT = 6
FIRST = ("dim", "window", "negatives", "epochs", "learning_rate", "seed", "tied", "min_count")
SUMMARY = ("dim", "window", "negatives", "epochs", "min_count")


def corpus(default: str = "toy") -> Corpus:
    """Draw the corpus picker and return the corpus. `default` holds until one is chosen."""
    page = frame.current()
    if page.corpus is None:
        data_menus.check_whole()
        titles = corpus_titles()
        default = preload.corpus_name() or default
        name = data_menus.asked("corpus") or default
        if name not in titles and not data_menus.is_local(name):
            known = Option(default=default, label="Corpus", help="", choices=tuple(BUILT_IN))
            name = link.read("corpus", known)
        with page.data:
            data_menus.picker("corpus", "Corpus", titles, name)
        whole = _required("corpus", name, titles)
        with page.data:
            text = _draw_filter(whole)
            st.caption(
                f"{counted(text.n_tokens, 'word')} in {counted(text.n_sentences, 'sentence')}"
            )
        page.corpus, page.corpus_name = text, name
    return page.corpus


def second_corpus(label: str, menu: Mapping[str, str], default: str) -> str:
    """Draw a menu of corpora and further choices, as the link's `other`, and return the choice."""
    titles = corpus_titles()
    name = data_menus.asked("other") or default
    if name not in menu and (name in titles or not data_menus.is_local(name)):
        known = Option(default=default, label=label, help="", choices=tuple(menu))
        name = link.read("other", known)
    data_menus.picker("other", label, menu, name)
    if name in titles or name not in menu:
        with frame.current().notes:
            _required("other", name, titles)
    return name


def corpus_name() -> str:
    """The link's name for the corpus in use: "toy", "sotu", "my-3fa2…"."""
    corpus()
    return frame.current().corpus_name


def corpus_titles() -> dict[str, str]:
    """The corpora that this visitor can choose from, by their names in links."""
    titles = {
        name: each.title if name in each.title else f"{each.title} ({name})"
        for name, each in BUILT_IN.items()
    }
    if preload.corpus_name() == preload.NAME:
        titles[preload.NAME] = preload.corpus_title()
    titles |= data_menus.titles()
    titles |= yours({name: own.name for name, own in workspace().corpora.items()})
    return told_apart(titles)


def named_corpus(name: str) -> Corpus:
    """The corpus for one of the names in `corpus_titles`."""
    if name in workspace().corpora:
        return workspace().corpora[name]
    if link_format.is_own(name):
        return data_menus.corpus(name)
    with st.spinner("Reading the corpus…"):
        return publish(load_built_in(name) if name in BUILT_IN else preload.corpus())


def filtered(whole: Corpus, where: str) -> Corpus:
    """The documents that meet a condition, or all of them if there is none."""
    if not where:
        return whole
    priced = cost.selecting(whole)
    task = Task("Select documents", (whole,), where, lambda _: origins.part(whole, where), **priced)
    part = slow.cached(task)
    return publish(part) if is_public(whole) else part


def use_corpus(own: Corpus) -> Corpus:
    """Keep a visitor's corpus and switch to it. Call it in a callback, or rerun after it.

    Returns it as it is kept, under a name that tells it from their others.
    """
    name = workspace().add_corpus(own)
    link.update(corpus=name, vectors=None)  # even if the link had this corpus already
    return workspace().corpora[name]


def settings(
    text: Corpus,
    only: Collection[str] | None = None,
    start_menu: Callable[[], StartingPoint | None] | None = None,
    *,
    model: str = "skipgram",
    unused: Collection[str] = (),
) -> Settings:
    """Draw the model's settings, or `only` some, and return them all as the link has them.

    Name "model" in `only` for the choice of model. `model` holds until one is chosen, and the
    settings that are `unused` on this page are not drawn. A view that gives a `start_menu` must
    train from its choice, which is the frame's `start`.
    """
    page = frame.current()
    if page.chosen_settings:
        return page.chosen_settings
    panel = page.settings
    titles = {name: kind.title for name, kind in MODELS.items()}
    usual, asked = model, st.query_params.get("model", "")
    model = asked if asked in MODELS else usual
    if only is None or "model" in only:
        with panel:
            controls.choice("model", "Model", titles, usual)

    if start_menu and model in STARTABLE:
        with panel:
            page.start = start_menu()
    elif data_menus.asked("start") not in ("", link_format.NO_START) and (
        not only or "dim" in only
    ):
        what = MODELS[model].title if start_menu else "this view"
        frame.note(f"**Start from** does not apply to {what}, which trains on the text alone.")
    start = {"start_from": page.start} if page.start else {}

    options = link_format.linked_options(MODELS[model])
    given = {}
    for name in options.keys() & st.query_params.keys():
        with suppress(InputError):
            given[name] = link_format.decode(st.query_params[name], options[name])
    options = _with_defaults(text, model, given | start)
    for name in options:
        link.read(name, options[name])  # for its note on nonsense, drawn on this page or not

    names = [name for name in only or dict.fromkeys([*FIRST, *options]) if name in options]
    names = [name for name in names if name not in unused]
    in_sight = names if len(names) <= IN_SIGHT + 1 else names[:IN_SIGHT]
    folded = names[len(in_sight) :]
    with panel.container(horizontal=only is None, key="settings-abreast" if only is None else None):
        for name in in_sight:
            controls.setting(name, options[name])
    if folded:
        with panel.expander("More settings"):
            for name in folded:
                controls.setting(name, options[name])
    if any(given[name] != options[name].default for name in given):
        panel.button(
            "Back to recommended",
            icon=":material/undo:",
            type="tertiary",
            on_click=link.update,
            kwargs=dict.fromkeys(link_format.MODEL_SETTINGS - {"model"}),
        )

    if "stop_words" in given:
        own = set(built_in_part(given["stop_words"])[1])  # A built-in list keeps its name.
        spelled = replace(text.reading, lemmas=False).normalize
        given["stop_words"] = tuple(spelled(w) if w in own else w for w in given["stop_words"])
    page.chosen_settings = app_settings(text, model, **given | start)
    if page.start:
        page.start.check(page.chosen_settings)
    _announce_change(text, page.chosen_settings, [n for n in SUMMARY if n in names] or names, given)
    return page.chosen_settings


def _required(key: str, name: str, titles: Mapping[str, str]) -> Corpus:
    """The corpus that the link names under `key`. The page ends here if it is not to be had."""
    if name in titles:
        found = named_corpus(name)
        if name != preload.NAME or data_menus.is_same(key, found.fingerprint):
            return found
    with data_menus.missing(key, name, "a corpus", "that is not in your workspace"):
        link.to("corpus", "Add your text", fresh=True, icon=":material/upload:", view="text")
        link.to(frame.current().page, "Use the four-sentence toy", fresh=True, corpus="toy")
    raise frame.Halt


def _with_defaults(text: Corpus, model: str, given: dict[str, Any]) -> dict[str, Option]:
    """The model's options, each with the value that it would have if the link left it out."""

    def without(name: str | None) -> Settings:
        others = {each: value for each, value in given.items() if each != name}
        try:
            return app_settings(text, model, **others)
        except InputError:  # values that clash: the controls must still be there to mend them
            return app_settings(text, model, start_from=given.get("start_from"))

    usual = without(None)
    return {
        name: replace(option, default=getattr(without(name) if name in given else usual, name))
        for name, option in link_format.linked_options(MODELS[model]).items()
    }


def _draw_filter(whole: Corpus) -> Corpus:
    if whole.n_documents < 2 or not whole.columns:
        return whole
    where = controls.text(
        "where",
        "Only documents where",
        placeholder="year<1900" if "year" in whole.columns else f"{next(iter(whole.columns))}=…",
        help="Columns: " + plain(", ".join(whole.columns)),
    )
    return filtered(whole, where)


def _announce_change(
    text: Corpus, now: Settings, names: list[str], given: Mapping[str, Any]
) -> None:
    name = st.query_params.get("corpus")
    before, st.session_state["_corpus"] = st.session_state.get("_corpus", name), name
    if name and name != before and not given:
        title = corpus_titles().get(name, text.name)
        st.toast(  # a note would push the picture down, and be gone at the next click
            f"Now on **{plain(title)}**, with its recommended settings: "
            f"{plain(wording.describe(now, names))}."
        )
