"""A few lines of Python in the writing. Every value enters them through `repr`."""

import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import Template
from typing import Any

import numpy as np

import w2v_app
import w2v_core
from w2v_core.options import Options
from w2v_core.text.stop_words import built_in_part, stop_list

WIDTH = 76
INDENT = "    "


class Code(str):
    """Python that we wrote ourselves, which goes in as it is."""


@dataclass
class Script:
    """The Python, the `w2v` lines that do the same, and what to know before running either."""

    lines: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # name → text that has to be saved first
    imports: dict[str, set[str]] = field(default_factory=dict)  # module → names
    _last_stop_words: list[Any] = field(default_factory=list)

    @property
    def python(self) -> str:
        """The whole program: imports, then the lines."""
        body = "\n".join(self.lines)
        standard: list[str] = []
        ours = ["import w2v_core as w2v"] * ("w2v." in body)
        for module, names in sorted(self.imports.items()):
            group = standard if module in sys.stdlib_module_names else ours
            group.append(f"from {module} import {', '.join(sorted(names))}")
        return "\n\n".join(filter(None, ["\n".join(standard), "\n".join(ours), body])) + "\n"

    def add(self, template: str, *imported: Any, **values: Any) -> None:
        """Add lines in which `$name` stands for a value. They call the `imported` by bare name."""
        for each in imported:
            self.name(each)
        written = {name: self.literal(value) for name, value in values.items()}
        self.lines.append(Template(textwrap.dedent(template).strip("\n")).substitute(written))

    def assign(self, variable: str, function: Any, /, *values: Any, **keywords: Any) -> None:
        """Add `variable = function(…)`, on as many lines as it takes."""
        self._fill(f"{variable} = {self.name(function)}(", self._arguments(values, keywords), ")")

    def listed(self, variable: str, values: Iterable[Any]) -> None:
        self._fill(f"{variable} = [", [self.literal(each) for each in values], "]")

    def options(self, variable: str, group: Options) -> None:
        """Add a group of settings: its seed, and whatever differs from the defaults."""
        self.assign(variable, type(group), **self._changed(group))

    def remark(self, *remarks: str) -> None:
        self.remarks = list(dict.fromkeys(filter(None, [*self.remarks, *remarks])))

    def name(self, thing: Any) -> str:
        """What the script calls a function or a class, which is imported if need be."""
        name = thing.__name__
        if name in w2v_core.__all__ and getattr(w2v_core, name) is thing:
            return f"w2v.{name}"
        module = "w2v_app" if name in w2v_app.__all__ else thing.__module__
        if module.startswith(("w2v_app.", "w2v_core.")):
            module = "w2v_app.lessons"
        self.imports.setdefault(module.partition("._")[0], set()).add(name)
        return name

    def literal(self, value: Any) -> str:
        if isinstance(value, Code):
            return value
        if isinstance(value, Options):
            return (
                f"{self.name(type(value))}({', '.join(self._arguments((), self._changed(value)))})"
            )
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.literal, value))}]"
        written = repr(value.item() if isinstance(value, np.generic) else value)
        if written.startswith("'") and '"' not in written:
            return f'"{written[1:-1]}"'
        return written

    def _changed(self, group: Options) -> dict[str, Any]:
        changed = {
            name: getattr(group, name)
            for name, option in group.options().items()
            if name == "seed" or getattr(group, name) != option.default
        }
        if words := changed.get("stop_words"):
            changed["stop_words"] = self._stop_words(words)
        return changed

    def _stop_words(self, words: Sequence[str]) -> Any:
        """A built-in list goes by its name, and any other long list gets lines of its own."""
        language, own = built_in_part(words)
        listed: list[Any] = list(own)
        if language:
            listed.insert(0, Code(f'*{self.name(stop_list)}("{language}")'))
        if len(self.literal(listed)) < WIDTH - 20:
            return listed
        if listed != self._last_stop_words:  # several models may share the one list
            self.listed("stop_words", listed)
            self._last_stop_words = listed
        return Code("stop_words")

    def _arguments(self, values: Iterable[Any], keywords: dict[str, Any]) -> list[str]:
        named = (f"{name}={self.literal(value)}" for name, value in keywords.items())
        return [*map(self.literal, values), *named]

    def _fill(self, opening: str, items: Sequence[str], closing: str) -> None:
        line = opening + ", ".join(items) + closing
        if len(line) > WIDTH:
            rows = [""]
            for item in items:
                if rows[-1] and len(INDENT + rows[-1] + item) >= WIDTH:
                    rows.append("")
                rows[-1] += f"{item}, "
            line = "\n".join([opening, *(INDENT + row.rstrip() for row in rows), closing])
        self.lines.append(line)
