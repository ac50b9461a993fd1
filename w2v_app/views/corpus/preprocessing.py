"""The controls for preprocessing: tokenization, encoding, spelling variants and stop words."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote_plus

import streamlit as st

from w2v_app import link_format
from w2v_app.code import Listed
from w2v_app.jobs import uploads
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.sources.origins import Origin
from w2v_app.widgets import controls, sidebar, slow, text_origins
from w2v_app.widgets.uploaders import offered_uploader
from w2v_app.wording import plain
from w2v_core import Corpus, InputError, WordFilter
from w2v_core.errors import counted
from w2v_core.files.decoding import COMMON_ENCODINGS
from w2v_core.files.streams import Upload
from w2v_core.io.word_lists import MAX_LIST_BYTES, parse_variants, read_stop_words, read_variants
from w2v_core.text.languages import AUTO, NAMES, NONE
from w2v_core.text.sentences import sentence_starts
from w2v_core.text.stop_words import list_language, list_note, stop_list
from w2v_core.text.tokens import SKIPPABLE, Reading

TOKENIZERS = {
    "words": "Words",
    "spaces": "Split at spaces",
    "chars": "Characters",
    "given": "Exactly as given",
    "commas": "Split at commas",
}
LANGUAGES = {AUTO: "Detect", NONE: "None of these", **NAMES}
LONGEST_IN_LINK = 40_000  # characters; the server takes a request of up to 64 kB
SPLIT_SENTENCES = Listed(
    sentence_starts, "Find where the sentences begin, since a window stops there."
)


def draw_reading(*, expanded: bool = True) -> None:
    """In the sidebar: how the corpus in use is read, and a button that reads it again."""
    name = sidebar.corpus_name()
    if (origin := text_origins.origin_named(name)) is None:
        return
    with frame.current().settings.expander("How it is read", expanded=expanded):
        with st.form(f"reading-{name}", border=False):
            changed = reading_options(origin, f"reading-{name}", of_files=bool(origin.files))
            submitted = st.form_submit_button("Read again")
        if submitted:
            try:
                read_again(name, origin, changed())
            except InputError as error:
                st.error(plain(error), icon=":material/error:")


def reading_options(origin: Origin, key: str, *, of_files: bool = False) -> Callable[[], Origin]:
    """Draw the options, set as `origin` has them. The result applies them, or raises InputError."""
    options, now = Reading.options(), origin.reading
    tokens = st.selectbox(
        options["tokens"].label,
        list(TOKENIZERS),
        list(TOKENIZERS).index(now.tokens),
        TOKENIZERS.__getitem__,
        key=f"{key}-tokens",
        help=options["tokens"].help,
    )
    language = st.selectbox(
        options["language"].label,
        list(LANGUAGES),
        list(LANGUAGES).index(now.language),
        LANGUAGES.__getitem__,
        key=f"{key}-language",
        help="It decides how words are found, and gives the stop list and the lemmas.",
    )
    merge = options["lemmas"]
    lemmas = st.toggle("Merge word forms", now.lemmas, key=f"{key}-lemmas", help=merge.help)
    case = options["keep_case"]
    keep_case = st.toggle(case.label, now.keep_case, key=f"{key}-case", help=case.help)
    line = options["lines"]
    lines = st.toggle(line.label, now.lines, key=f"{key}-lines", help=line.help)
    skip = st.multiselect(
        options["skip"].label,
        SKIPPABLE,
        [kind for kind in SKIPPABLE if kind in now.skipped],
        lambda kind: kind.replace("-", " ").capitalize(),
        key=f"{key}-skip",
        placeholder="Nothing",
        help="Dates and times, line numbers and speakers' names at the start of a line; numbers "
        "anywhere.",
    )
    unwanted = options["skip_lines"]
    skip_lines = st.text_area(
        unwanted.label,
        "\n".join(now.skip_lines),
        height=68,
        key=f"{key}-skip-lines",
        help=unwanted.help,
    )
    encoding = column = ""
    if of_files:
        encoding = _choose_encoding("Encoding", f"{key}-encoding", origin.encoding)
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
    table_encoding = _choose_encoding("Encoding of that file", f"{key}-variants-encoding")

    def apply() -> Origin:
        variants = parse_variants(typed)
        if table:
            variants += _read_word_list(read_variants, table, table_encoding, workspace().notices)
        reading = replace(
            now,
            tokens=tokens,
            keep_case=keep_case,
            lines=lines,
            language=language,
            lemmas=lemmas,
            variants=variants,
            skip=",".join(skip),
            skip_lines=tuple(filter(str.strip, skip_lines.splitlines())),
        )
        return replace(origin, reading=reading, column=column.strip(), encoding=encoding)

    return apply


def read_again(name: str, before: Origin, origin: Origin) -> None:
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


def read(origin: Origin) -> Corpus:
    """Read a text through the job queue, under a progress bar."""
    return slow.now(uploads.reading_text(origin, workspace().spare), with_stop=True)


def announce(corpus: Corpus) -> None:
    found = corpus.detection.language if corpus.detection else NONE
    words = counted(corpus.n_tokens, "word") + (f" of {NAMES[found]}" if found != NONE else "")
    workspace().notices.append(f"Read {words} from {corpus.name}. Every page now uses it.")


def draw_stop_list(*, with_words: bool = True) -> None:
    """In the sidebar: ways to fill the stop list. `with_words` adds a box to type them in."""
    option = WordFilter.options()["stop_words"]
    words = link.read("stop_words", option)
    with frame.current().settings.expander("Stop list"):
        if with_words:
            controls.setting("stop_words", option)
        language = list_language(sidebar.corpus().reading.language)
        common = st.button(f"Add common {NAMES[language]} words")
        encoding = _choose_encoding("Encoding of your own list", "stop-list-encoding")
        key = f"stop-list-{st.session_state.setdefault('_stop_lists', 0)}"
        file = st.file_uploader(
            "Add your own list",
            key=key,
            max_upload_size=1,
            help="A text or CSV file, with the words between commas, spaces or line breaks.",
        )
        if file or common:
            try:
                notes = [] if file else [list_note(language)]
                more = (
                    _read_word_list(read_stop_words, file, encoding, notes)
                    if file
                    else stop_list(language)
                )
                if file and not "".join(more).isascii():
                    notes.append(
                        "Wrong letters? Empty the list, choose its encoding, and add it again."
                    )
                _add_stop_words(words, more, notes)
            except InputError as error:
                st.error(plain(error), icon=":material/error:")
            else:
                st.session_state["_stop_lists"] += 1  # a new key empties the uploader
                st.rerun()
        if words:
            link.button("Empty the list", stop_words=None)


def _add_stop_words(words: Iterable[str], more: tuple[str, ...], notes: list[str]) -> None:
    both = sorted({*words, *more})
    if not more:
        raise InputError("The file has no words. Give one stop word a line.")
    if len(quote_plus(link_format.encode(both))) > LONGEST_IN_LINK:
        raise InputError(
            f"A list of {len(both):,} stop words is too long for a link, where the app keeps its "
            "settings. Shorten it, or use w2v train --stop-words on your own computer."
        )
    link.update(stop_words=both)
    notes = [f"The stop list now has {counted(len(both), 'word')}.", *notes]
    workspace().notices.append(" ".join(notes))


def _read_word_list(
    read: Callable[..., tuple[str, ...]], file: Any, encoding: str, notes: list[str]
) -> tuple[str, ...]:
    """Read an uploader's stop list or table of variants, through the job queue."""
    read, upload = partial(read, encoding=encoding, notes=notes), Upload(file.name, file.getvalue())
    return slow.now(uploads.reading_words(read, upload, workspace().spare))


def _choose_encoding(label: str, key: str, now: str = "") -> str:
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
