"""A Huffman tree, with one word's path marked and the probability of each turn on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_app.charts import style
from w2v_app.charts.arrows import strokes
from w2v_core.models.objectives.hierarchical import HuffmanTree

WHOLE_TREE = 12  # words; a larger tree is drawn as the path alone, with what it passes by
ROW = 52  # pixels
PAD = "\N{EN SPACE}"  # plotly drops plain spaces around a label

Places = dict[int, tuple[float, float]]  # node → (x, depth). Nodes are words, then V + branch.


def huffman_path(
    tree: HuffmanTree, words: Sequence[str], word: int, lefts: np.ndarray, color: str
) -> go.Figure:
    """`lefts` is the model's probability of turning left at each branch of the word's path."""
    branches, bits = tree.path(word)
    path = [*(len(words) + branches).tolist(), word]
    whole = len(words) <= WHOLE_TREE
    places = _tree_layout(tree, path[0]) if whole else _path_layout(tree, path, bits)
    opened = [node for node in places if node >= len(words) and (whole or node in path)]
    edges = [[places[node], places[child]] for node in opened for child in _children(tree, node)]
    route = np.array([places[node] for node in path])
    ends = [node for node in places if node not in opened and node != word]
    under = [_commonest_leaf(tree, words, node) for node in ends]

    taken = np.where(bits == 0, lefts, 1 - lefts)
    turns = [
        f"{PAD}{('left', 'right')[bit]} {p:.2f}{PAD}" for bit, p in zip(bits, taken, strict=True)
    ]
    traces: list[dict[str, Any]] = [
        style.line(**strokes(np.array(edges)), color=style.MUTED, width=1),
        style.line(route[:, 0], route[:, 1], color=color, width=4),
        _labels(
            [places[node] for node in ends],
            [style.label(word, 14) + f" +{more:,}" * bool(more) for word, more in under],
            ["bottom center" if whole else _outward(places[node][0]) for node in ends],
        )
        | {"mode": "markers+text", "marker": {"color": style.MUTED, "size": 7}}
        | style.clickable(word for word, _ in under)
        | {"hoverinfo": "none"},
        _labels(route[:-1], [str(n + 1) for n in range(len(bits))], "middle center")
        | {"mode": "markers+text", "marker": {"color": color, "size": 22, "opacity": 1}}
        | {"textfont": {"color": "white"}},
        _labels(
            (route[:-1] + route[1:]) / 2,
            turns,
            [("top left", "top right")[b] if whole else _outward(b - 0.5) for b in bits],
        )
        | {"textfont": {"color": color, "size": 13}},
        _labels(route[-1:], [f"<b>{style.escape(words[word])}</b>"], "bottom center")
        | {"mode": "markers+text", "marker": {"color": color, "size": 13}}
        | style.clickable([words[word]])
        | {"textfont": {"color": color, "size": 15}, "hoverinfo": "none"},
    ]
    x, depth = np.array(list(places.values())).T
    across = [x.min() - 0.6, x.max() + 0.6] if whole else [-4, 4]
    return style.figure(
        [{"hoverinfo": "skip"} | trace for trace in traces],
        height=int(90 + (ROW * 1.3 if whole else ROW * 0.7) * depth.max()),
        showlegend=False,
        xaxis={"visible": False, "range": across},
        yaxis={"visible": False, "range": [depth.max() + 0.6, -0.4]},
    )


def _children(tree: HuffmanTree, node: int) -> list[int]:
    return tree.children[node - len(tree.depths)].tolist()


def _tree_layout(tree: HuffmanTree, root: int) -> Places:
    """Words stand left to right, and each branch midway above its two children."""
    places: Places = {}

    def place(node: int, depth: int) -> float:
        if node < len(tree.depths):
            x: float = sum(each < len(tree.depths) for each in places)
        else:
            x = sum(place(child, depth + 1) for child in _children(tree, node)) / 2
        places[node] = (x, depth)
        return x

    place(root, 0)
    return places


def _path_layout(tree: HuffmanTree, path: list[int], bits: np.ndarray) -> Places:
    """The path runs straight down. What it passes by hangs off the side not taken."""
    places: Places = {node: (0, depth) for depth, node in enumerate(path)}
    for depth, bit in enumerate(bits.tolist()):
        places[_children(tree, path[depth])[1 - bit]] = (0.6 - 1.2 * bit, depth + 0.6)
    return places


def _commonest_leaf(tree: HuffmanTree, words: Sequence[str], node: int) -> tuple[str, int]:
    """A word, or the commonest word under a branch and how many more there are."""
    if node < len(words):
        return words[node], 0
    on_path = np.arange(tree.branches.shape[1]) < tree.depths[:, None]
    under = np.flatnonzero(((tree.branches == node - len(words)) & on_path).any(axis=1))
    return words[under[0]], len(under) - 1


def _outward(x: float) -> str:
    return "middle left" if x < 0 else "middle right"


def _labels(points: object, text: list[str], sides: str | list[str]) -> dict[str, object]:
    x, y = np.array(points).T
    return {"x": x, "y": y, "text": text, "textposition": sides, "mode": "text"}
