"""A score for vectors from too little text for the public test sets: more of the same text."""

import numpy as np
from scipy.stats import mannwhitneyu

import w2v_core as w2v
from w2v_core.text.windows import pair_positions

SIZE = 100_000
COMMONEST = 100  # words, left out of the held-out pairs


def slice_of(whole: w2v.Corpus, number: int) -> w2v.Corpus:
    """The n-th stretch of SIZE words, counted from the end."""
    ends = whole.n_tokens - SIZE * np.array([number + 1, number])
    return whole.select_sentences(np.arange(*whole.sentence_starts.searchsorted(ends)))


def held_out_score(vectors: w2v.Vectors, held_out: w2v.Corpus) -> float:
    """How well cosines tell word pairs that stand together from shuffled pairs, as an AUC."""
    unit = vectors.unit()
    rows = np.array([vectors.index.get(word, -1) for word in held_out.words])[held_out.ids]
    a, b = (rows[places] for places in pair_positions(held_out.sentence_starts, 5)[:2])
    kept = (a >= COMMONEST) & (b >= COMMONEST) & (a != b)
    a, b, cosines = a[kept], b[kept], unit @ unit.T
    shuffled = cosines[a, np.random.default_rng(0).permutation(b)]
    return mannwhitneyu(cosines[a, b], shuffled).statistic / len(a) ** 2
