"""What each report holds: on one word, a comparison of texts, two models, or an association."""

from collections.abc import Sequence
from dataclasses import replace

from w2v_app import wording
from w2v_app.charts.associations import along_axis, axis_title, by_groups, two_lists
from w2v_app.charts.comparison import (
    aligned_words,
    effects_by_count,
    named_effects,
    overlaps,
    use_map,
    word_over_periods,
)
from w2v_app.charts.neighbors import among_random_pairs, stability_chart
from w2v_app.charts.word_map import map_chart
from w2v_app.recipes import Recipe
from w2v_app.report import associations, findings, methods, movement
from w2v_app.report.document import Block, Report, Section, Table
from w2v_core import Corpus, Model, Vectors, concordance, make_stream, neighborhood, word_map
from w2v_core.associations.places import PLACE_COLUMNS, Placement
from w2v_core.associations.weat import Association
from w2v_core.compare.agreement import Agreement, AlignedMap
from w2v_core.compare.change import Comparison
from w2v_core.compare.named import Stage, WordTest, named_table, stages_table
from w2v_core.display import fields_of
from w2v_core.errors import counted
from w2v_core.evaluate.stability import Stability
from w2v_core.explore.concordance import Concordance
from w2v_core.explore.neighbors import random_pairs
from w2v_core.explore.word_map import FEWEST_WORDS
from w2v_core.options import Options
from w2v_core.settings import Settings

MAPPED = 30  # neighbors
SENTENCES = 12  # in the report on one word
LISTED = 30  # words in a table that is not folded
MOST_DRAWN = 100  # words in a chart of bars
DESCRIBED = 5  # changed words that get their sentences quoted
UNCHECKED = "These neighbors come from one run, and were not checked for stability."
STOPPED = "Training was stopped early, so the commands below give other numbers than these."


def word_report(
    name: str,
    vectors: Vectors,
    word: str,
    n: int,
    recipe: Recipe,
    *,
    model: Model | None = None,
    corpus: Corpus | None = None,
    stability: Stability | None = None,
    rare: bool = False,
) -> Report:
    """The word's `n` neighbors, their stability if that was checked, their map, its sentences."""
    pairs = random_pairs(vectors)
    near = neighborhood(vectors, word, n, pairs, rare=rare)
    table = findings.ranking_table([(each.word, each.cosine) for each in near])
    table |= findings.counts_column(vectors, table["neighbor"])
    letters = findings.letters_column(vectors, word, table["neighbor"])
    blocks: list[Block] = [STOPPED] if model and model.history.stopped else []
    blocks += [] if stability else [UNCHECKED]
    blocks += [findings.LETTERS_CAPTION] if letters else []
    if brought := movement.inherited_column(vectors, word, table["neighbor"]):
        blocks.append(movement.INHERITED_CAPTION)
    blocks += [Table(table | letters | brought), among_random_pairs(pairs, near)] if near else []
    if not rare and (left_out := wording.left_out_as_rare(vectors, word, n)):
        blocks.append(left_out)
    sections = [Section("Neighbors", blocks)]
    if model and model.start:
        moved: list[Block] = [movement.of_word(model, word), movement.of_vocabulary(model)]
        moved += [Table(movement.most_moved_table(model), "Moved most"), movement.MOVED_CAPTION]
        sections.append(Section("Since the start", moved))
    if stability:
        sections.append(_stability(stability))
    if len(around := [word, *dict(vectors.neighbors(word, MAPPED, rare=rare))]) >= FEWEST_WORDS:
        drawn = word_map(vectors, around)
        caption = f"This flat picture keeps {drawn.kept:.0%} of these words' true neighbors."
        sections.append(Section("Map", [map_chart(drawn, word), caption]))
    if corpus and model:
        corpus = model.source.require(corpus)
        stream = make_stream(corpus, model.settings) if model.settings.phrases else None
        found = concordance(corpus, word, stream=stream, limit=SENTENCES, literal=True)
        sections.append(Section("In the text", [sentences_table(found)]))
    notes = [*vectors.notes, *(corpus.notes if corpus else ())]
    sections.append(Section("Corpus and settings", [*notes, _model_tables(vectors, model)]))
    sections.append(Section("Methods", methods.of_word(name, vectors, model, stability, rare)))
    return Report(f"“{word}” in {name}", sections, recipe)


def _stability(found: Stability) -> Section:
    table: findings.Columns = {"neighbor": [each.word for each in found.neighbors]}
    for name in ("mean", "low", "high", "share"):
        values = (getattr(each, name) for each in found.neighbors)
        table[name] = [None if value is None else round(value, 3) for value in values]
    table["count"] = [each.count for each in found.neighbors]
    table["verdict"] = [each.mark for each in found.neighbors]
    caption = f"Cosines in {found.runs} runs, each on a new draw of {found.resampled}"
    blocks: list[Block] = [
        found.verdict,
        *found.notes,
        stability_chart(found),
        Table(table, caption),
    ]
    return Section("Can it be trusted?", blocks)


def comparison_report(
    name: str, comparison: Comparison, tests: Sequence[WordTest], recipe: Recipe
) -> Report:
    """The named words come first. `name` is the corpus's, or empty for two corpora."""
    title = findings.sides_title(comparison)
    sections = [_named_words(comparison, tests)] if tests else []
    sections += [Section(f"“{test.word}”", _tested_word(test)) for test in tests]
    sections.append(_scan(comparison))
    if comparison.keywords:
        table = findings.keywords_table(comparison)
        blocks: list[Block] = [findings.KEYWORDS_CAPTION, Table(findings.first_rows(table, LISTED))]
        if (count := len(comparison.keywords)) > LISTED:
            blocks.append(Table(table, f"All {count:,} of them", folded=True))
        sections.append(Section("Words that arrive or vanish", blocks))
    sections += [_methods(comparison.methods(tests)), _texts(comparison)]
    return Report(f"{name}: {title}" if name else title, sections, recipe)


def _methods(text: str) -> Section:
    return Section("Methods", [line for line in text.split("\n") if line])


def _named_words(comparison: Comparison, tests: Sequence[WordTest]) -> Section:
    blocks: list[Block] = [findings.unit_sentence(comparison)]
    if any(test.p is not None for test in tests):
        blocks += [named_effects(tests), findings.EFFECT_CAPTION]
    return Section("Named words", [*blocks, Table(named_table(tests))])


def _tested_word(test: WordTest) -> list[Block]:
    said = [test.verdict, findings.effect_sentence(test), findings.forms_sentence(test)]
    blocks: list[Block] = [" ".join(filter(None, said))]
    if len(test.uses.places) > 1:
        blocks += [use_map(test), findings.use_map_caption(test)]
    if sum(stage.tested for stage in test.stages) > 2:
        blocks += [word_over_periods(test.stages), findings.PERIODS_CAPTION]
    table = stages_table(test.stages)
    del table["neighbors"]
    return [*blocks, Table(table), findings.LEANING_CAPTION, _typical(test.stages)]


def _typical(stages: Sequence[Stage], caption: str = "", n: int | None = None) -> Table:
    lines = [(stage.period, line) for stage in stages for line in stage.sentences[:n]]
    columns: dict[str, Sequence[object]] = {
        "side": [side for side, _ in lines],
        "document": [line.document for _, line in lines],
        "sentence": [line for _, line in lines],
    }
    return Table(columns, caption or "The most typical sentences", folded=bool(caption))


def _scan(comparison: Comparison) -> Section:
    blocks: list[Block] = [f"{comparison.verdict} {findings.unit_sentence(comparison)}"]
    blocks += comparison.notes
    if comparison.words:
        blocks += [effects_by_count(comparison), findings.SCAN_CAPTION]
    if comparison.changed:
        top = findings.in_brief(findings.changed_table(comparison, LISTED))
        blocks.append(Table(top, "The top of the list"))
    for each in comparison.changed[:DESCRIBED]:
        blocks.append(_typical(comparison.follow(each.word), f"Sentences with “{each.word}”", 3))
    if comparison.words:
        every = comparison.to_columns()
        blocks.append(Table(every, f"All {comparison.tested:,} scanned words", folded=True))
    return Section(f"The scan: {findings.headline(comparison).lower()}", blocks)


def _texts(comparison: Comparison) -> Section:
    corpus = comparison.sample.corpus
    prints = {"fingerprint": [side.corpus.fingerprint[:12] for side in comparison.sides]}
    sizes = Table(findings.sides_table(comparison) | prints, "Corpus")
    control = replace(comparison.control, unit=comparison.unit)  # also where none was asked for
    settings = _settings_table(comparison.settings, corpus.reading, control)
    return Section("Corpus and settings", [sizes, *corpus.notes, settings])


def models_report(
    names: Sequence[str],
    models: Sequence[Model | None],
    agreement: Agreement,
    baseline: Agreement | None,
    words: Sequence[str],
    recipe: Recipe,
) -> Report:
    table = findings.agreement_table(agreement, baseline)
    summary: list[Block] = [
        findings.agreement_verdict(agreement, baseline, findings.differ_in_seed(*models)),
        overlaps(agreement, baseline),
        findings.AGREEMENT_CAPTION,
        Table(findings.first_rows(table, LISTED), "The words that differ most"),
    ]
    about = [
        Section(f"Model {letter}: {name}", [_model_tables(vectors, model)])
        for letter, name, vectors, model in zip(
            "AB", names, (agreement.a, agreement.b), models, strict=True
        )
    ]
    sections = [Section(findings.agreement_headline(agreement), summary)]
    sections += [_word_in_both_models(agreement, each) for each in words]
    paragraph = findings.models_methods(names, models, agreement, baseline)
    sections.append(_methods(paragraph))
    return Report(" against ".join(names), [*sections, *about], recipe)


def _word_in_both_models(agreement: Agreement, word: str) -> Section:
    names = findings.MODEL_NAMES
    tables = list(map(Table, findings.neighbors_in_models(agreement, word), names))
    return Section(f"“{word}”", [tables, *_map(agreement.map(word), names)])


def _map(placed: AlignedMap | None, names: Sequence[str]) -> list[Block]:
    return [aligned_words(placed, names), findings.map_caption(placed)] if placed else []


def association_report(name: str, found: Association | Placement, recipe: Recipe) -> Report:
    """WEAT or places on an axis: in all the text, and then by group if that was asked for."""
    blocks: list[Block] = [found.verdict, *found.notes]
    is_drawn = len(found.words) <= MOST_DRAWN
    if isinstance(found, Association):
        title, scale = "two lists against two", "← x goes with b  ·  d  ·  x goes with a →"
        blocks += [two_lists(found)] if is_drawn else []
        blocks.append(associations.WEAT_CAPTION)
        tables: list = [(associations.TEST, [found]), (associations.WORDS, found.words)]
        grouped = {"d": found.by_group}
    else:
        title, scale = (
            "places between {} and {}".format(*found.axis.pairs[0]),
            axis_title(found.axis),
        )
        blocks += [along_axis(found, "")] if is_drawn else []
        blocks.append(associations.PLACES_CAPTION)
        tables = [(PLACE_COLUMNS, found.words)]
        grouped = {each.word: each.by_group for each in found.words}
    blocks += [Table(associations.filled(fields_of(*each))) for each in tables]
    sections = [Section("In all the text", blocks)]
    for label, each in grouped.items():
        if each:
            chart = [] if each.p is None else [by_groups({label: each}, scale)]
            table = Table(associations.filled(each.to_columns()))
            sections.append(Section(f"By group: {label}", [each.verdict, *chart, table]))
    about = _model_tables(found.evidence.vectors, found.evidence.model)
    sections.append(Section("Methods", associations.methods(found)))
    return Report(f"{name}: {title}", [*sections, Section("Corpus and settings", [about])], recipe)


def sentences_table(found: Concordance, side: str = "") -> Table:
    """The sentences keep their parts, so that the word is marked."""
    columns: dict[str, Sequence[object]] = {
        "document": [line.document for line in found.lines],
        "sentence": found.lines,
    }
    caption = f"{len(found.lines)} of {counted(found.total, 'sentence')}"
    return Table(columns, f"{side}: {caption}" if side else caption)


def _settings_table(settings: Settings, *more: Options) -> Table:
    rows = {"Model": settings.title}
    for group in (settings, *more):
        for name, option in group.options().items():
            rows[option.label] = wording.setting(getattr(group, name))
    return Table({"setting": list(rows), "value": list(rows.values())}, "Settings")


def _model_tables(vectors: Vectors, model: Model | None) -> list[Table]:
    """What is known of where some vectors came from."""
    facts: dict[str, object] = {"Vectors": len(vectors), "Dimensions": vectors.dim}
    if model is not None:
        source = model.source
        facts |= {
            "Corpus": source.name,
            "Words read": source.tokens,
            "Sentences": source.sentences,
            "Documents": source.documents,
            "Fingerprint": source.fingerprint[:12],
        }
        facts |= dict(movement.rows(model)[:1])
    values = [f"{fact:,}" if isinstance(fact, int) else fact for fact in facts.values()]
    about = Table({"fact": list(facts), "value": values}, "Source")
    return [about, _settings_table(model.settings, model.source.reading)] if model else [about]
