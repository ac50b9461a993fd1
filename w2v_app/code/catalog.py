"""Every view of every page, with its listing and its snippet."""

from collections.abc import Callable

from w2v_app.code.listing import Listing
from w2v_app.code.listings import compare, cooccurrence, corpus, explore, questions, training
from w2v_app.code.screen import Screen
from w2v_app.code.script import Script
from w2v_app.code.snippets import analogies as analogy_lines
from w2v_app.code.snippets import compare as compare_lines
from w2v_app.code.snippets import cooccurrence as counting_lines
from w2v_app.code.snippets import corpus as corpus_lines
from w2v_app.code.snippets import explore as explore_lines
from w2v_app.code.snippets import real as real_lines
from w2v_app.code.snippets import training as training_lines

Entry = tuple[Callable[[Screen], Listing], Callable[[Script, Screen], None]]

VIEWS: dict[tuple[str, str], Entry] = {
    ("corpus", "text"): (corpus.text, corpus_lines.text),
    ("corpus", "tokens"): (corpus.tokens, corpus_lines.tokens),
    ("corpus", "window"): (corpus.window, corpus_lines.window),
    ("corpus", "pairs"): (corpus.pairs, corpus_lines.pairs),
    ("corpus", "counts"): (corpus.counts, corpus_lines.counts),
    ("corpus", "filters"): (corpus.filters, corpus_lines.filters),
    ("corpus", "noise"): (corpus.noise, corpus_lines.noise),
    ("corpus", "phrases"): (corpus.phrases, corpus_lines.phrases),
    ("cooccurrence", "onehot"): (cooccurrence.one_hot, counting_lines.one_hot),
    ("cooccurrence", "fill"): (cooccurrence.fill, counting_lines.fill),
    ("cooccurrence", "matrix"): (cooccurrence.matrix, counting_lines.matrix),
    ("cooccurrence", "svd"): (cooccurrence.svd, counting_lines.svd),
    ("cooccurrence", "plane"): (cooccurrence.plane, counting_lines.plane),
    ("training", "step"): (training.step, training_lines.step),
    ("training", "epochs"): (training.epochs, training_lines.epochs),
    ("training", "fasttext"): (training.fasttext, training_lines.fasttext),
    ("training", "glove"): (training.glove, training_lines.glove),
    ("training", "svd"): (training.svd, training_lines.svd),
    ("training", "negatives"): (training.negatives, training_lines.negatives),
    ("training", "tables"): (training.tables, training_lines.tables),
    ("training", "cost"): (training.cost, training_lines.cost),
    ("training", "homework"): (training.homework, training_lines.homework),
    ("training", "bridge"): (training.bridge, training_lines.bridge),
    ("analogies", "sum"): (questions.one_sum, analogy_lines.one_sum),
    ("analogies", "seeds"): (questions.seeds, analogy_lines.seeds),
    ("analogies", "score"): (questions.score, analogy_lines.score),
    ("real", "ladder"): (questions.ladder, real_lines.ladder),
    ("real", "sizes"): (questions.sizes, real_lines.sizes),
    ("real", "question"): (questions.question, real_lines.question),
    ("real", "models"): (questions.lineup, real_lines.lineup),
    ("real", "senses"): (questions.senses, real_lines.senses),
    ("explore", "near"): (explore.near, explore_lines.near),
    ("explore", "why"): (explore.why, explore_lines.why),
    ("explore", "meaning"): (explore.meaning, explore_lines.meaning),
    ("explore", "map"): (explore.word_map, explore_lines.word_map),
    ("explore", "axes"): (explore.axes, explore_lines.axes),
    ("explore", "length"): (explore.length, explore_lines.length),
    ("explore", "trust"): (explore.trust, explore_lines.trust),
    ("compare", "models"): (compare.models, compare_lines.models),
    ("compare", "corpora"): (compare.corpora, compare_lines.corpora),
    ("compare", "periods"): (compare.periods, compare_lines.periods),
}


def code_for(page: str, view: str, screen: Screen) -> tuple[Listing, Script]:
    """Either is empty where the view has only explained why there is nothing to compute."""
    listing, write = VIEWS[page, view]
    write(script := Script(), screen)
    return listing(screen), script
