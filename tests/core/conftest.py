import pytest

import w2v_core as w2v
from w2v_app.sources.corpora import load_built_in


@pytest.fixture
def peer_of(gensim):
    """The same vectors, in gensim's class."""

    def copy(vectors):
        peer = gensim.models.KeyedVectors(vectors.dim)
        peer.add_vectors(list(vectors.words), vectors.matrix)
        return peer

    return copy


@pytest.fixture(scope="session")
def village():
    return load_built_in("village")


@pytest.fixture(scope="session")
def model(village):
    return w2v.train(village, w2v.recommended(village, epochs=10))
