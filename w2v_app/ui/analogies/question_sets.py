"""Choosing a set of questions, or uploading one."""

import streamlit as st

from w2v_app.jobs import uploads
from w2v_app.jobs.task import publish
from w2v_app.sources.questions import QuestionSet, load_questions, own_set, question_sets
from w2v_app.ui import controls, frame, linked, slow
from w2v_app.ui.uploader import offered_uploader
from w2v_app.ui.vectors import InUse
from w2v_app.ui.visitor import workspace
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.formats.questions import MAX_BYTES
from w2v_core.text.files import Upload

OWN = "own"
FORMAT = """: capitals
paris france rome italy
: plurals
ship ships law laws"""


def choose(used: InUse) -> str:
    """Draw the menu of sets, the corpus's own first."""
    name = own_set(used.model)
    titles = {name: load_questions(name).title} if name else {}
    return controls.choice(
        "questions", "Questions", titles | question_sets() | {OWN: "Your own file…"}
    )


def load(name: str) -> QuestionSet:
    """The chosen set. The page ends here while the visitor's own is missing or unreadable."""
    if name != OWN:
        return publish(load_questions(name))
    offered_uploader(
        "Question file", uploads.TEXT, key="question-file", most=MAX_BYTES, on_change=_read_upload
    )
    if refusal := st.session_state.pop("_question_refusal", None):
        st.error(plain(refusal), icon=":material/error:")
    own = workspace().questions
    linked.note_upload("questions", own.title if own else None)
    if own is None:
        st.markdown(
            "One question a line, four words **a b c d**: a is to b as c is to d. "
            "A line that starts with a colon names a relation."
        )
        st.code(FORMAT, language=None)
        raise frame.Halt
    for note in own.notes:
        st.warning(plain(note))
    return own


def _read_upload() -> None:
    """Keep the questions in the workspace: the uploader forgets its file when out of sight."""
    file = st.session_state["question-file"]
    if file is None:
        workspace().set_questions(None)
        return
    try:
        listing = slow.now(uploads.reading_questions(Upload(file.name, file.getvalue())))
        origin, notes = f"From {file.name}.", tuple(listing.notes)
        workspace().set_questions(QuestionSet(file.name, origin, tuple(listing), notes))
    except InputError as error:
        st.session_state["_question_refusal"] = str(error)
