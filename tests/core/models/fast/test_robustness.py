"""Where summed updates are apt to overshoot, our tables must fit the text as well as gensim's.

The yardstick is the loss of each one's final tables on the same pairs and negatives, which is far
steadier on a small text than any analogy score.
"""

import numpy as np
import pytest

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in
from w2v_core.models.word2vec import Network

CASES = {
    "defaults": {},
    "no subsampling, rate 0.05": {"subsample": 0, "learning_rate": 0.05},
    "window 2": {"window": 2},
    "window 15": {"window": 15},
    "1 negative": {"negatives": 1},
    "20 negatives": {"negatives": 20},
    "300 dimensions": {"dim": 300},
    "three-word sentences": {},
    "one line": {},
}


@pytest.fixture(scope="module")
def tokens():
    sotu = load_built_in("sotu")
    return [sotu.words[word] for word in sotu.ids[-80_000:]]


def fit(inputs, outputs, ids, counts, negatives):
    """The mean negative-sampling loss of guessing each token from the mean of some beside it."""
    random, noise = np.random.default_rng(0), counts**0.75
    sample = ids[random.integers(len(ids), size=5000)]
    drawn = random.choice(len(counts), (len(sample), negatives), p=noise / noise.sum())
    hidden = inputs[sample[:, 1:]].mean(axis=1)
    real = np.einsum("nd,nd->n", hidden, outputs[sample[:, 0]])
    fake = np.einsum("nd,nkd->nk", hidden, outputs[drawn])
    return np.logaddexp(0, -real).mean() + np.logaddexp(0, fake).sum(axis=1).mean()


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("kind", [w2v.SkipGram, w2v.CBOW])
def test_the_fit_is_level_with_gensims(tokens, kind, case, gensim):
    length = {"three-word sentences": 3, "one line": len(tokens)}.get(case, 30)
    sentences = [tokens[start : start + length] for start in range(0, len(tokens), length)]
    settings = kind(**{"dim": 32, "epochs": 3} | CASES[case])
    model = w2v.train(w2v.read_corpus(map(" ".join, sentences), tokens="spaces"), settings)
    peer = gensim.models.Word2Vec(
        [line[at : at + 10_000] for line in sentences for at in range(0, len(line), 10_000)],
        sg=kind is w2v.SkipGram,
        vector_size=settings.dim,
        window=settings.window,
        negative=settings.negatives,
        sample=settings.subsample,
        alpha=settings.learning_rate,
        epochs=settings.epochs,
        workers=1,
    )

    index, counts = model.vocabulary.index, model.vocabulary.counts
    ids = np.array([index[token] for token in tokens if token in index])
    beside = [1] if kind is w2v.SkipGram else [1, -1, 2, -2]
    examples = np.stack([np.roll(ids, shift) for shift in [0, *beside]], axis=1)
    rows = [peer.wv.key_to_index[word] for word in model.vocabulary.words]
    ours = fit(model.tables["input"], model.tables["output"], examples, counts, settings.negatives)
    theirs = fit(peer.wv.vectors[rows], peer.syn1neg[rows], examples, counts, settings.negatives)
    assert ours <= 1.03 * theirs


@pytest.mark.parametrize(
    "changes", [{"window": 15}, {"subsample": 0, "learning_rate": 0.1}], ids=str
)
@pytest.mark.parametrize("loss", ["negative", "hierarchical"])
@pytest.mark.parametrize("kind", [w2v.SkipGram, w2v.CBOW])
def test_the_largest_batches_do_not_overshoot(kind, loss, changes, monkeypatch):
    """The start of a long run, where the rate is highest."""

    def stop_early(progress):
        curve[:] = progress.curve
        if progress.fraction > 0.04:
            raise w2v.Stop

    monkeypatch.setattr("w2v_core.models.fast.planning.FEWEST_BATCHES", 100)
    settings, curve = kind(dim=50, loss=loss, **changes), []
    model = w2v.train(load_built_in("sotu"), settings, stop_early)
    untrained = Network.of(settings, model.vocabulary).objective.untrained_loss
    assert curve[-1][1] < 1.1 * untrained
    assert model.vectors.lengths.max() < 30


@pytest.mark.parametrize(
    "changes",
    [
        {"window": 15, "negatives": 15},
        {"window": 50, "negatives": 50},
        {"window": 1, "negatives": 50},
        {"window": 50, "negatives": 50, "tied": True},
        {"window": 50, "loss": "hierarchical", "subsample": 0},
        {"window": 50, "loss": "softmax"},
    ],
    ids=str,
)
@pytest.mark.parametrize("kind", [w2v.SkipGram, w2v.CBOW, w2v.FastText])
def test_no_corner_of_the_ranges_diverges_at_the_default_rate(tokens, kind, changes):
    settings = kind(**{"dim": 16, "epochs": 2, "min_count": 2, "subsample": 1e-3} | changes)
    model = w2v.train(w2v.read_corpus([tokens[:10_000]]), settings)
    untrained = Network.of(settings, model.vocabulary).objective.untrained_loss
    # With one table the mean score cannot be negative, so many negatives leave little to learn.
    assert model.history.loss[-1] < (1.2 if settings.tied else 1) * untrained
    assert model.vectors.lengths.max() < 30
