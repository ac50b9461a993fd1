import pytest


@pytest.fixture
def peer_of(gensim):
    """The same vectors, in gensim's class."""

    def copy(vectors):
        peer = gensim.models.KeyedVectors(vectors.dim)
        peer.add_vectors(list(vectors.words), vectors.matrix)
        return peer

    return copy
