"""Copy link: the link that gives this picture in another browser, and what its sender is told."""

from dataclasses import dataclass, field

import streamlit as st

from w2v_app import internals, link_format, preload
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources.origins import origin_of
from w2v_app.widgets import data_menus, sidebar, vectors
from w2v_app.wording import plain
from w2v_core.settings import Settings

SCRIPT = internals.script(__file__)
CHAT_LENGTH = 2_000  # characters in a message, in the strictest of the common chats
BELONGING = {
    "corpus": {"corpus", "where", *link_format.MODEL_SETTINGS},
    "vectors": {"vectors", "first"},
    "start": {"start"},
}
ALSO_SHOWN = "view.files"  # the sender's files that the page showed beside the chosen data


@dataclass
class Copy:
    """A link in the making."""

    values: dict[str, str]
    remarks: list[str] = field(default_factory=list)
    has_text: bool = False
    lacks: str = ""  # "file" or "text"

    @property
    def label(self) -> str:
        if self.has_text:
            return "Copy link with your text" + f", without a {self.lacks}" * bool(self.lacks)
        return "Copy link" + f" without your {self.lacks}" * bool(self.lacks)

    def add_file(self, entry: str, title: str) -> None:
        self.values[entry] = title[: data_menus.TITLE_LENGTH]
        self.lacks = "file"
        self.remarks.append(
            f"{title} cannot travel in a link. The link has its name, and says that it is missing."
        )


def draw() -> None:
    """Call it after the page, which has by then said what it shows."""
    page = frame.current()
    copy = Copy(_spelled_out())
    for key in (
        data_menus.chosen() or BELONGING
    ):  # Home chooses nothing, and hands on what it was given
        _add_data(copy, key, copy.values.get(key, ""))
    _add_other_files(copy)
    _add_run(copy)
    query = link_format.query(copy.values)
    if len(query) > CHAT_LENGTH:
        copy.remarks.append(f"At over {CHAT_LENGTH:,} characters, it is too long for some chats.")
    data = {
        "query": query,
        "label": copy.label,
        "remarks": list(dict.fromkeys(copy.remarks)),
        "animations": page.animations,
    }
    st.components.v2.component("copy_link", js=SCRIPT, isolate_styles=False)(
        key="_copy_link", data=data, width="content"
    )


def _spelled_out() -> dict[str, str]:
    """The address's values, with the defaults that another browser might not share."""
    page, chosen = frame.current(), data_menus.chosen()
    values = link.values() | chosen | ({"view": page.view} if page.view else {})
    # One's own data is left out of a page that does not use it.
    for key, names in BELONGING.items():
        if chosen and key not in chosen and data_menus.is_local(values.get(key, "")):
            values = {n: text for n, text in values.items() if link_format.subject(n) not in names}
    return {name: text for name, text in values.items() if not name.endswith(".text")}


def _add_data(copy: Copy, key: str, name: str) -> None:
    if not data_menus.is_local(name):
        return
    own = workspace().files.titles
    titles = sidebar.corpus_titles() if key in data_menus.CORPORA else own | vectors.titles()
    if name not in titles:
        copy.remarks.append("It names data that is missing here too.")
    elif name == preload.NAME:
        _add_given(copy, key, titles[name])
    elif key in data_menus.CORPORA:
        _add_corpus(copy, key, name)
    else:
        copy.add_file(f"{key}.title", own[name])


def _add_corpus(copy: Copy, key: str, name: str) -> None:
    own = workspace().corpora.get(name)
    origin = data_menus.origin(name) if own is None else origin_of(own)
    if origin and (payload := link_format.pack_payload(origin)):
        copy.values[f"{key}.text"] = payload
        if origin.built_in and not origin.reading.variants:
            return
        copy.has_text = True
        what = "spelling variants are" if origin.built_in else "text is"
        copy.remarks.append(f"Your {what} in the link, for anyone who gets it to read.")
    elif own is not None and (origin is None or origin.files):
        copy.add_file(f"{key}.title", own.name)
    else:  # A pasted text is named by its first words, so even its name stays here.
        copy.values[f"{key}.title"] = "a long pasted text"
        copy.lacks = copy.lacks or "text"
        copy.remarks.append(
            f"Your text is too long to travel: a link takes {link_format.MAX_PACKED:,} characters "
            "once compressed, which is about 400 words. The link says that it is missing."
        )


def _add_given(copy: Copy, key: str, title: str) -> None:
    """Every server calls the data that it was started with `given`, so the link says which."""
    if f"{key}.id" not in copy.values:
        is_corpus = key in data_menus.CORPORA
        digest = (
            preload.corpus().fingerprint
            if is_corpus
            else vectors.fingerprint(preload.vectors().vectors)
        )
        copy.values[f"{key}.id"] = digest[: link_format.ID_LENGTH]
        copy.values[f"{key}.title"] = title[: data_menus.TITLE_LENGTH]
    copy.remarks.append(f"It names {title}, and works where the app was started with that.")


def _add_other_files(copy: Copy) -> None:
    """Files that are in no menu of data: vectors that each get a column."""
    shown, opened = frame.current().vectors_shown, workspace().opened
    beside = [name for name in shown if name not in copy.values.values()]
    here = ", ".join(opened[name].name for name in beside if name in opened)
    sent = copy.values.get(ALSO_SHOWN, "")[: data_menus.TITLE_LENGTH]
    if sent and sent != here[: data_menus.TITLE_LENGTH]:
        frame.note(f"The sender also saw **{plain(sent)}** here. Files do not travel in a link.")
    if here:
        copy.add_file(ALSO_SHOWN, here)


def _add_run(copy: Copy) -> None:
    """The picture on screen is not always the one that the sidebar's settings give."""
    page = frame.current()
    now, then = page.chosen_settings, page.outdated
    if isinstance(then, Settings):
        names = link_format.linked_options(type(then))
        changes = {name: getattr(then, name) for name in names} | {"model": then.name}
        copy.values = link_format.changed(
            copy.values, dict.fromkeys(link_format.MODEL_SETTINGS) | changes
        )
        copy.remarks.append("It has the settings of the earlier run on screen, not the sidebar's.")
    if page.stopped:
        copy.remarks.append("The run on screen was stopped. The link asks for a whole one.")
    if getattr(then or now, "asynchronous", False):
        copy.remarks.append("Asynchronous training gives slightly different vectors each time.")
