"""What the Compare views share: the run with its control, the word in focus, and its lists."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from w2v_app import estimates, wording
from w2v_app.charts.comparison import aligned_words
from w2v_app.jobs.task import Task
from w2v_app.recipes import Text, for_texts
from w2v_app.report import findings
from w2v_app.session import frame, link
from w2v_app.widgets import controls, sentences, show, shown, sidebar, slow, words
from w2v_app.wording import plain
from w2v_core.compare.agreement import AlignedMap
from w2v_core.compare.change import Periods, Side, compare_periods
from w2v_core.compare.control import Control, shuffle_units
from w2v_core.compare.sides import Sides, without_copies
from w2v_core.errors import InputError
from w2v_core.models import cost
from w2v_core.models.fasttext import without_spelling
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import WordFilter
from w2v_core.vectors import Ranking, Vectors

SENTENCES = 4  # a side
COPY_PASSES = 20  # what looking for copies takes, in simple passes over the text
TWO_PLACES = st.column_config.NumberColumn(format="%.2f")


def compared(
    sources: tuple[Corpus, ...], texts: Sequence[Text], flags: Mapping[str, object], sides: Sides
) -> Periods:
    """Draw the settings and get the result. Until there is one, the page ends here.

    `texts` and `flags` are the sources and their division, as `w2v compare` names them.
    """
    sides = slow.need(
        _copies_task(sources, flags, sides), about="Copies count once, so they are found first."
    )
    settings = sidebar.settings(sides.corpus)
    with frame.current().settings.expander("The control"):
        chosen = {name: controls.setting(name, each) for name, each in Control.options().items()}
    control = Control(**chosen)
    shuffle_units(sides)  # so that a text too short to shuffle is refused before the button
    task = Task(
        "Compare",
        sources,
        (tuple(flags.items()), settings, control),
        lambda report: compare_periods(
            sides, settings=settings, control=control, on_progress=report
        ),
        **cost.comparing(sides.corpus, settings, sides.tokens, control.random_splits),
        locally=lambda: "\n".join(for_texts(texts, flags, settings, control).commands),
    )
    sizes = [
        f"**{plain(name)}** ({tokens:,} words)"
        for name, tokens in zip(sides.names, sides.tokens, strict=True)
    ]
    trained = without_spelling(settings)
    about = (
        f"Trains {trained.title} ({wording.describe(trained, sidebar.SUMMARY)}) on "
        f"{', '.join(sizes[:-1])} and {sizes[-1]}. Then it does the same on "
        f"{control.random_splits} random splits of that text, to see how far words move by chance."
    )
    about += f" {sides.copies.note}" if sides.copies else ""
    found = slow.need(task, about=about, keep=True)
    if notes := found.widest.notes:
        st.info("  \n".join(map(plain, notes)), icon=":material/info:")
    return found


def _copies_task(
    sources: tuple[Corpus, ...], flags: Mapping[str, object], sides: Sides
) -> Task[Sides]:
    searching = cost.stream(sides.corpus, WordFilter(), COPY_PASSES)
    priced = cost.total(searching, estimates.selecting(sides.corpus))
    division = tuple(flags.items())
    return Task("Look for copies", sources, division, lambda _: without_copies(sides), **priced)


def word_in_focus(default: str, spell: Callable[[str], str]) -> str:
    """The typed word as the vectors spell it. One that they lack gives way to the default."""
    typed = controls.word(default, width=320)
    try:
        word = spell(typed)
    except InputError as error:
        st.warning(
            f"{plain(error)} Showing **{plain(default)}** instead.", icon=":material/search_off:"
        )
        word = default
    shown.note(word=word)
    return word


def draw_neighbors(
    names: Sequence[str], both: Sequence[Vectors], word: str, near: Sequence[Ranking]
) -> None:
    """Two lists abreast."""
    tables = findings.side_by_side(both, word, near)
    for number, column in enumerate(st.columns(2, gap="large")):
        with column:
            st.markdown(f"**{plain(names[number])}**")
            if near[number]:
                table, name = tables[number], f"neighbors-{'ab'[number]}"
                words.table(table, name, ("neighbor",), column_config={"cosine": TWO_PLACES})
            else:
                st.caption("Too rare here to have a vector.")


def draw_map(
    both: tuple[Vectors, Vectors],
    anchors: int,
    word: str,
    place: Callable[[str], AlignedMap | None],
    names: Sequence[str],
) -> None:
    """`place` turns one set of vectors onto the other, by so many `anchors`."""
    priced = estimates.aligning(*both, anchors)
    task = Task("Draw both on one map", both, (word, anchors), lambda _: place(word), **priced)
    if placed := slow.offer(task):
        words.chart(
            aligned_words(placed, names, show.picture_pixels(400, phone=250)), "aligned-map"
        )
        st.caption(findings.map_caption(placed))


def draw_sentences(sides: Sequence[Side], word: str) -> None:
    """A few sentences from each side, two sides abreast."""
    for first in range(0, len(sides), 2):
        for number, column in zip(
            range(first, len(sides)), st.columns(2, gap="large"), strict=False
        ):
            with column:
                st.markdown(f"**{plain(sides[number].name)}**")
                search = partial(sides[number].sentences, word)
                sentences.draw(search, SENTENCES, f"sentences-{number + 1}")


def draw_examples() -> None:
    with st.container(horizontal=True):
        link.to("corpus", "Add your own text", fresh=True, icon=":material/upload:", view="text")
        link.to(
            "compare",
            "Try the State of the Union addresses",
            fresh=True,
            icon=":material/history_edu:",
            corpus="sotu",
            view=st.query_params.get("view"),
        )
