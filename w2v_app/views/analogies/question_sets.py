"""Choosing a set of questions, or uploading one."""

import hashlib

import streamlit as st

from w2v_app import links
from w2v_app.jobs import uploads
from w2v_app.jobs.task import publish
from w2v_app.names import yours
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources.questions import QuestionSet, load_questions, own_set, question_sets
from w2v_app.widgets import data_menus, slow
from w2v_app.widgets.uploaders import offered_uploader
from w2v_app.widgets.vectors import InUse
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.questions.read import MAX_BYTES
from w2v_core.options import Option

OWN = "own"
FORMAT = """: capitals
paris france rome italy
: plurals
ship ships law laws"""


def choose(used: InUse) -> str:
    """Draw the menu of sets: the corpus's own first, and the visitor's files last."""
    name = own_set(used.model)
    titles = ({name: load_questions(name).title} if name else {}) | question_sets()
    titles |= yours({name: own.title for name, own in workspace().questions.items()})
    titles[OWN] = "Your own file…"
    if not links.is_own(name := data_menus.asked("questions")):
        known = Option(default=next(iter(titles)), label="Questions", help="", choices=(*titles,))
        name = link.read("questions", known)
    data_menus.picker("questions", "Questions", titles, name)
    return name


def load(name: str) -> QuestionSet:
    """The chosen set. The page ends here while the visitor's own is missing."""
    if name != OWN and not links.is_own(name):
        return publish(load_questions(name))
    own = workspace().questions.get(name)
    if own is None and (name != OWN or "questions.title" in st.query_params):
        data_menus.missing("questions", name, "questions", "that are not in your workspace")
    _draw_uploader(own)
    if name == OWN:
        st.markdown(
            "One question a line, four words **a b c d**: a is to b as c is to d. "
            "A line that starts with a colon names a relation."
        )
        st.code(FORMAT, language=None)
    if own is None:
        raise frame.Halt
    for note in own.notes:
        st.warning(plain(note))
    return own


def _draw_uploader(own: QuestionSet | None) -> None:
    # A new key empties the uploader: the menu says which file is in use.
    key = f"question-file-{st.session_state.setdefault('_question_uploads', 0)}"
    label = "Another question file" if own else "Question file"
    if file := offered_uploader(label, uploads.TEXT, key=key, most=MAX_BYTES):
        try:
            link.update(questions=_keep(Upload(file.name, file.getvalue())))
        except InputError as error:
            st.session_state["_question_refusal"] = str(error)
        st.session_state["_question_uploads"] += 1
        st.rerun()
    if refusal := st.session_state.pop("_question_refusal", None):
        still = f" The file before it, **{plain(own.title)}**, is still in use." if own else ""
        st.error(plain(refusal) + still, icon=":material/error:")


def _keep(file: Upload) -> str:
    listing = slow.now(uploads.reading_questions(file, workspace().spare))
    questions = QuestionSet(file.name, "", tuple(listing), tuple(listing.notes), file.name)
    return workspace().add_questions(questions, hashlib.sha256(file.data).hexdigest())
