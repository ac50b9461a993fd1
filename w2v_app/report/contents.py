"""What each report holds: on one word, on two sides of a text, over periods, and on two models."""

from collections.abc import Sequence

from w2v_app import wording
from w2v_app.charts.comparison import (
    aligned_words,
    overlaps,
    scores_beside_chance,
    scores_by_count,
    uses_over_periods,
    word_over_periods,
)
from w2v_app.charts.neighbors import among_random_pairs, stability_chart
from w2v_app.charts.word_map import map_chart
from w2v_app.recipes import Recipe
from w2v_app.report import findings, methods, movement
from w2v_app.report.document import Block, Report, Section, Table
from w2v_core import Corpus, Model, Vectors, concordance, make_stream, neighborhood, word_map
from w2v_core.compare.agreement import Agreement, AlignedMap
from w2v_core.compare.change import Comparison, Periods, Side
from w2v_core.evaluate.stability import Stability
from w2v_core.explore.concordance import Concordance
from w2v_core.explore.neighbors import random_pairs
from w2v_core.explore.word_map import FEWEST_WORDS
from w2v_core.options import Options
from w2v_core.settings import Settings

MAPPED = 30  # neighbors
SENTENCES = 12  # in the report on one word
LISTED = 30  # words in a table that is not folded
DESCRIBED = 5  # changed words that get a section of their own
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
    corpora = [side.corpus for side in sides]
    sizes: findings.Columns = {
        "text": [side.name for side in sides],
        "words": [corpus.n_tokens for corpus in corpora],
        "sentences": [corpus.n_sentences for corpus in corpora],
        "documents": [corpus.n_documents for corpus in corpora],
        "fingerprint": [corpus.fingerprint[:12] for corpus in corpora],
    }
    settings = _settings_table(comparison.settings, corpora[0].reading, comparison.control)
    return Section("Corpus and settings", [Table(sizes, "Corpus"), *corpora[0].notes, settings])


def sentences_table(found: Concordance, side: str = "") -> Table:
    """The sentences keep their parts, so that the word is marked."""
    columns: dict[str, Sequence[object]] = {
        "document": [line.document for line in found.lines],
        "sentence": found.lines,
    }
    caption = f"{len(found.lines)} of {found.total:,} sentences"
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
