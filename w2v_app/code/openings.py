"""The lines that snippets begin with: read the corpus, train the model, or open the vectors."""

from pathlib import Path, PurePath
from typing import Any

from w2v_app import named_corpus, named_vectors
from w2v_app.code.screen import NamedText, NamedVectors, Screen
from w2v_app.code.script import Code, Script
from w2v_app.recipes import VectorFile
from w2v_app.sources.corpora import BUILT_IN
from w2v_app.sources.vectors import available_vectors, resolve_vectors
from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_corpus, read_text
from w2v_core.io.vectors.load import load_vectors
from w2v_core.model import Model, load_model
from w2v_core.text.tokens import Reading
from w2v_core.vectors import Vectors

LONGEST_QUOTED = 600  # characters of pasted text; more is read from a file
STOPPED = "This run was stopped early. These lines train to the end, so their numbers differ."


def corpus(script: Script, named: NamedText | None, variable: str = "corpus") -> None:
    assert named
    text, first = named.text, named.text.paths[0]
    usual = BUILT_IN[first].reading if named.is_built_in else Reading()
    how: dict[str, Any] = {
        name: getattr(text.reading, name)
        for name in Reading.options()
        if getattr(text.reading, name) != getattr(usual, name)
    }
    if variants := how.get("variants"):
        script.listed("variants", variants)
        how["variants"] = Code("variants")
    if named.is_built_in:
        script.assign(variable, named_corpus, first, **how)
    elif named.pasted:
        script.files[first] = named.pasted
        if len(named.pasted) <= LONGEST_QUOTED:
            _quote(script, named.pasted)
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


def training(script: Script, screen: Screen, model: Model, variable: str = "model") -> VectorFile:
    """Train `model` again, on a `corpus` that the script has. Gives the file that `w2v` makes."""
    assert screen.text
    script.options("settings", model.settings)
    script.add("$name = w2v.train(corpus, settings)", name=Code(variable))
    return train_command(script, screen, model, f"{variable}.w2v")


def train_command(script: Script, screen: Screen, model: Model, path: str) -> VectorFile:
    assert screen.text
    file = VectorFile.trained(screen.text.text, model.settings, path)
    script.commands += file.recipe.commands
    script.remark(STOPPED if model.history.stopped else file.recipe.remarks[-1])
    return file


def model(script: Script, screen: Screen) -> VectorFile:
    """Give the script `corpus` and `model`."""
    corpus(script, screen.text)
    if screen.trained:
        return training(script, screen, screen.trained)
    assert screen.used
    return opened_model(script, screen.used)


def opened_model(script: Script, used: NamedVectors) -> VectorFile:
    file = _file(script, used)
    if _is_named(file):
        script.add("model = resolve_vectors($name).model", resolve_vectors, name=file.path)
    else:
        script.assign("model", load_model, file.path)
    return file


def vectors(script: Script, screen: Screen) -> VectorFile:
    """Give the script `vectors`."""
    if screen.used and screen.used.file:
        return opened(script, screen.used)
    file = model(script, screen)
    script.add("vectors = model.vectors")
    return file


def opened(script: Script, used: NamedVectors, variable: str = "vectors") -> VectorFile:
    file = _file(script, used)
    first = {"first": file.first} if file.first else {}
    script.assign(variable, named_vectors if _is_named(file) else load_vectors, file.path, **first)
    return file


def print_neighbors(script: Script, word: str, n: int = 10, of: str = "vectors") -> None:
    script.add(
        """
        for word, cosine in $vectors.neighbors($word, $n):
            print(word, cosine)
        """,
        vectors=Code(of),
        word=word,
        n=n,
    )


def has_direction(vectors: Vectors, word: str) -> bool:
    """Whether the page had neighbors to show for the word."""
    try:
        vectors.direction(word)
    except InputError:
        return False
    return True


def _file(script: Script, used: NamedVectors) -> VectorFile:
    assert used.file
    script.commands += used.file.recipe.commands
    script.remark(*used.file.recipe.remarks)
    return used.file


def _is_named(file: VectorFile) -> bool:
    return file.path in available_vectors() or not PurePath(file.path).suffix


def _quote(script: Script, text: str) -> None:
    lines = text.splitlines(keepends=True)
    if len(lines) == 1:
        script.add("text = $text", text=text)
    else:
        quoted = "".join(f"    {script.literal(line)}\n" for line in lines)
        script.add("text = (\n$lines)", lines=Code(quoted))
