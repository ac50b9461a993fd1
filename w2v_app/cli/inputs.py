"""What commands read: CORPUS with the text flags, and VECTORS with --first."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from w2v_app.cli import output
from w2v_app.cli.flags import Flag, given, group_flags, model_settings, together
from w2v_app.recipes import flags_for
from w2v_app.sources.corpora import BUILT_IN, load_built_in, settings_for
from w2v_app.sources.vectors import files_of, resolve_vectors, starting_point
from w2v_core import Corpus, InputError, WordFilter, read_corpus
from w2v_core.errors import counted, listed
from w2v_core.io import word_lists
from w2v_core.io.vectors.load import Opened
from w2v_core.models.start import STARTABLE, StartingPoint
from w2v_core.settings import Settings
from w2v_core.text.languages import AUTO, NAMES
from w2v_core.text.preview import Problem, all_changes, problems
from w2v_core.text.stop_words import list_note, stop_list
from w2v_core.text.tokens import Reading

_flag = partial(click.option, cls=Flag, section="Text")
text_flags = together(
    click.argument("corpus", nargs=-1, metavar="CORPUS..."),
    _flag("--column", metavar="NAME", help="The column that holds the text, in a table."),
    _flag("--where", metavar="CONDITION", help='Read only some documents, as in "year<1900".'),
    _flag("--encoding", metavar="NAME", help="The files' encoding; by default it is detected."),
    group_flags(Reading, "Text"),
    _flag(
        "--variants",
        "variant_files",
        metavar="FILE",
        multiple=True,
        help="A table of spellings to read as another, a pair a line: colour, color.",
    ),
    _flag("--variant", metavar="PAIR", multiple=True, help='One such pair: "colour color".'),
    _flag(
        "--skip-line",
        metavar="LINE",
        multiple=True,
        help=f"{Reading.options()['skip_lines'].help} Repeat the flag for each.",
    ),
    group_flags(WordFilter, "Text"),
    _flag(
        "--stop-words",
        "stop_lists",
        metavar="[LIST]",
        multiple=True,
        is_flag=False,
        flag_value=AUTO,
        help="Words to leave out: a file, words between commas, or a language. Alone, the list of "
        "the text's language.",
    ),
    _flag("--stop-word", metavar="WORD", multiple=True, help="One such word, letter for letter."),
    _flag(
        "--list-encoding",
        metavar="NAME",
        help="The encoding of stop lists and tables of variants; by default it is detected.",
    ),
)
start_flags = together(
    _flag(
        "--start-from",
        section="Model",
        metavar="VECTORS",
        help="Begin at these vectors, or continue this model: a file, reference or a downloaded "
        "name. They set the dimensions. For skipgram, cbow.",
    ),
    _flag(
        "--start-first",
        section="Model",
        type=click.IntRange(min=1),
        metavar="N",
        help="Open only the first N words of the start.",
    ),
)


@dataclass(frozen=True)
class Request:
    """What a command's text and model flags ask for. Making it reads no corpus, so it is quick."""

    corpus: tuple[str, ...]
    column: str | None
    where: str | None
    encoding: str | None
    reading: dict[str, Any]  # only what was given
    settings: dict[str, Any]  # the same, and the model's name
    inputs: tuple[Path, ...]  # every file and folder that is read
    list_notes: tuple[str, ...]  # how the files of stop words and variants were read
    filed_stop_words: tuple[str, ...]  # those that came from files
    stop_languages: tuple[str, ...]  # whose built-in lists are to be added; `AUTO` is the text's

    @classmethod
    def of(cls, flags: Mapping[str, Any]) -> "Request":
        corpus, stop_lists = flags["corpus"], flags["stop_lists"]
        if not corpus and stop_lists and not _list_language(stop_lists[-1]):  # --stop-words CORPUS
            corpus, stop_lists = stop_lists[-1:], (*stop_lists[:-1], AUTO)
        if not corpus:
            raise InputError(f"Name a corpus: files, folders or one of {', '.join(BUILT_IN)}.")
        encoding = flags["list_encoding"]
        notes: list[str] = []
        own_lists = filterfalse(_list_language, stop_lists)
        lists = {value: _stop_list(value, encoding, notes) for value in own_lists}
        stop_words = [word for words in lists.values() for word in words]
        variants = [
            pair
            for file in flags["variant_files"]
            for pair in word_lists.read_variants(file, encoding, notes)
        ]
        if encoding and not notes:
            raise InputError("--list-encoding is for a file of stop words or variants. Give one.")
        filed = [word for value in filter(os.path.isfile, lists) for word in lists[value]]
        if not encoding and not "".join(filed + variants).isascii():
            notes.append("If those letters are wrong, give --list-encoding, such as windows-1252.")
        named = (*corpus, *stop_lists, *flags["variant_files"])
        return cls(
            corpus,
            flags["column"],
            flags["where"],
            flags["encoding"],
            given(flags, Reading)
            | {"variants": (*variants, *flags["variant"]), "skip_lines": flags["skip_line"]},
            model_settings(flags) | {"stop_words": (*stop_words, *flags["stop_word"])},
            tuple(Path(name) for name in named if os.path.exists(name)),
            tuple(notes),
            tuple(filed),
            tuple(filter(None, map(_list_language, stop_lists))),
        )

    def with_start(self, flags: Mapping[str, Any]) -> "Request":
        """Open what `start_flags` name, if anything. A model is by default continued as it is."""
        source, first = flags["start_from"], flags["start_first"]
        if source is None:
            if first:
                raise InputError("--start-first is for --start-from. Give both, or neither.")
            return self
        opened = read_vectors(source, first)
        start = starting_point(opened, opened.name, first)
        settings: dict[str, Any] = self.settings | {"start_from": start}
        is_unsaid = (
            click.get_current_context().get_parameter_source("model") is ParameterSource.DEFAULT
        )
        if is_unsaid and start.settings and start.settings.name in STARTABLE:
            settings["model"] = start.settings.name
        start.advice(settings["model"])  # refuses a model that takes none
        return replace(self, settings=settings, inputs=(*self.inputs, *files_of(source)))

    @property
    def start(self) -> StartingPoint | None:
        return self.settings.get("start_from")

    def read(self) -> Corpus:
        """Read the corpus, and say what was found."""
        with output.progress("Reading") as report:
            if name := built_in(self.corpus):
                corpus = self._read_built_in(name)
            else:
                corpus = read_corpus(
                    [Path(name) for name in self.corpus],
                    column=self.column,
                    where=self.where,
                    encoding=self.encoding,
                    on_progress=report,
                    **asdict(Reading(**self.reading)),
                )
        sizes = {
            "token": corpus.n_tokens,
            "sentence": corpus.n_sentences,
            "document": corpus.n_documents,
        }
        found = ", ".join(counted(size, noun) for noun, size in sizes.items())
        output.note(f"Read {corpus.name}: {found}.", *corpus.all_notes, *self.list_notes)
        if self.filed_stop_words and (
            absent := word_lists.absent_words(self.filed_stop_words, corpus)
        ):
            output.note(f"Stop words that the text lacks: {listed(absent, 8)}.")
        _warn(problems(corpus))
        return corpus

    def settings_for(self, corpus: Corpus) -> Settings:
        """What was given, and for the rest what suits the corpus."""
        return settings_for(corpus, **self.given_for(corpus))

    def given_for(self, corpus: Corpus) -> dict[str, Any]:
        """What was given, with the built-in stop lists, which wait on the language. Says which."""
        own = corpus.reading.language
        languages = dict.fromkeys(own if each == AUTO else each for each in self.stop_languages)
        output.note(*map(list_note, languages))
        built_in = (word for each in languages for word in stop_list(each))
        return self.settings | {"stop_words": (*self.settings["stop_words"], *built_in)}

    def _read_built_in(self, name: str) -> Corpus:
        for flag, value in {"--column": self.column, "--encoding": self.encoding}.items():
            if value is not None:
                raise InputError(f"{flag} is for files, and {name} is built in. Leave it out.")
        corpus = load_built_in(name, replace(BUILT_IN[name].reading, **self.reading))
        return corpus.where(self.where) if self.where else corpus


def _warn(found: Sequence[Problem]) -> None:
    for each in found:
        output.note(f"Warning: {each.message}", f"  {each.remedy}: {flags_for(each.changes)}")
    if len(found) > 1:
        output.note(f"To mend all of these: {flags_for(all_changes(found))}")


def built_in(names: Sequence[str]) -> str | None:
    """The built-in corpus that CORPUS names, or None for paths. A path that exists comes first."""
    for name in names:
        if os.path.exists(name):
            if name in BUILT_IN:
                output.note(f"Using ./{name}, not the built-in corpus of that name.")
        elif name not in BUILT_IN:
            raise InputError(
                f"There is no file or folder {name}. Check the path, or name a built-in corpus: "
                f"{', '.join(BUILT_IN)}."
            )
        elif len(names) > 1:
            raise InputError(f"The built-in corpus {name} cannot join others. Name it alone.")
        else:
            return name
    return None


def _list_language(value: str) -> str:
    """The language that a --stop-words names, as fr or French, or "". A file named fr wins."""
    by_name = {name.lower(): code for code, name in NAMES.items()} | {AUTO: AUTO}
    return by_name.get(value.lower(), value if value in NAMES and not os.path.isfile(value) else "")


def _stop_list(value: str, encoding: str | None, notes: list[str]) -> tuple[str, ...]:
    """The words of one --stop-words: a file, or words between commas."""
    if os.path.isfile(value):
        return word_lists.read_stop_words(value, encoding, notes)
    if os.path.exists(value) or not re.search(r"[,\s]", value) or re.search(r"[/\\]|\.\w+$", value):
        raise InputError(
            f"There is no stop list {value}. Give --stop-words a file, words between commas, a "
            "language, or nothing for the text's; give one word as --stop-word."
        )
    return word_lists.parse_stop_words(value)


VECTORS_HELP = (
    "VECTORS is a .w2v model; a word2vec, GloVe, fastText, CSV or Parquet file, plain or "
    "compressed; a .npz, or a .npy with its words in vocab.txt beside it; "
    "the Embedding Projector's files; reference; a name from `w2v download`; hf:owner/model; or a "
    "language model's folder."
)
vector_flags = together(
    click.argument("source", metavar="VECTORS"),
    click.option(
        "--first",
        type=click.IntRange(min=1),
        metavar="N",
        help="Open only the first N words, which are the commonest.",
    ),
)


def read_vectors(source: str, first: int | None) -> Opened:
    """Open the vectors, and say what was mended or left out on the way."""
    with output.progress("Opening") as report:
        opened = resolve_vectors(source, first, report)
    output.note(*opened.vectors.notes)
    return opened
