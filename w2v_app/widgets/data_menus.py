"""Menus of corpora and vectors, and the data that a link names: inside it, missing or removed.

A `key` is a menu's name in links, such as "corpus", and a `name` is its value, such as "toy".
Text in a link is read from the link and takes no place in the workspace, so it is there whatever
the workspace holds, and after a refresh or a restart.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app import link_format, preload
from w2v_app.jobs.task import publish
from w2v_app.jobs.uploads import reading_text
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources.origins import Origin
from w2v_app.widgets import controls, slow
from w2v_app.wording import plain
from w2v_core import Corpus, InputError

CORPORA = ("corpus", "other")  # the link's names for corpora
REMEMBERED = 4  # texts from links that stay in a tab's menus
TITLE_LENGTH = 80
ASK_AGAIN = "Ask the sender for the whole link."


@dataclass
class _LinkText:
    payload: str
    origin: Origin
    pasted: Corpus | None = None  # once it has been read


def asked(key: str) -> str:
    """The name of the data that the link asks for, if any. Text that lost its name still asks."""
    return link.values().get(key) or ("my-" if f"{key}.text" in st.query_params else "")


def is_local(name: str) -> bool:
    """Whether a name stands for data that another browser or another server may lack."""
    return link_format.is_own(name) or name == preload.NAME


def picker(
    key: str,
    label: str,
    titles: Mapping[str, str],
    name: str,
    decides: Collection[str] = (),
    **widget: Any,
) -> None:
    """A menu of data, which is empty when the link names something absent.

    Its default differs between visitors and servers, so it writes down every choice, and a copied
    link spells out even the default. A choice clears the link of the settings that it `decides`.
    """
    if name in titles:
        frame.current().menus[label] = titles[name]
    elif f"{key}.text" not in st.query_params:
        _leave_if_removed(key, name)
    chosen()[key] = name

    def also(choice: str) -> dict[str, str | None]:
        from_link = choice in _link_texts() and choice not in workspace().corpora
        text = {f"{key}.text": _link_texts()[choice].payload} if from_link else {}
        return {**dict.fromkeys(decides), **text}

    shown = name if name in titles else None
    bound = controls.bind(key, shown, default="", also=also, among=titles)
    st.selectbox(
        label,
        list(titles),
        list(titles).index(shown) if shown else None,
        titles.__getitem__,
        placeholder="Choose…",
        **bound,
        **widget,
    )


def chosen() -> dict[str, str]:
    """What this page's menus of data show, by their names in the link."""
    return frame.current().chosen


def note_vectors(name: str) -> None:
    """Note that the page shows these ready-made vectors, chosen in a menu or not."""
    frame.current().vectors_shown[name] = None


def titles() -> dict[str, str]:
    """The corpora that links have brought to this tab, by name."""
    texts = _link_texts()
    for key in CORPORA:
        name, payload = asked(key), st.query_params.get(f"{key}.text")
        if (
            payload
            and link_format.is_own(name)
            and payload != getattr(texts.get(name), "payload", "")
        ):
            texts.pop(name, None)
            with suppress(InputError):  # `missing` says why
                texts[name] = _LinkText(payload, link_format.unpack_payload(payload))
    unused = [name for name in texts if name not in map(asked, CORPORA)]
    for name in unused[: max(0, len(texts) - REMEMBERED)]:
        del texts[name]
    return {name: f"From a link: {_menu_title(each.origin)}" for name, each in texts.items()}


def corpus(name: str) -> Corpus:
    """The corpus for one of the names in `titles`. Reading a large one waits for a button."""
    text = _link_texts()[name]
    if text.origin.built_in:
        found = _read_built_in(text.origin)
    else:
        found = text.pasted = text.pasted or text.origin.read()
    if not name.startswith(link_format.own_name(found.fingerprint)):
        raise InputError(f"The text in this link is not the one that the link names. {ASK_AGAIN}")
    return found


def origin(name: str) -> Origin:
    """Where the corpus for one of the names in `titles` is read from."""
    return _link_texts()[name].origin


def is_same(key: str, fingerprint: str) -> bool:
    """Whether this server's `given` data is what the link's sender had under that name."""
    return st.query_params.get(f"{key}.id") in (None, fingerprint[: link_format.ID_LENGTH])


def check_whole() -> None:
    """End the page here if a long value, such as a stop list, has lost its end."""
    if cut := link_format.cut_off(st.query_params.to_dict()):
        st.warning(
            f"This link was cut off: **{plain(cut[0][:40])}** is not all there. {ASK_AGAIN}",
            icon=":material/content_cut:",
        )
        _forget("Go on with what is left", *(f"{name}.length" for name in cut))
        raise frame.Halt


def missing(key: str, name: str, kind: str, absent: str) -> DeltaGenerator:
    """Say what the link lacks. Returns a row below that, for the ways on."""
    title = _title_in_link(key) or ("" if is_local(name) else plain(name[:40]))
    message = f"This link uses {kind}{f', **{title}**,' * bool(title)} {absent}. "
    if name == preload.NAME:
        message += "The sender's app was started with data that this one was not."
    elif key in ("vectors", "b", "start") and not link_format.is_own(name):
        message += "A downloaded set stays with the computer that ran `w2v download`."
    else:
        message += (
            "Uploads and long texts stay with the browser that added them. "
            "Add the same again and reopen this link, or choose something else."
        )
    if (payload := st.query_params.get(f"{key}.text")) is not None:
        try:
            link_format.unpack_payload(payload)
        except InputError as error:
            message = f"{error} {ASK_AGAIN}"
    with frame.provisional(f"missing-{key}"):
        st.warning(message, icon=":material/folder_off:")
        with (row := st.container(horizontal=True)):
            if name == preload.NAME and f"{key}.id" in st.query_params and _has_given(key):
                _forget("Use this app's own", f"{key}.id", f"{key}.title")
    return row


def removal_notices() -> dict[object, str]:
    """What is still to be said of removed files and runs. The workspace panel says it."""
    return st.session_state.setdefault("_removals", {})


def _forget(label: str, *names: str) -> None:
    st.button(label, on_click=link.update, kwargs=dict.fromkeys(names))


def _has_given(key: str) -> bool:
    return (
        preload.corpus_name() == preload.NAME if key in CORPORA else bool(preload.vectors_title())
    )


def _link_texts() -> dict[str, _LinkText]:
    return st.session_state.setdefault("_texts_from_links", {})


def _title_in_link(key: str) -> str:
    return plain(st.query_params.get(f"{key}.title", "")[:TITLE_LENGTH])


def _menu_title(origin: Origin) -> str:
    if origin.built_in:
        return f"{origin.built_in}, read another way"
    return shorten(origin.text[:200], 26, placeholder="…")


def _read_built_in(origin: Origin) -> Corpus:
    """A class on one link shares the reading, and the runs on it."""
    own = reading_text(origin, workspace().spare)
    task = replace(own, name="Read the corpus", sources=(), settings=origin)
    task = replace(task, run=lambda report: publish(own.run(report)))
    return slow.need(task, about=f"This link reads **{origin.built_in}** with options of its own.")


def _leave_if_removed(key: str, name: str) -> None:
    """If the link names a removed file under `key`, draw the page again without it.

    It may have been removed just now, in another tab, or before Back was pressed.
    """
    if title := workspace().files.removed.get(name):
        removal_notices().setdefault(name, f"You have removed **{plain(title)}**.")
        others = {
            entry: text
            for entry, text in st.query_params.to_dict().items()
            if link_format.subject(entry) in {*link_format.DATA, "first"} - {key}
        }
        link.update(**others, **{key: None})
        st.rerun()
