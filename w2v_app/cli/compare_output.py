"""What `w2v compare` found: as lines, as JSON and as a report.

The report's libraries are imported only when one is asked for.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from w2v_app.cli import output
from w2v_app.cli.text_flags import Request
from w2v_app.recipes import Recipe, VectorFile, for_models
from w2v_app.report import findings
from w2v_core.compare.agreement import Agreement
from w2v_core.compare.change import Periods
from w2v_core.io.vectors.load import Opened
from w2v_core.text.corpus import Corpus

if TYPE_CHECKING:
    from w2v_app.report.document import Report

LISTED = 20


@dataclass(frozen=True)
class TwoSides:
    found: Periods
    words: Sequence[str]
    corpus: Corpus
    requests: Sequence[Request]
    division: dict[str, Any]  # the flags that made the sides

    def summary(self) -> dict[str, Any]:
        comparison = self.found.widest
        summary = {
            "tested": comparison.tested,
            "changed": [move._asdict() for move in comparison.changed],
            "bar": comparison.bar,
            "sides": [side.name for side in comparison.sides],
            "copies": asdict(comparison.copies),
            "notes": comparison.notes,
        }
        return summary | _named(list(map(self._followed, self.words)))

    def print(self) -> None:
        comparison = self.found.widest
        a, b = (side.name for side in comparison.sides)
        output.lines(f"{findings.headline(comparison)}: {a} against {b}.")
        output.note(*textwrap.wrap(findings.verdict(comparison), 100))
        if changed := comparison.changed:
            _print_table(findings.in_brief(findings.changed_table(comparison, LISTED)), "<><<")
        if len(changed) > LISTED:
            output.note(f"--json and --report list the other {len(changed) - LISTED:,}.")
        for word in self.words:
            output.lines("", f"{word}: {findings.word_verdict(comparison, word)}")
            self._print_stages(word)

    def report(self) -> "Report":
        from w2v_app.report.contents import sides_report

        name = self.corpus.name if len(self.requests) == 1 else ""
        return sides_report(name, self.found.widest, self.words, self._recipe())

    def _followed(self, word: str) -> dict[str, Any]:
        stages = [
            stage._asdict() | {"move": stage.move and stage.move._asdict()}
            for stage in self.found.follow(word)
        ]
        return {"word": word, "stages": stages}

    def _print_stages(self, word: str) -> None:
        _print_table(findings.stages_table(self.found.follow(word)), "<><><")

    def _recipe(self) -> Recipe:
        from w2v_app.recipes import Text, for_texts

        texts = [
            Text(each.corpus, self.corpus.reading, each.column, each.encoding, each.where)
            for each in self.requests
        ]
        used = self.found.widest
        return for_texts(texts, self.division | {"word": self.words}, used.settings, used.control)


class OverPeriods(TwoSides):
    def print(self) -> None:
        for number, word in enumerate(self.words):
            verdict = findings.stages_verdict(self.found.follow(word))
            output.lines(*[""] * bool(number), f"{word}: {verdict}")
            self._print_stages(word)

    def report(self) -> "Report":
        from w2v_app.report.contents import periods_report

        return periods_report(self.corpus.name, self.found, self.words, self._recipe())


@dataclass(frozen=True)
class TwoModels:
    agreement: Agreement
    words: Sequence[str]
    opened: tuple[Opened, Opened]
    paths: Sequence[str]
    firsts: Sequence[int | None]

    def summary(self) -> dict[str, Any]:
        table = findings.agreement_table(self.agreement)
        named = [{"word": word, "neighbors": self.agreement.neighbors(word)} for word in self.words]
        return {
            "shared": self.agreement.shared,
            "overlap": float(self.agreement.overlap.mean()),
            "words": [
                dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)
            ],
            **_named(named),
        }

    def print(self) -> None:
        reseeded = findings.differ_in_seed(*(each.model for each in self.opened))
        output.lines(f"{findings.agreement_headline(self.agreement)}.")
        output.note(*textwrap.wrap(findings.agreement_verdict(self.agreement, None, reseeded), 100))
        table = findings.agreement_table(self.agreement)
        _print_table(findings.first_rows(table, LISTED), "<>>")
        for word in self.words:
            for each, near in zip(self.opened, self.agreement.neighbors(word), strict=True):
                output.lines(f"Near {word} in {each.name}: {', '.join(dict(near))}")

    def report(self) -> "Report":
        from w2v_app.report.contents import models_report

        a, b = map(VectorFile, self.paths, [Recipe()] * 2, self.firsts)
        names, models = [each.name for each in self.opened], [each.model for each in self.opened]
        recipe = for_models(a, [b], self.words)
        return models_report(names, models, self.agreement, None, self.words, recipe)


Result = TwoSides | TwoModels


def _named(described: list[dict[str, Any]]) -> dict[str, Any]:
    """The first word's keys, and every word's under `named`."""
    return described[0] | {"named": described} if described else {}


def _print_table(table: findings.Columns, align: str) -> None:
    def cell(value: object) -> object:
        return "" if value is None else f"{value:.2f}" if isinstance(value, float) else value

    rows = [[cell(value) for value in row] for row in zip(*table.values(), strict=True)]
    output.table([list(table), *rows], align)
