"""A map of some words in two or three dimensions, by PCA or t-SNE, and how faithful it is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.arguments import checks_types
from w2v_core.display import Result, Table
from w2v_core.errors import InputError, counted
from w2v_core.linalg import fit_plane
from w2v_core.threads import IMPORTING
from w2v_core.vectors import Vectors

METHODS = {"pca": "PCA", "tsne": "t-SNE"}
FEWEST_WORDS, MOST_WORDS = 3, 1000
NEIGHBORS = 10  # of each word are checked, or a quarter of the words if that is fewer
PERPLEXITY = 30
MOST_EXACT = 150  # words; for more, t-SNE's approximation is the faster
TSNE_STEPS = 600


@dataclass(frozen=True, eq=False)
class WordMap(Result):
    """Words as points in two or three dimensions."""

    words: tuple[str, ...]
    method: str
    points: np.ndarray  # (n, 2 or 3)
    clusters: np.ndarray  # (n,) numbered from 0 in order of their first words
    nearest: np.ndarray  # (n, k) each word's true neighbors among the mapped words
    kept_each: np.ndarray  # (n,) the share of those that are also its k nearest in the picture
    spread: float | None  # the share of the variance that PCA shows

    @property
    def k(self) -> int:
        return self.nearest.shape[1]

    @property
    def kept(self) -> float:
        """The share of all true neighbors that the picture keeps."""
        return float(self.kept_each.mean())

    @property
    def chance(self) -> float:
        """What points scattered at random would keep."""
        return self.k / (len(self.words) - 1)

    def __repr__(self) -> str:
        words = counted(len(self.words), "word")
        return f"WordMap({words} by {self.method}, {self.kept:.0%} of their neighbors kept)"

    def to_columns(self) -> Table:
        places = dict(zip("xyz", self.points.T, strict=False))
        return {"word": self.words, **places, "cluster": self.clusters, "kept": self.kept_each}


@checks_types
def word_map(
    vectors: Vectors, words: Sequence[str], method: str = "pca", dims: int = 2, clusters: int = 0
) -> WordMap:
    """Map the directions of some `words` of the `vectors`, by the `method` "pca" or "tsne".

    `dims` is 2 or 3. So many `clusters` are found among the vectors, not in the picture.
    """
    if method not in METHODS or dims not in (2, 3):
        raise InputError("A map is made by pca or tsne, in 2 or 3 dimensions.")
    if len(words) > MOST_WORDS:
        raise InputError(f"A map holds at most {MOST_WORDS:,} words. Choose fewer.")
    directions = {vectors.spelling(word): vectors.direction(word) for word in words}
    if len(directions) < FEWEST_WORDS:
        raise InputError(f"A map needs at least {FEWEST_WORDS} different words. Add some.")
    rows = np.array(list(directions.values()))
    plane = fit_plane(rows, dims=dims)
    points = plane.apply(rows)
    if method == "tsne":
        points = tsne(rows, points)
    k = max(1, min(NEIGHBORS, len(rows) // 4))
    nearest = _nearest(rows, k)
    kept = kept_neighbors(nearest, _nearest(points, k))
    spread = plane.kept if method == "pca" else None
    labels = _clusters(rows, clusters)
    return WordMap(tuple(directions), method, points, labels, nearest, kept, spread)


def kept_neighbors(true: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """Neighborhood preservation, (n,): the share of each word's k true neighbors that are shown.

    Both are (n, k): a word's nearest among the vectors, and its nearest in the picture.
    """
    return (true[:, :, None] == shown[:, None, :]).any(axis=2).mean(axis=1)


def _nearest(rows: np.ndarray, k: int) -> np.ndarray:
    """(n, k): each row's nearest others, by Euclidean distance; at length 1, also by cosine."""
    squares = np.einsum("ij,ij->i", rows, rows)
    distances = (squares[:, None] + squares - 2 * rows @ rows.T).round(9)
    np.fill_diagonal(distances, np.inf)
    return np.argsort(distances, axis=1, kind="stable")[:, :k]


def tsne(rows: np.ndarray, start: np.ndarray) -> np.ndarray:
    """t-SNE: place (n, D) rows at (n, dims) points so as to minimize KL(P ‖ Q).

    P says who is whose neighbor among the rows, by a Gaussian kernel, and Q among the points, by
    Student's t. It starts from the PCA picture, so the same words always give the same map.
    Van der Maaten and Hinton (2008), Visualizing Data using t-SNE.
    """
    with IMPORTING:
        from sklearn.manifold import TSNE

    jitter = np.random.default_rng(0).normal(0, 1e-6, start.shape)  # separates equal points
    return TSNE(
        start.shape[1],
        perplexity=min(PERPLEXITY, max(1, (len(rows) - 1) / 4)),
        init=1e-4 * start / (start[:, 0].std() or 1) + jitter,
        learning_rate=max(1, len(rows) / 12),  # the usual floor of 50 flings a few words apart
        method="exact" if len(rows) <= MOST_EXACT else "barnes_hut",
        max_iter=TSNE_STEPS,
        random_state=0,
    ).fit_transform(rows)


def _clusters(rows: np.ndarray, n: int) -> np.ndarray:
    """Ward's method (1963): keep merging the two groups whose union adds the least variance."""
    if n < 2:
        return np.zeros(len(rows), int)
    with IMPORTING:
        from scipy.cluster.hierarchy import fcluster, ward

    labels = fcluster(ward(rows), n, "maxclust").tolist()
    order = list(dict.fromkeys(labels))
    return np.array([order.index(label) for label in labels])
