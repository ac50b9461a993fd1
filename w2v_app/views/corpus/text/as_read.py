"""The corpus as it was read: what looks wrong, sentences beside their tokens, and its files."""

import html
from dataclasses import replace
from textwrap import shorten
from unicodedata import east_asian_width

import pandas as pd
import streamlit as st

from w2v_app.charts.style import MUTED, tint
from w2v_app.views.corpus import chips, preprocessing
from w2v_app.widgets import show, sidebar, text_origins
from w2v_app.wording import plain
from w2v_core import Corpus, InputError
from w2v_core.errors import counted
from w2v_core.text.languages import NAMES
from w2v_core.text.preview import Example, Preview, Problem

MOST_FILES = 1000
# What fits the stage, in characters.
NOTES_ROOM, ROW_ROOM, LONGEST_WORD = 270, 84, 24
CHIP_MARGINS = 3


def finding(corpus: Corpus, seen: Preview) -> str:
    verdicts = []
    if left_out := sum(bool(file.left_out) for file in seen.files):
        verdicts.append(f"**Left out {left_out:,} of {len(seen.files):,} files.**")
    if seen.language in NAMES and corpus.detection and corpus.detection.rivals:
        verdicts.append(f"**Part of it seems to be {NAMES[corpus.detection.rivals[0]]}.**")
    if wrong := len(seen.warnings):
        verdicts.append(f"**{counted(wrong, 'thing')} look{'s' * (wrong == 1)} wrong.**")
    unknown = "; its language is not known" if corpus.detection else ""
    language = f", read as {NAMES[seen.language]}" if seen.language in NAMES else unknown
    return (
        f"**{plain(corpus.name)}** has **{counted(corpus.n_tokens, 'word')}** "
        f"({len(corpus.words):,} different) in {counted(corpus.n_sentences, 'sentence')} and "
        f"{counted(corpus.n_documents, 'document')}{language}. "
        + (" ".join(verdicts) or "Nothing looks wrong.")
    )


def draw(seen: Preview) -> None:
    """Each warning takes the room of one sentence."""
    for warning in seen.warnings:
        _draw_warning(warning)
    examples = seen.examples[: max(1, len(seen.examples) - len(seen.warnings))]
    counts = [chips.Chip(word, tag=f"{count:,}") for word, count in seen.commonest]
    st.html(
        f'<div style="font-size:.875rem">{_examples(examples)}{_heading("Commonest words")}'
        f"{chips.row(_fitting(counts))}</div>"
    )
    if notes := " ".join(_notes(seen)):
        st.caption(plain(shorten(notes, _notes_room(seen), placeholder=" … More below.")))


def draw_all_notes(seen: Preview) -> None:
    """Those for which the stage had no room."""
    if len(" ".join(notes := _notes(seen))) > _notes_room(seen):
        st.subheader("What was read and left out", anchor=False)
        st.markdown("\n".join(f"- {plain(note)}" for note in notes))


def draw_files(corpus: Corpus) -> None:
    """What came of each file, with those that were left out first."""
    if len(corpus.files) < 2:
        return
    files = sorted(corpus.files, key=lambda file: not file.left_out)
    table = pd.DataFrame(
        {
            "file": [file.name for file in files],
            "read as": ["left out" if file.left_out else file.kind for file in files],
            "encoding": [corpus.encodings.get(file.name, "") for file in files],
            "documents": [file.documents for file in files],
            "notes": [file.left_out or " ".join(file.notes) for file in files],
        }
    )
    with st.expander("Each file", expanded=bool(files[0].left_out)):
        show.table(table, "files", shown=table[:MOST_FILES])
        if len(table) > MOST_FILES:
            st.caption(f"The first {MOST_FILES:,} are listed. The CSV has all {len(table):,}.")


def _notes(seen: Preview) -> list[str]:
    """Those on whole files come first."""
    return sorted(seen.notes, key=lambda note: not note.startswith(("Files read", "Left out:")))


def _notes_room(seen: Preview) -> int:
    return NOTES_ROOM // max(1, len(seen.warnings))


def _draw_warning(warning: Problem) -> None:
    name = sidebar.corpus_name()
    origin = text_origins.origin_named(name)
    left, right = st.columns([3, 1], gap="xsmall", vertical_alignment="center")
    left.warning(f":small[{plain(warning.message)}]", icon=":material/warning:")
    if origin and right.button(
        warning.remedy, key=f"mend-{warning.kind}", width="stretch", wrap=True
    ):
        try:
            mended = replace(origin, reading=replace(origin.reading, **warning.changes))
            preprocessing.read_again(name, origin, mended)
        except InputError as error:
            st.error(plain(error), icon=":material/error:")


def _examples(examples: tuple[Example, ...]) -> str:
    cells = [_heading("As written"), _heading("As the model gets it")]
    line = f"border-top:1px solid {tint(MUTED, 0.3)};padding:.3rem 0;overflow-wrap:anywhere"
    for text, tokens, is_cut in examples:
        shown = _fitting(list(map(chips.Chip, tokens)))
        written = text[:ROW_ROOM] + " …" * (is_cut or len(text) > ROW_ROOM)
        row = chips.row(shown, after=is_cut or len(shown) < len(tokens))
        cells += [
            f'<div dir="auto" style="{line};padding-right:1rem">{html.escape(written)}</div>',
            f'<div style="{line}">{row}</div>',
        ]
    return f'<div style="display:grid;grid-template-columns:2fr 3fr">{"".join(cells)}</div>'


def _heading(text: str) -> str:
    return f'<div style="font-weight:600;padding:.2rem 0">{text}</div>'


def _fitting(row: list[chips.Chip]) -> list[chips.Chip]:
    """As many as there is room for, with very long words cut short."""
    fitting, used = [], 0
    for chip in row:
        word = chip.word[:LONGEST_WORD] + "…" * (len(chip.word) > LONGEST_WORD)
        width = sum(1 + (east_asian_width(letter) == "W") for letter in word)
        if (used := used + max(width, len(chip.tag)) + CHIP_MARGINS) > ROW_ROOM:
            break
        fitting.append(chip._replace(word=word))
    return fitting
