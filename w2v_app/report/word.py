"""The report on one word: its neighbors, their map, its sentences, and how stable they are."""

from dataclasses import asdict

from w2v_app.charts.neighbors import among_random_pairs, stability_chart
from w2v_app.charts.word_map import map_chart
from w2v_app.recipes import Recipe
from w2v_app.report import findings
from w2v_app.report.document import Block, Report, Section, Table, model_tables, sentences_table
from w2v_core.evaluate.stability import Stability
from w2v_core.explore.concordance import concordance
from w2v_core.explore.neighbors import neighborhood, random_pairs
from w2v_core.explore.word_map import FEWEST_WORDS, word_map
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus
from w2v_core.text.vocabulary import make_stream
from w2v_core.vectors import Vectors

MAPPED = 30  # neighbors
SENTENCES = 12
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
) -> Report:
    pairs = random_pairs(vectors)
    near = neighborhood(vectors, word, n, pairs)
    table = findings.ranking_table([(each.word, each.cosine) for each in near])
    if vectors.counts is not None:
        table["count"] = [each.count for each in near]
    letters = findings.letters_column(vectors, word, table["neighbor"])
    blocks: list[Block] = [STOPPED] if model and model.history.stopped else []
    blocks += [] if stability else [UNCHECKED]
    blocks += [findings.LETTERS_CAPTION] if letters else []
    blocks += [Table(table | letters), among_random_pairs(pairs, near)] if near else []
    sections = [Section("Neighbors", blocks)]
    if stability:
        sections.append(_stability(stability))
    if len(around := [word, *dict(vectors.neighbors(word, MAPPED))]) >= FEWEST_WORDS:
        drawn = word_map(vectors, around)
        caption = f"This flat picture keeps {drawn.kept:.0%} of these words' true neighbors."
        sections.append(Section("Map", [map_chart(drawn, word), caption]))
    if corpus and model:
        corpus = model.source.require(corpus)
        stream = make_stream(corpus, model.settings) if model.settings.phrases else None
        found = concordance(corpus, word, stream=stream, limit=SENTENCES, literal=True)
        sections.append(Section("In the text", [sentences_table(found)]))
    notes = [*vectors.notes, *(corpus.notes if corpus else ())]
    sections.append(Section("Corpus and settings", [*notes, model_tables(vectors, model)]))
    return Report(f"“{word}” in {name}", sections, recipe)


def _stability(found: Stability) -> Section:
    rows = [asdict(each) for each in found.neighbors]
    table = {"neighbor": [row["word"] for row in rows]}
    for name in ("mean", "low", "high", "share"):
        table[name] = [None if row[name] is None else round(row[name], 3) for row in rows]
    table["verdict"] = [each.mark for each in found.neighbors]
    caption = f"Cosines in {found.runs} runs, each on a new draw of {found.resampled}"
    return Section(
        "Can it be trusted?", [found.verdict, stability_chart(found), Table(table, caption)]
    )
