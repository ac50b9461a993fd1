"""A box for the sentences of an exercise."""

import streamlit as st

from w2v_app.session import link
from w2v_app.sources.origins import Origin
from w2v_app.widgets import sidebar
from w2v_app.wording import plain
from w2v_core.counts.cooccurrence import Counting
from w2v_core.counts.weighting import Weighting
from w2v_core.errors import InputError
from w2v_core.text.tokens import Reading

CHOICES = (*Counting.options(), *Weighting.options(), "rank", "unit", "turn", "code")


def offer(counting: Counting) -> None:
    def use() -> None:
        state = st.session_state
        text, exactly = state["own_text"], state["own_exactly"]
        reading = Reading(tokens="spaces", keep_case=True) if exactly else Reading(lines=True)
        # Another corpus empties the link. What the last one brought along, such as START and END,
        # was never in it, and so only the visitor's choices are put back.
        chosen = {name: st.query_params[name] for name in CHOICES if name in st.query_params}
        try:
            sidebar.use_corpus(Origin(text=text, reading=reading).read())
        except InputError as error:
            state["own_refusal"] = str(error)
        else:
            link.update(**chosen | {"window": counting.window})

    with st.expander("Count your own sentences"), st.form("own", border=False):
        st.text_area("One sentence a line", key="own_text", max_chars=100_000)
        st.checkbox("Split at spaces only, and keep case", True, key="own_exactly")
        st.form_submit_button("Count them", on_click=use)
        if refusal := st.session_state.pop("own_refusal", None):
            st.error(plain(refusal))
