"""The first lines of a view's script: read the corpus, train the model, or open the vectors."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from w2v_app import named_corpus, named_model, named_vectors
from w2v_app.code import Code, Script
from w2v_app.recipes import Text, VectorFile, start_remarks
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.origins import origin_of, whole_of
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.widgets import text_origins
from w2v_app.widgets.vectors import InUse, vector_file
from w2v_core import (
    Corpus,
    Model,
    load_model,
    load_vectors,
    read_corpus,
    read_text,
)
from w2v_core.text.tokens import Reading

LONGEST_QUOTED = 600  # characters of pasted text; more is read from a file
STOPPED = "This run was stopped early. These lines train to the end, so their numbers differ."


def corpus(
    script: Script, corpus: Corpus, variable: str = "corpus", text: Text | None = None
) -> None:
    """Read a corpus again. `text` is how a command names it, where that is not the usual way."""
    text = text or text_origins.text_of(corpus)
    first, origin = text.paths[0], origin_of(whole_of(corpus)[0])
    is_built_in = first in BUILT_IN and not text.remark  # An upload of that name has a remark.
    pasted, usual = (
        origin.text if origin else "",
        BUILT_IN[first].reading if is_built_in else Reading(),
    )
    how: dict[str, Any] = {
        name: getattr(text.reading, name)
        for name in Reading.options()
        if getattr(text.reading, name) != getattr(usual, name)
    }
    if variants := how.get("variants"):
        script.listed("variants", variants)
        how["variants"] = Code("variants")
    if is_built_in:
        script.assign(variable, named_corpus, first, **how)
    elif pasted:
        script.files[first] = pasted
        if len(pasted) <= LONGEST_QUOTED:
            _quote(script, pasted)
        else:
            script.add('text = Path($file).read_text("utf-8")', Path, file=first)
            script.remark(text.remark)
        script.assign(variable, read_text, Code("text"), **how)
    else:
        how |= {name: text.flags[name] for name in ("column", "encoding") if text.flags[name]}
        files = first
        if len(text.paths) > 1:  # as plain strings, they might be taken for sentences
            script.listed("names", text.paths)
            files = Code(f"map({script.name(Path)}, names)")
        script.assign(variable, read_corpus, files, **how)
        script.remark(text.remark)
    if text.where:
        script.add("$name = $name.where($where)", name=Code(variable), where=text.where)


def training(script: Script, text: Corpus, trained: Model, variable: str = "model") -> VectorFile:
    """Train a model again, on a `corpus` that the script has. Gives the file that `w2v` makes."""
    script.options("settings", trained.settings)
    if start := trained.start:
        first = {"first": start.first} if start.first else {}
        if start.continued:
            script.assign("start", named_model, start.name)
        else:
            script.assign("start", named_vectors, start.name, **first)
    keyword = Code(", start_from=start" if start else "")
    script.add("$name = w2v.train(corpus, settings$start)", name=Code(variable), start=keyword)
    return train_command(script, text, trained, f"{variable}.w2v")


def train_command(script: Script, text: Corpus, trained: Model, path: str) -> VectorFile:
    file = VectorFile.trained(text_origins.text_of(text), trained.settings, path, trained.start)
    script.commands += file.recipe.commands
    script.remark(*start_remarks(trained.start))
    script.remark(STOPPED if trained.history.stopped else file.recipe.remarks[-1])
    return file


def model(script: Script, text: Corpus, trained: Model) -> VectorFile:
    """Give the script `corpus` and `model`, for a model that was trained here."""
    corpus(script, text)
    return training(script, text, trained)


def model_in_use(script: Script, used: InUse) -> VectorFile:
    """Give the script `model`, trained or opened, and its `corpus` if that is at hand."""
    assert used.model
    if used.corpus:
        corpus(script, used.corpus)
        if used.trained_here:
            return training(script, used.corpus, used.model)
    file = _file(script, used)
    script.assign("model", named_model if _is_named(file) else load_model, file.path)
    return file


def vectors(
    script: Script, used: InUse, variable: str = "vectors", taken: Sequence[VectorFile] = ()
) -> VectorFile:
    """Give the script `vectors`, trained or opened. A file keeps clear of the names `taken`."""
    if used.trained_here:
        file = model_in_use(script, used)
        script.add("$name = model.vectors", name=Code(variable))
        return file
    file = _file(script, used, *taken)
    first = {"first": file.first} if file.first else {}
    script.assign(variable, named_vectors if _is_named(file) else load_vectors, file.path, **first)
    return file


def model_in_python(script: Script, used: InUse) -> None:
    """Like `model_in_use`, for a view that no `w2v` command repeats."""
    model_in_use(script, used)
    script.commands.clear()


def vectors_in_python(script: Script, used: InUse) -> None:
    """Likewise for `vectors`. A `w2v download` stays, since the script needs its file."""
    vectors(script, used)
    if used.trained_here:
        script.commands.clear()


def rare_keyword(rare: bool) -> Code:
    """To end a call that lists neighbors."""
    return Code(", rare=True" * rare)


def print_neighbors(
    script: Script, word: str, n: int = 10, of: str = "vectors", rare: bool = False
) -> None:
    script.add(
        """
        for word, cosine in $vectors.neighbors($word, $n$rare):
            print(word, cosine)
        """,
        vectors=Code(of),
        word=word,
        n=n,
        rare=rare_keyword(rare),
    )


def _file(script: Script, used: InUse, *taken: VectorFile) -> VectorFile:
    file = vector_file(used, "").apart_from(*taken)
    script.commands += file.recipe.commands
    script.remark(*file.recipe.remarks)
    return replace(file, first=None) if used.link_name == REFERENCE else file  # always opened whole


def _is_named(file: VectorFile) -> bool:
    return file.path in available_vectors() or not PurePath(file.path).suffix


def _quote(script: Script, text: str) -> None:
    lines = text.splitlines(keepends=True)
    if len(lines) == 1:
        script.add("text = $text", text=text)
    else:
        quoted = "".join(f"    {script.literal(line)}\n" for line in lines)
        script.add("text = (\n$lines)", lines=Code(quoted))
