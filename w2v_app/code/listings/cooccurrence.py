"""Co-occurrence & SVD."""

from w2v_app.code.listing import Listed, Listing
from w2v_app.code.screen import Screen
from w2v_app.code.training import DECOMPOSE, PPMI
from w2v_app.views.cooccurrence.filling_steps import filling
from w2v_core.counts import cooccurrence as counting
from w2v_core.counts import weighting
from w2v_core.counts.cooccurrence import cooccurrence
from w2v_core.counts.svd import Decomposition, block_lanczos

COUNT = Listed(counting.count_matrix, "Count who follows whom, and add the mirror image.")
SHORT_ROWS = Listed(Decomposition.vectors, "A word's vector is its share in the first layers.")


def one_hot(screen: Screen) -> Listing:
    return [
        Listed(counting.one_hot, "A row of zeros for each word, with a single 1."),
        COUNT,
        *_weights(screen),
        Listed(weighting.row_cosines, "Compare the words by their rows."),
    ]


def fill(screen: Screen) -> Listing:
    return [Listed(filling, "Slide the window one word at a time, adding to the center's row.")]


def matrix(screen: Screen) -> Listing:
    first = Listed(cooccurrence, "Choose the words, mark the sentences' ends if asked, and count.")
    return [first, COUNT, *_weights(screen)]


def svd(screen: Screen) -> Listing:
    return [
        *_decomposing(screen),
        Listed(Decomposition.kept_by_rank, "How much of the matrix the first layers hold."),
        Listed(Decomposition.reconstruction, "Rebuild the matrix from those layers alone."),
    ]


def plane(screen: Screen) -> Listing:
    return [*_decomposing(screen), SHORT_ROWS]


def _weights(screen: Screen) -> Listing:
    if screen.weighting.weight == "log":
        return [Listed(weighting.Weighting.apply, "Take the logarithm of every count.")]
    return PPMI if screen.weighting.weight == "ppmi" else []


def _decomposing(screen: Screen) -> Listing:
    iterate = Listed(block_lanczos, "This matrix is large, so search for the layers.")
    return [*_weights(screen), DECOMPOSE, *[iterate] * (not screen.one(Decomposition).exact)]
