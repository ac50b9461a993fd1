"""The reports of the three kinds of comparison."""

from collections.abc import Sequence

from w2v_app.charts.comparison import (
    aligned_words,
    overlaps,
    scores_beside_chance,
    scores_by_count,
    uses_over_periods,
    word_over_periods,
)
from w2v_app.recipes import Recipe
from w2v_app.report import findings
from w2v_app.report.document import (
    Block,
    Report,
    Section,
    Table,
    corpus_table,
    model_tables,
    sentences_table,
    settings_table,
)
from w2v_core.compare.agreement import Agreement, AlignedMap
from w2v_core.compare.change import Comparison, Periods, Side
from w2v_core.model import Model

LISTED = 30  # words in a table that is not folded
DESCRIBED = 5  # changed words that get a section of their own


def sides_report(name: str, comparison: Comparison, named: Sequence[str], recipe: Recipe) -> Report:
    """The `named` words are described first, changed or not."""
    changed, moves = comparison.changed, comparison.moves
    blocks: list[Block] = [findings.verdict(comparison), *comparison.notes]
    blocks.append(scores_by_count(comparison, named[0] if named else ""))
    if changed:
        top = findings.changed_table(comparison, LISTED)
        blocks.append(Table(top, "The words that changed most"))
    every = findings.tested_table(comparison)
    blocks.append(Table(every, f"All {len(moves):,} tested words", folded=True))
    control: list[Block] = [findings.CONTROL_CAPTION, scores_beside_chance(comparison)]
    words = dict.fromkeys([*named, *(move.word for move in changed[:DESCRIBED])])
    a, b = comparison.sides
    return Report(
        f"{name}: {a.name} against {b.name}" if name else f"{a.name} against {b.name}",
        [
            Section(findings.headline(comparison), blocks),
            Section("The control", control),
            *(_word_on_both_sides(comparison, each) for each in words),
            _method(comparison.sides, comparison),
        ],
        recipe,
    )


def _word_on_both_sides(comparison: Comparison, word: str) -> Section:
    names = [side.name for side in comparison.sides]
    tables = findings.neighbors_on_sides(comparison, word)
    blocks: list[Block] = [
        findings.word_verdict(comparison, word),
        list(map(Table, tables, (f"Neighbors, {name}" for name in names))),
        *_sentences(comparison.sides, word),
        *_map(findings.map_of(comparison, word), names),
    ]
    return Section(f"“{word}”", blocks)


def periods_report(name: str, periods: Periods, words: Sequence[str], recipe: Recipe) -> Report:
    quoted = ", ".join(f"“{word}”" for word in words)
    return Report(
        f"{quoted} over {len(periods.sides)} periods of {name}",
        [
            *(part for word in words for part in _word_over_periods(periods, word, len(words) > 1)),
            _method(periods.sides, periods.widest),
        ],
        recipe,
    )


def _word_over_periods(periods: Periods, word: str, one_of_several: bool) -> list[Section]:
    stages = periods.follow(word)
    blocks: list[Block] = [findings.periods_verdict(stages, periods.widest), *periods.widest.notes]
    if any(stage.move for stage in stages):
        blocks += [word_over_periods(stages), findings.PERIODS_CAPTION]
    blocks += [
        Table(findings.stages_table(stages)),
        findings.NEIGHBORS_CAPTION,
        uses_over_periods(stages),
    ]
    whose = f"“{word}”: " * one_of_several
    return [
        Section(f"{whose}Did its use change?", blocks),
        Section(f"{whose}Its sentences", _sentences(periods.sides, word)),
    ]


def models_report(
    names: Sequence[str],
    models: Sequence[Model | None],
    agreement: Agreement,
    baseline: Agreement | None,
    word: str,
    recipe: Recipe,
    more_words: Sequence[str] = (),
) -> Report:
    table = findings.agreement_table(agreement, baseline)
    summary: list[Block] = [
        findings.agreement_verdict(agreement, baseline, findings.differ_in_seed(*models)),
        overlaps(agreement, baseline),
        findings.AGREEMENT_CAPTION,
        Table(findings.first_rows(table, LISTED), "The words that differ most"),
    ]
    about = [
        Section(f"Model {letter}: {name}", [model_tables(vectors, model)])
        for letter, name, vectors, model in zip(
            "AB", names, (agreement.a, agreement.b), models, strict=True
        )
    ]
    sections = [Section(findings.agreement_headline(agreement), summary)]
    sections += [_word_in_both_models(agreement, each) for each in (word, *more_words)]
    return Report(" against ".join(names), [*sections, *about], recipe)


def _word_in_both_models(agreement: Agreement, word: str) -> Section:
    names = findings.MODEL_NAMES
    tables = list(map(Table, findings.neighbors_in_models(agreement, word), names))
    return Section(f"“{word}”", [tables, *_map(agreement.map(word), names)])


def _map(placed: AlignedMap | None, names: Sequence[str]) -> list[Block]:
    return [aligned_words(placed, names), findings.map_caption(placed)] if placed else []


def _sentences(sides: Sequence[Side], word: str) -> list[Table]:
    return [sentences_table(side.sentences(word, findings.SENTENCES), side.name) for side in sides]


def _method(sides: Sequence[Side], comparison: Comparison) -> Section:
    corpus = sides[0].corpus
    return Section(
        "Corpus and settings",
        [
            corpus_table({side.name: side.corpus for side in sides}),
            *corpus.notes,
            settings_table(comparison.settings, corpus.reading, comparison.control),
        ],
    )
