"""Co-occurrence & SVD."""

from w2v_app.code import openings
from w2v_app.code.listings import cooccurrence as listings
from w2v_app.code.screen import Screen
from w2v_app.code.script import Script
from w2v_app.views.cooccurrence.filling_steps import filling
from w2v_core.counts.cooccurrence import Cooccurrence
from w2v_core.counts.svd import Decomposition
from w2v_core.counts.weighting import row_cosines
from w2v_core.linalg import turned

FEW_WORDS = 12  # a matrix of so many is printed whole


def one_hot(script: Script, screen: Screen) -> None:
    _matrix(script, screen)
    words = screen.one(Cooccurrence).words
    script.listed("words", [words[row] for row in screen["rows"][:FEW_WORDS]])
    script.add(
        """
        rows = matrix[[counts.index[word] for word in words]]
        for word, cosines in zip(words, row_cosines(rows)):
            print(word, *cosines.round(4))
        """,
        row_cosines,
    )


def fill(script: Script, screen: Screen) -> None:
    _counts(script, screen)
    script.add(
        """
        stretch = filling(counts, first_sentence=$first, most=5)
        for stop in stretch.windows:
            words = [counts.words[row] for row in counts.sentence_ids(stop.sentence)]
            print("center:", words[stop.center], "contexts:", *(words[at] for at in stop.contexts))
        """,
        filling,
        first=screen.get("sentence", 1) - 1,
    )


def matrix(script: Script, screen: Screen) -> None:
    _matrix(script, screen)
    if len(screen.one(Cooccurrence).words) <= FEW_WORDS:
        script.add("""
            for word, row in zip(counts.words, matrix.toarray()):
                print(word, *row.round(4))
        """)
    script.add(
        """
        cell = counts.index[$row], counts.index[$column]
        print("count:", counts.matrix[cell], "cell:", matrix[cell])
        """,
        row=screen["row"],
        column=screen["column"],
    )


def svd(script: Script, screen: Screen) -> None:
    rank = _svd(script, screen)
    script.add(
        """
        for value, kept in zip(svd.values[:$rank], svd.kept_by_rank()):
            print("singular value:", value, "kept so far:", kept)
        """,
        rank=rank,
    )


def plane(script: Script, screen: Screen) -> None:
    rank, word = _svd(script, screen), screen["word"]
    if angle := screen.get("turn"):
        script.add("points = turned(svd.vectors($rank), $angle)", turned, rank=rank, angle=angle)
    else:
        script.add("points = svd.vectors($rank)", rank=rank)
    script.add("vectors = w2v.Vectors(counts.words, points)")
    if screen["unit"]:
        script.add("points = vectors.unit()  # at length 1, as in the table")
    if screen.one(Decomposition).vectors(rank)[screen.one(Cooccurrence).index[word]].any():
        openings.print_neighbors(script, word, 8)
    else:
        script.add("print($word, *vectors.vector($word))", word=word)


def _counts(script: Script, screen: Screen) -> None:
    openings.corpus(script, screen.text)
    script.options("counting", screen.one(Cooccurrence).counting)
    script.add("counts = w2v.cooccurrence(corpus, counting)")


def _matrix(script: Script, screen: Screen) -> None:
    _counts(script, screen)
    if screen.weighting.weight == "raw":
        script.add("matrix = counts.matrix")
    else:
        script.add("matrix = $weighting.apply(counts.matrix)", weighting=screen.weighting)


def _svd(script: Script, screen: Screen) -> int:
    """Found by iteration, the values depend a little on how many are asked for."""
    _matrix(script, screen)
    found, rank = screen.one(Decomposition), screen.get("rank", 1)
    script.add("svd = w2v.decompose(matrix, $n)", n=rank if found.exact else len(found.values))
    return rank


VIEWS = {
    "onehot": (listings.one_hot, one_hot),
    "fill": (listings.fill, fill),
    "matrix": (listings.matrix, matrix),
    "svd": (listings.svd, svd),
    "plane": (listings.plane, plane),
}
