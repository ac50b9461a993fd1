"""Where a corpus came from, so that a command can name it, and which one made a saved model."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from w2v_app import link_format, preload
from w2v_app.jobs import uploads
from w2v_app.jobs.task import ReportProgress, Task, is_public
from w2v_app.recipes import PASTED, Text
from w2v_app.session import frame
from w2v_app.session.visitor import workspace
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import Origin, origin_of, whole_of
from w2v_app.widgets import data_menus, sidebar, slow
from w2v_core import Corpus, InputError, Model
from w2v_core.model import Source


def origin_named(name: str) -> Origin | None:
    if name in BUILT_IN:
        return Origin(built_in=name, reading=BUILT_IN[name].reading)
    if name == preload.NAME:
        return preload.corpus_origin()
    return origin_of(sidebar.named_corpus(name))


def text_named(name: str, where: str | None = None, pasted: str = PASTED) -> Text:
    """The corpus that links call `name`."""
    if origin := origin_named(name):
        as_read = origin.reading if name in BUILT_IN else sidebar.named_corpus(name).reading
        return Text.of(replace(origin, reading=as_read), where, pasted)
    corpus = sidebar.named_corpus(name)
    return Text((corpus.name,), corpus.reading, where=where)


def text_in_use() -> Text:
    """The sidebar's corpus, with its filter if that took effect."""
    return text_named(sidebar.corpus_name(), whole_of(sidebar.corpus())[1])


def second_text(name: str) -> Text:
    """The corpus that the sidebar's is compared with."""
    text = text_named(name, pasted="pasted-b.txt")
    a, b = (origin_named(each) for each in (sidebar.corpus_name(), name))
    are_other_files = a and b and b.files and b.files != a.files
    return text.apart_from(text_in_use()) if are_other_files else text


def text_of(corpus: Corpus) -> Text:
    """Any corpus: the sidebar's, or one that a view or a model file chose."""
    if corpus is frame.current().corpus:
        return text_in_use()
    whole, where = whole_of(corpus)
    if origin := origin_of(whole):
        return Text.of(replace(origin, reading=whole.reading), where)
    own = (name for name, each in workspace().corpora.items() if each is whole)
    return text_named(next(own, whole.name if whole.name in BUILT_IN else preload.NAME), where)


def training_corpus(model: Model) -> Corpus | None:
    """The documents that the model was trained on: a whole corpus, or a part of one."""
    wholes = (sidebar.named_corpus(name) for name in sidebar.corpus_titles() if _tried(name, model))
    return next(filter(None, (training_part(whole, model) for whole in wholes)), None)


def training_part(whole: Corpus, model: Model) -> Corpus | None:
    """The same, in one corpus, which is read again if the model had other rules."""
    source = model.source
    if part := _part_of(whole, source):
        return part
    again = _read_as(whole, source)
    return again and _part_of(again, source)


def _read_as(whole: Corpus, source: Source) -> Corpus | None:
    """The corpus by the source's rules, language and lemmas, unless it has those already."""
    reading = source.rules_for(whole.reading)
    origin = origin_of(whole)
    if origin is None and is_public(whole):
        origin = origin_named(whole.name if whole.name in BUILT_IN else preload.NAME)
    if origin is None or reading.reads_like(whole.reading):
        return None
    task: Task[Any] = uploads.reading_text(replace(origin, reading=reading), workspace().spare)

    def read(report: ReportProgress) -> list[Corpus]:
        with suppress(InputError):  # Older rules may refuse a file that today's can read.
            return [task.run(report)]
        return []

    again = replace(task, sources=(whole,), settings=reading, run=read)
    return None if workspace().refusal(again) else next(iter(slow.cached(again)), None)


def _part_of(whole: Corpus, source: Source) -> Corpus | None:
    filters = Task("Find the filter", (whole,), source, lambda _: source.conditions_on(whole))
    parts = (sidebar.filtered(whole, where) for where in slow.cached(filters))
    return next((part for part in parts if _matches(source, part)), None)


def _matches(source: Source, part: Corpus) -> bool:
    return slow.cached(
        Task("Match the text", (part,), source, lambda _: source.has_tokens_of(part))
    )


def _tried(name: str, model: Model) -> bool:
    """A built-in corpus takes time to read, so it must be the one that the model names."""
    if name in BUILT_IN:
        return model.source.name.partition(" (")[0] == name
    in_link = link_format.is_own(name) and name not in workspace().corpora
    return not data_menus.origin(name).built_in if in_link else True
