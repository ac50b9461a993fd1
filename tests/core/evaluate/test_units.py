"""What the bootstrap draws whole: found from the words, or given."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cosine

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_core.evaluate import units
from w2v_core.evaluate.bootstrap import Bootstrap
from w2v_core.evaluate.units import bootstrap_units, design_effect
from w2v_core.io.documents.read import read_documents
from w2v_core.text.tokens import Reading

QUICK = w2v.SVD(dim=12, window=2, min_count=2, subsample=0)
AUTHORS = [0] * 16 + [author for author in range(1, 15) for _ in range(3)]


def written(authors, sentences=30):
    """Each author has pet words. Only author 0 uses `quirk`, and just as everyone uses `t0w0`."""
    random, texts = np.random.default_rng(0), []
    for author in authors:
        lines = []
        for topic in random.integers(6, size=sentences):
            words = [f"t{topic}w{n}" for n in random.integers(8, size=8)]
            if author == 0:
                words = ["quirk" if w == "t0w0" and random.random() < 0.6 else w for w in words]
            lines.append(" ".join(words))
        lines += [f"pet{author} t{n}w{random.integers(8)} pet{author}" for n in range(1, 6)]
        texts.append(".\n".join(lines))
    return replace(
        read_documents(texts, Reading()), columns={"作者": tuple(f"a{n}" for n in authors)}
    )


@pytest.fixture(scope="module")
def corpus():
    return written(AUTHORS)


def test_a_neighbor_that_one_prolific_author_makes_is_stable_only_by_document(corpus):
    by_document = w2v.stability(corpus, "t0w0", QUICK, 30, unit="document")
    by_default = w2v.stability(corpus, "t0w0", QUICK, 30)
    assert (by_document.unit, by_default.unit) == ("document", "作者")
    assert "quirk" in by_document.stable
    assert "quirk" not in by_default.stable
    assert {f"t0w{n}" for n in range(1, 8)} <= set(by_default.stable)
    assert "same 作者 hang together" in by_default.notes[0]


def test_a_draw_has_all_of_an_authors_documents_or_none(corpus):
    mixed = corpus.select(np.random.default_rng(0).permutation(corpus.n_documents))
    bootstrap = Bootstrap.of(mixed, "作者")
    once, drawn = bootstrap.corpus, bootstrap.draw(np.random.default_rng(1))

    def sentences_by(text, author):
        return np.diff(text.document_starts)[np.array(text.columns["作者"]) == author].sum()

    times = [sentences_by(drawn, f"a{n}") / sentences_by(once, f"a{n}") for n in range(15)]
    assert {0, 1, 2} <= set(times) <= set(range(15))
    assert sum(times) == 15


def test_the_unit_of_the_addresses_is_the_president():
    found = bootstrap_units(load_built_in("sotu"))
    assert found.unit == "president"
    assert "same party are also alike" in found.notes[1]


def test_random_labels_are_no_unit_whatever_they_are_called(corpus):
    random = np.random.default_rng(0)
    columns = {f"author{n}": tuple(random.permutation(AUTHORS).tolist()) for n in range(30)}
    found = bootstrap_units(replace(corpus, columns=columns))
    assert (found.unit, found.notes) == ("document", ())


def test_an_author_comes_before_the_authors_books():
    authors = [n // 6 for n in range(72)]
    columns = {"book": tuple(n // 2 for n in range(72)), "by": tuple(authors)}
    assert bootstrap_units(replace(written(authors, 10), columns=columns)).unit == "by"


def test_the_design_effect_against_a_plain_loop(corpus):
    rows = np.zeros((corpus.n_documents, len(corpus.words)))
    for sentence in range(corpus.n_sentences):
        for word in corpus.sentence_ids(sentence):
            rows[corpus.document_of(sentence), word] += 1
    rows = np.sqrt(rows / rows.sum(axis=1, keepdims=True))
    rows -= rows.mean(axis=0)
    alike = {(a, b): 1 - cosine(rows[a], rows[b]) for a, b in combinations(range(len(rows)), 2)}
    within = [value for (a, b), value in alike.items() if AUTHORS[a] == AUTHORS[b]]
    others = 2 * len(within) / len(AUTHORS)
    expected = 1 + others * (np.mean(within) - np.mean(list(alike.values())))
    assert design_effect(corpus, np.array(AUTHORS)) == pytest.approx(expected, rel=0.01)


def test_a_sample_of_the_documents_finds_the_column_too(corpus, monkeypatch):
    monkeypatch.setattr(units, "MOST_COMPARED", 24)
    monkeypatch.setattr(units, "MOST_OF_A_VALUE", 4)
    assert bootstrap_units(corpus).unit == "作者"


def test_too_few_units_are_said_to_be_so_and_one_is_refused():
    corpus = written([0, 1, 2] * 8)
    found = bootstrap_units(corpus)
    assert found.unit == "document"
    assert "those 3 groups are too few" in found.notes[0]
    assert "only a rough guide" in w2v.stability(corpus, "t0w0", QUICK, 2, unit="作者").verdict
    with pytest.raises(w2v.InputError, match="only one 作者 cannot be resampled"):
        w2v.stability(corpus.where("作者=a1"), "t0w0", QUICK, unit="作者")
    with pytest.raises(w2v.InputError, match=r"One document .* Choose the unit block"):
        w2v.stability(corpus.select([0]), "t0w0", QUICK, unit="Document")
    with pytest.raises(w2v.InputError, match="one of: document, block, 作者"):
        w2v.stability(corpus, "t0w0", QUICK, unit="author")


def test_empty_cells_stand_alone_and_a_column_may_be_called_document(corpus):
    cells = tuple(author or None for author in AUTHORS)
    named = replace(corpus, columns={"Document": cells})
    assert len(bootstrap_units(named, "document column")) == 16 + 14
    assert len(bootstrap_units(named, "document")) == len(AUTHORS)
