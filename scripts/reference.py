"""Write docs/reference.md from the docstrings of the public names."""

import argparse
import inspect
import re
import typing
from dataclasses import fields, is_dataclass
from functools import cached_property
from pathlib import Path

import w2v_app
import w2v_core
from w2v_core.display import Result
from w2v_core.options import Options

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
HOLDERS = {"list": "a list of ", "Rows": "a list of ", "dict": "a dictionary of "}
HOLDERS |= {"tuple": "a tuple with ", "EvaluationSet": "a set of "}
OPENING = """# Reference

Every public name, made from the docstrings by `python -m scripts.reference`. [In Python](python.md)
has examples. `w2v` stands for `import w2v_core as w2v`."""


def public_names():
    ours = {f"w2v.{name}": getattr(w2v_core, name) for name in w2v_core.__all__}
    return ours | {f"w2v_app.{name}": getattr(w2v_app, name) for name in w2v_app.__all__}


def members(kind):
    """The methods and properties that we wrote. Those of settings are the engine's own."""
    found = {}
    for base in () if issubclass(kind, Options) else reversed(kind.__mro__):
        if base.__module__.startswith("w2v_") and base is not Result:
            found |= {name: getattr(each, "__func__", each) for name, each in vars(base).items()}
    return {
        name: each.fget if isinstance(each, property) else getattr(each, "func", each)
        for name, each in sorted(found.items())
        if name[0] != "_" and name != "to_columns" and not name.endswith("_request")
        if inspect.isfunction(each) or isinstance(each, property | cached_property)
    }


def parameters(function):
    given = inspect.signature(function).parameters.values()
    return [each for each in given if each.name not in ("self", "cls")]


def constructor(kind):
    """Its `__init__`, if that is how a user makes one."""
    return None if is_dataclass(kind) else vars(kind).get("__init__")


def returned(function):
    """Our classes that are named in the annotation of what a function returns."""
    hints = [inspect.signature(function).return_annotation]
    for hint in hints:
        hints += typing.get_args(hint)
    kinds = (typing.get_origin(hint) or hint for hint in hints)
    return [kind for kind in kinds if inspect.isclass(kind) and kind.__module__.startswith("w2v_")]


def result_types():
    """The results, what public functions return, what the methods of those return, and so on."""
    seen = list(public_names().values())
    seen += [kind for kind in Result.__subclasses__() if kind not in (*seen, Options)]
    for each in seen:
        found = members(each).values() if inspect.isclass(each) else returned(each)
        seen += [one for one in dict.fromkeys(found) if one not in seen]
    return sorted(filter(inspect.isclass, seen[len(public_names()) :]), key=lambda k: k.__name__)


def call(name, function):
    """As it is typed, without annotations, whose spelling differs between Pythons."""
    bare = [each.replace(annotation=each.empty) for each in parameters(function)]
    return name + re.sub(r"<function .*? at \w+>", "…", str(inspect.Signature(bare)))


def prose(documented):
    """A docstring as Markdown: a paragraph that is set in columns stays as it is."""
    text = inspect.cleandoc(documented.__doc__ or "")
    if text.startswith(f"{documented.__name__}("):  # which Python made up
        return []
    return [
        f"```text\n{each}\n```" if "  " in each else each for each in text.split("\n\n") if each
    ]


def entry(name, function, is_property=False):
    outer = typing.get_origin(inspect.signature(function).return_annotation)
    many = HOLDERS.get(getattr(outer, "__name__", ""), "")
    gives = "".join(f" → {many}[{k.__name__}](#{anchor(k)})" for k in returned(function)[-1:])
    return [f"**`{name if is_property else call(name, function)}`**{gives}", *prose(function)]


def anchor(kind):
    return "w2v" * (kind.__name__ in w2v_core.__all__) + kind.__name__.lower()


def attributes(kind):
    """Each field, with the comment that stands beside it."""
    names = [each.name for each in fields(kind)] if is_dataclass(kind) else []
    source = inspect.getsource(kind)
    comments = dict(re.findall(r"(?m)^    (\w+): .*?  # (?!type:)(.*)", source))
    return "\n".join(
        f"- `{name}`" + (f": {comments[name]}" if name in comments else "")
        for name in getattr(kind, "_fields", names)
        if name[0] != "_"
    )


def described(name, kind):
    blocks = [f"### {name}"]
    if name.startswith("w2v.") and (made_by := constructor(kind)):
        blocks.append(f"**`{call(name, made_by)}`**")
    blocks += prose(kind)
    if issubclass(kind, Options):
        rows = (
            f"| `{setting}` | `{each.default!r}` | {each.help} | {each.allowed} |"
            for setting, each in kind.options().items()
        )
        return [
            *blocks,
            "\n".join(["| Keyword | Default | Meaning | Allowed |", "|---" * 4 + "|", *rows]),
        ]
    blocks.append(attributes(kind))
    for member, function in members(kind).items():
        is_property = isinstance(inspect.getattr_static(kind, member), property | cached_property)
        blocks += entry(f".{member}", function, is_property)
    return blocks


def page():
    blocks, names = [OPENING, "## Functions"], public_names()
    for name, each in names.items():
        blocks += [] if inspect.isclass(each) else [f"### {name}", *entry(name, each)]
    blocks.append("## Classes")
    for name, each in names.items():
        blocks += described(name, each) if inspect.isclass(each) else []
    blocks += ["## Results", "Those that [show themselves](python.md#results), and their parts."]
    for kind in result_types():
        blocks += described(kind.__name__, kind)
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    PAGE.write_text(page(), "utf-8", newline="\n")
