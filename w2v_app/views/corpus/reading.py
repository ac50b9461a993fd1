"""The choices for reading a text, for a new one and for the one in use."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from w2v_app.jobs import uploads
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources.origins import Origin
from w2v_app.widgets import sidebar, slow, text_origins
from w2v_app.widgets.uploaders import offered_uploader
from w2v_app.wording import counted, plain
from w2v_core.errors import InputError
from w2v_core.files.decoding import COMMON_ENCODINGS
from w2v_core.files.streams import Upload
from w2v_core.io.word_lists import MAX_LIST_BYTES, parse_variants, read_variants
from w2v_core.text.corpus import Corpus
from w2v_core.text.tokens import Reading

TOKENS = {
    "words": "Words",
    "spaces": "Split at spaces",
    "chars": "Characters",
    "given": "Exactly as given",
}


def choices(origin: Origin, key: str, *, of_files: bool = False) -> Callable[[], Origin]:
    """Draw the choices, set as `origin` has them. The result applies them, or refuses them."""
    options, now = Reading.options(), origin.reading
    tokens = st.selectbox(
        options["tokens"].label,
        list(TOKENS),
        list(TOKENS).index(now.tokens),
        TOKENS.__getitem__,
        key=f"{key}-tokens",
        help=options["tokens"].help,
    )
    case = options["keep_case"]
    keep_case = st.toggle(case.label, now.keep_case, key=f"{key}-case", help=case.help)
    line = options["lines"]
    lines = st.toggle(line.label, now.lines, key=f"{key}-lines", help=line.help)
    encoding = column = None
    if of_files:
        encoding = choose_encoding("Encoding", f"{key}-encoding", origin.encoding)
        column = st.text_input(
            "Text column of a table", origin.column, key=f"{key}-column", placeholder="Detect"
        )
    typed = st.text_area(
        options["variants"].label,
        "\n".join(now.variants),
        height=68,
        placeholder="colour, color",
        key=f"{key}-variants",
        help="A variant and then its standard spelling on each line.",
    )
    table = offered_uploader(
        "Or a file of variants", uploads.WORDS, key=f"{key}-variants-file", most=MAX_LIST_BYTES
    )
    table_encoding = choose_encoding("Encoding of that file", f"{key}-variants-encoding")

    def apply() -> Origin:
        variants = parse_variants(typed)
        if table:
            variants += read_words(read_variants, table, table_encoding, workspace().notices)
        reading = Reading(tokens=tokens, keep_case=keep_case, lines=lines, variants=variants)
        return replace(
            origin, reading=reading, column=(column or "").strip(), encoding=encoding or ""
        )

    return apply


def choose_encoding(label: str, key: str, now: str = "") -> str:
    """A menu of encodings. Empty means that it is detected."""
    encodings = list(dict.fromkeys(["", *COMMON_ENCODINGS, now]))
    chosen = st.selectbox(
        label,
        encodings,
        encodings.index(now),
        lambda name: name or "Detect",
        key=key,
        help="Choose one, or type the name of another.",
        accept_new_options=True,
    )
    return chosen or ""


def draw_in_sidebar(*, expanded: bool = True) -> None:
    """The choices for the corpus in use, and a button that reads it again with them."""
    name = sidebar.corpus_name()
    if (origin := text_origins.origin_named(name)) is None:
        return
    with frame.current().settings.expander("How it is read", expanded=expanded):
        with st.form(f"reading-{name}", border=False):
            changed = choices(origin, f"reading-{name}", of_files=bool(origin.files))
            submitted = st.form_submit_button("Read again")
        if submitted:
            try:
                _read_again(name, origin, changed())
            except InputError as error:
                st.error(plain(error), icon=":material/error:")


def read(origin: Origin) -> Corpus:
    """Read in turn, under a progress bar."""
    return slow.now(uploads.reading_text(origin, workspace().spare))


def read_words(
    read: Callable[..., tuple[str, ...]], file: Any, encoding: str, notes: list[str]
) -> tuple[str, ...]:
    """Read an uploader's stop list or table of variants, in turn."""
    read, upload = partial(read, encoding=encoding, notes=notes), Upload(file.name, file.getvalue())
    return slow.now(uploads.reading_words(read, upload, workspace().spare))


def announce(corpus: Corpus) -> None:
    workspace().notices.append(
        f"Read {counted(corpus.n_tokens, 'word')} from {corpus.name}. Every page now uses it."
    )


def _read_again(name: str, before: Origin, origin: Origin) -> None:
    """The new reading takes the old one's place, unless a model was trained on that."""
    if origin == before:
        st.caption("It is already read this way.")
        return
    corpus = None if origin.is_as_built_in else read(origin)
    space, new = workspace(), origin.built_in
    replacing = "" if any(name in run.link.values() for run in space.runs) else name
    if corpus is None:
        space.remove(replacing)
    else:
        new = space.add_corpus(corpus, replacing)
        announce(space.corpora[new])
    link.update(**link.carried() | {"corpus": new})
    st.rerun()
