"""Sentences as HTML, which wraps as a chart cannot: as written, or as a row of marked tokens."""

import html
from collections.abc import Iterable
from typing import NamedTuple

from w2v_app.charts.style import ACCENT, CENTER, CONTEXT, MUTED, SERIES, tint
from w2v_core import Corpus

STOPPED, RARE, SKIPPED = SERIES[3], SERIES[1], SERIES[2]


def _box(color: str, fill: float, line: str = "solid") -> str:
    return f"background:{tint(color, fill)};border-color:{color};border-style:{line};"


# Each look differs from the others in more than its color.
LOOKS = {
    "plain": f"background:{tint(MUTED, 0.14)};",
    "gap": "opacity:.6;",
    "marked": _box(ACCENT, 0.22) + "font-weight:600;",
    "center": _box(CENTER, 0.35) + "font-weight:700;",
    "context": _box(CONTEXT, 0.16),
    "cut": _box(CONTEXT, 0, "dashed") + "text-decoration:line-through;",
    "stopped": _box(STOPPED, 0.14) + "text-decoration:line-through;",
    "rare": _box(RARE, 0.14, "dotted") + "text-decoration:line-through;",
    "skipped": _box(SKIPPED, 0.14, "dashed") + "text-decoration:line-through;",
}


class Chip(NamedTuple):
    word: str
    look: str = "plain"
    tag: str = ""  # in small letters under the word


GAP = Chip("…", "gap")


def row(chips: Iterable[Chip], *, before: bool = False, after: bool = False) -> str:
    """The chips, wrapped like text. `before` and `after` show that the sentence goes on."""
    drawn = "".join(map(_chip, [*[GAP] * before, *chips, *[GAP] * after]))
    return f'<div dir="auto" style="display:flex;flex-wrap:wrap;gap:.35rem .3rem">{drawn}</div>'


def _chip(chip: Chip) -> str:
    box = "display:block;padding:.1rem .45rem;border:1.5px solid transparent;border-radius:.4rem;"
    tag = f'<span style="font-size:.72rem;opacity:.8">{html.escape(chip.tag)}</span>'
    return (
        '<span style="display:flex;flex-direction:column;text-align:center;overflow-wrap:anywhere">'
        f'<span data-look="{chip.look}" style="{box}{LOOKS[chip.look]}">{html.escape(chip.word)}'
        f"</span>{tag if chip.tag else ''}</span>"
    )


def quotation(text: str, source: str = "") -> str:
    """Text as it was written, with where it is from."""
    return (
        f'<div style="font-size:.8rem;opacity:.7">{html.escape(source)}</div>'
        f'<div dir="auto" style="margin-bottom:.4rem;overflow-wrap:anywhere">{html.escape(text)}'
        "</div>"
    )


def card(before: str, after: str) -> str:
    """Two pieces of HTML in a box: side by side if both are short, else one under the other."""
    box = f"border:1px solid {tint(MUTED, 0.3)};border-radius:.5rem;padding:.5rem .9rem;"
    return (
        f'<div style="{box}display:flex;flex-wrap:wrap;align-items:center;column-gap:1rem">'
        f'<div style="min-width:40%">{before}</div>{after}</div>'
    )


def excerpt(corpus: Corpus, sentence: int, characters: int) -> str:
    """A sentence as written, cut short with … if it is longer."""
    start, end = corpus.written.bounds[sentence]
    pieces = corpus.written.pieces[start : min(end, start + characters + 1)].tolist()
    text = " ".join(corpus.written.spellings[piece][: characters + 1] for piece in pieces)
    return text if len(text) <= characters else text[:characters].rstrip() + "…"
