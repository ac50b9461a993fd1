"""Grow a list of words from seeds. The accepted and the rejected words both live in the link."""

from typing import Any, NamedTuple

import streamlit as st

from w2v_app.code import Listed, Listing, Script
from w2v_app.recipes import command
from w2v_app.session import link
from w2v_app.views.explore.axes import inputs
from w2v_app.widgets import controls, preambles, rare_words, show, stage
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import grow_list
from w2v_core.associations.growing import Grown
from w2v_core.associations.weat import LISTS
from w2v_core.errors import counted
from w2v_core.io.word_lists import word_list_bytes


class Shown(NamedTuple):
    used: InUse
    grown: Grown
    rare: bool


def draw(used: InUse, word: str) -> Shown | None:
    with stage.controls():
        kept = inputs.list_box("accepted", "Your list", [word], height=140)
        rejected = inputs.list_box("rejected", "Rejected", placeholder="Not these, nor their like")
        rare = bool(used.vectors.too_rare.any()) and controls.setting("rare", rare_words.RARE)
        row = st.container(horizontal=True, gap="xsmall")
    with row, st.popover("Open a list", icon=":material/upload:"):
        inputs.open_list("accepted")
    if not kept:
        stage.picture().info("Type a word or two to start from.")
        return None
    grown = grow_list(used.vectors, kept, rejected, rare=rare)
    stage.finding(
        f"**Nearest to your list is "
        f"{plain(grown.suggestions[0].word)}.** Accept or reject one, and the rest are ranked anew."
        if grown.suggestions
        else "These vectors hold no other word to suggest."
    )
    with stage.picture():
        _draw_suggestions(grown, kept, rejected)
    inputs.show_notes(grown.notes)

    listed = [*grown.words, *(each for each in kept if each in grown.missing)]
    with row:
        show.download("Save", "words.txt", lambda: word_list_bytes(listed), type="primary")
    with st.container(horizontal=True, vertical_alignment="center"):
        link.button("Place them", do=None, placed=listed)
        for name in LISTS:
            changes: dict[str, Any] = {"do": "test", f"list_{name}": listed}
            link.button(f"Test as {name}", **changes)
    return Shown(used, grown, rare)


def _draw_suggestions(grown: Grown, kept: list[str], rejected: list[str]) -> None:
    with st.container(gap=None):
        for each in grown.suggestions:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                # The key has the word, so that a late second click cannot judge the next one.
                for label, icon, changes in (
                    ("Accept", "check", {"accepted": [*kept, each.word]}),
                    ("Reject", "close", {"accepted": kept, "rejected": [*rejected, each.word]}),
                ):
                    key, icon = f"{label}-{each.word}", f":material/{icon}:"
                    st.button(
                        label, key, on_click=link.update, kwargs=changes, icon=icon, type="tertiary"
                    )
                seen = "" if each.count is None else f" · {counted(each.count, 'use')}"
                st.markdown(f"**{plain(each.word)}** :gray[{each.cosine:.2f}{seen}]")


def listing(shown: Shown) -> Listing:
    return [Listed(grow_list, "Look near the accepted words, and away from the rejected.")]


def script(script: Script, shown: Shown) -> None:
    file, grown = preambles.vectors(script, shown.used), shown.grown
    script.listed("words", grown.words)
    script.listed("rejected", grown.rejected)
    script.add(
        """
        for each in w2v.grow_list(vectors, words, rejected, rare=$rare).suggestions:
            print(each.word, round(each.cosine, 2))
        """,
        rare=shown.rare,
    )
    lists = {"words": ",".join(grown.words), "reject": ",".join(grown.rejected)}
    flags = {**lists, "rare": shown.rare, "first": file.first}
    script.commands.append(command("grow", [file.path], flags))


PART = View("grow", "Grow a list", draw, listing, script)
