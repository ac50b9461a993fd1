"""What `w2v compare` found: printed, as JSON, as tables to save, or as a report.

The report needs plotly, which is slow to load, so it is imported only when one is asked for.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from w2v_app.cli import output
from w2v_app.cli.csv_files import Header
from w2v_app.recipes import Recipe, VectorFile, for_models
from w2v_app.report import findings
from w2v_app.report.findings import Columns
from w2v_core.compare.agreement import Agreement
from w2v_core.compare.change import Comparison
from w2v_core.compare.named import Stage, WordTest, named_table, stages_table
from w2v_core.errors import listed
from w2v_core.io.vectors.load import Opened
from w2v_core.significance import FDR

if TYPE_CHECKING:
    from w2v_app.report.document import Report

LISTED = 20  # rows of a printed table
LISTED_AFTER_NAMED = 5
KEYWORDS = 8  # printed for each side

Headers = tuple[Header, dict[str, Header]]  # of the main table and the others, for `CsvFiles`


@dataclass(frozen=True)
class ComparedTexts:
    """Two texts, or the parts of one, with the tests of the named words."""

    name: str
    found: Comparison
    tests: Sequence[WordTest]
    recipe: Recipe

    HEADERS: ClassVar[Headers] = (
        ("word", "differs", "score", ...),
        {
            "named": ("word", "differs", "effect", ...),
            "stages": ("word", "side", "uses", ...),
            "sentences": ("word", "side", "document", ...),
            "keywords": ("word", "most in", ...),
            "sides": ("side", "words", ...),
        },
    )

    def tables(self) -> tuple[Columns, dict[str, Columns]]:
        return self.found.to_columns(), {
            "named": named_table(self.tests),
            "stages": findings.of_each_word(self.tests, stages_table),
            "sentences": findings.of_each_word(self.tests, findings.typical_sentences),
            "keywords": findings.keywords_table(self.found),
            "sides": findings.sides_table(self.found),
        }

    def summary(self) -> dict[str, Any]:
        found, named = self.found, list(map(_described, self.tests))
        names = [side.name for side in found.sides]
        keys = ("word", "score", "effect", "low", "high", "p", "q", "counts")
        return {
            "unit": found.unit,
            "named": named,
            "tested": found.tested,
            "changed": [_fields(each, *keys) for each in found.changed],
            "verdict": found.verdict,
            "throughout": found.throughout,
            "fdr": FDR,
            "keywords": [each._asdict() | {"side": names[each.side]} for each in found.keywords],
            "sides": names,
            "sizes": [_fields(side, "tokens", "documents", "units") for side in found.sides],
            "copies": asdict(found.copies),
            "notes": found.notes,
            "methods": self.methods(),
        } | ({key: named[0][key] for key in ("word", "stages")} if named else {})

    def print(self) -> None:
        found, unit = self.found, findings.unit_sentence(self.found)
        for test in self.tests:
            said = test.verdict, findings.effect_sentence(test), findings.forms_sentence(test)
            output.lines(*filter(None, said))
            _print_table(findings.stages_in_brief(test.stages))
            output.lines("")
        if any(test.p is not None for test in self.tests):
            output.note(findings.LEANING_CAPTION)
        output.lines(*[unit, f"The scan: {found.verdict}"] if self.tests else [found.verdict, unit])
        n = LISTED_AFTER_NAMED if self.tests else LISTED
        if found.changed:
            _print_table(findings.in_brief(findings.changed_table(found, n)))
            output.note(findings.ORDER_CAPTION)
        if len(found.changed) > n:
            output.note(f"--csv, --json and --report list all {len(found.changed):,}.")
        for number, side in enumerate(() if self.tests else found.sides):
            if words := [each.word for each in found.keywords if each.side == number]:
                output.lines(f"Far commoner in {side.name}: {listed(words, KEYWORDS, str)}")

    def methods(self) -> str:
        return self.found.methods(self.tests)

    def report(self) -> "Report":
        from w2v_app.report.contents import comparison_report

        return comparison_report(self.name, self.found, self.tests, self.recipe)


def _described(test: WordTest) -> dict[str, Any]:
    main = _fields(test, "word", "p", "differs", "effect", "low", "high", "leaning")
    more = _fields(test, "p_alone", "typical", "verdict", "forms", "missing")
    return main | more | {"stages": list(map(_stage, test.stages))}


def _stage(stage: Stage) -> dict[str, Any]:
    return stage._asdict() | {
        "distance": stage.distance and stage.distance._asdict(),
        "sentences": [_fields(line, "document", "text") for line in stage.sentences],
    }


def _fields(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


@dataclass(frozen=True)
class TwoModels:
    """Two sets of vectors compared."""

    agreement: Agreement
    words: Sequence[str]
    opened: tuple[Opened, Opened]
    paths: Sequence[str]
    firsts: Sequence[int | None]

    HEADERS: ClassVar[Headers] = (("word", "overlap", "distance"), {})

    def tables(self) -> tuple[Columns, dict[str, Columns]]:
        return findings.agreement_table(self.agreement), {}

    def summary(self) -> dict[str, Any]:
        table = findings.agreement_table(self.agreement)
        named = [{"word": word, "neighbors": self.agreement.neighbors(word)} for word in self.words]
        return {
            "shared": self.agreement.shared,
            "overlap": float(self.agreement.overlap.mean()),
            "words": [
                dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)
            ],
            **named[0],
            "named": named,
            "methods": self.methods(),
        }

    def print(self) -> None:
        reseeded = findings.differ_in_seed(*(each.model for each in self.opened))
        output.lines(f"{findings.agreement_headline(self.agreement)}.")
        output.note(*textwrap.wrap(findings.agreement_verdict(self.agreement, None, reseeded), 100))
        table = findings.agreement_table(self.agreement)
        _print_table(findings.first_rows(table, LISTED))
        for word in self.words:
            for each, near in zip(self.opened, self.agreement.neighbors(word), strict=True):
                output.lines(f"Near {word} in {each.name}: {', '.join(dict(near))}")

    def methods(self) -> str:
        names, models = [each.name for each in self.opened], [each.model for each in self.opened]
        return findings.models_methods(names, models, self.agreement, None)

    def report(self) -> "Report":
        from w2v_app.report.contents import models_report

        a, b = map(VectorFile, self.paths, [Recipe()] * 2, self.firsts)
        names, models = [each.name for each in self.opened], [each.model for each in self.opened]
        recipe = for_models(a, [b], self.words)
        return models_report(names, models, self.agreement, None, self.words, recipe)


def _print_table(table: Columns) -> None:
    """Numbers go to the right."""
    columns = findings.for_reading(table)
    align = [">" if any(isinstance(c, int | float) for c in cs) else "<" for cs in table.values()]
    output.table([list(table), *zip(*columns.values(), strict=True)], "".join(align))
