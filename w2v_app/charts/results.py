"""The app's figure for each result of the library, made to stand alone in a notebook."""

from collections.abc import Collection, Sequence

import plotly.graph_objects as go

from w2v_app.charts import associations, bars, comparison, labels, neighbors, style
from w2v_app.charts.word_map import map_chart
from w2v_core import Corpus, InputError, Model, Vectors, word_map
from w2v_core.associations.groups import ByGroup
from w2v_core.associations.growing import Grown
from w2v_core.associations.places import Placement
from w2v_core.associations.weat import Association
from w2v_core.compare.agreement import Agreement, AlignedMap
from w2v_core.compare.change import Comparison
from w2v_core.compare.named import Stage, WordTest
from w2v_core.counts.svd import Decomposition
from w2v_core.display import Result, rounded
from w2v_core.errors import listed
from w2v_core.evaluate.analogy import Analogy
from w2v_core.evaluate.scoring import AnalogyScore, PairScore, Scorecard
from w2v_core.evaluate.stability import Stability
from w2v_core.explore.axes import Axis
from w2v_core.explore.contexts import Explanation
from w2v_core.explore.neighbors import Lengths, Neighbor
from w2v_core.explore.word_map import WordMap
from w2v_core.model import History
from w2v_core.text.vocabulary import Stream, Vocabulary
from w2v_core.vectors import Ranking

MOST_BARS = 50
MAPPED = 40  # words, of vectors that are given whole


def standalone(result: object, word: str = "") -> go.Figure:
    """On white, and with its labels in place, since no page is there to see to either."""
    figure = _figure(result, word).update_layout(template="plotly_white")
    labels.place_roughly(figure)
    return figure


def _figure(result: object, word: str) -> go.Figure:
    match result:
        case []:
            raise _empty()
        case Ranking():
            return _bars(result, result.measure)
        case [Neighbor(), *_] if isinstance(result, Result):
            return _bars(result, "cosine")
        case Grown():
            return _bars(result, "cosine")
        case Analogy():
            return _bars(result, "score")
        case Axis():
            return _bars(result, "place").update_xaxes(title=associations.axis_title(result))
        case Corpus() | Stream() | Vocabulary():
            return _bars(result, "count", ",", most=20)
        case Explanation(shared=[_, *_] as shared):
            words, shares = [each.word for each in shared], [each.share for each in shared]
            return bars.word_bars(words, {"share": shares}, "share of their likeness", ".1%")
        case Vectors():
            near = [word, *dict(result.neighbors(word, MAPPED - 1))] if word else result.words
            drawn = word_map(result, near[:MAPPED])
            return map_chart(drawn, drawn.words[0] if word else None)
        case WordMap():
            return map_chart(result, _among(word, result.words) or None)
        case Model(history=History(loss=[_, *_] as loss)) | History(loss=[_, *_] as loss):
            curve = go.Scatter(x=list(range(1, len(loss) + 1)), y=loss)
            return style.figure([curve], xaxis={"title": "epoch"}, yaxis={"title": "loss"})
        case Lengths():
            return neighbors.length_against_count(
                result, result.vectors.row(word) if word else None
            )
        case Decomposition():
            return bars.scree_plot(result.values, len(result.values))
        case Stability():
            return neighbors.stability_chart(result)
        case AnalogyScore() | Scorecard():
            names, accuracies, *_ = (cells[:MOST_BARS] for cells in result.to_columns().values())
            said = [rounded(accuracy, ".1%") for accuracy in accuracies]
            return bars.named_bars(names, accuracies, said, "right, of those asked", reach=1)
        case PairScore():
            return _pairs(result)
        case Association():
            return associations.two_lists(result)
        case Placement():
            return associations.along_axis(result, _among(word, result.to_columns()["word"]))
        case ByGroup():
            return associations.by_groups({"": result}, "value")
        case Comparison(words=[_, *_]):
            return comparison.effects_by_count(result, _among(word, result.by_word))
        case WordTest(p=float()):
            return comparison.use_map(result)
        case [WordTest(), *_] if isinstance(result, Sequence):
            return comparison.named_effects(result)
        case [Stage(), *_] if isinstance(result, Sequence):
            return comparison.word_over_periods(result)
        case Agreement():
            return _figure(result.map(word), "") if word else comparison.overlaps(result, None)
        case AlignedMap():
            return comparison.aligned_words(result, ("a", "b"))
        case Comparison() | WordTest():
            raise InputError(f"There is nothing to draw. {result.verdict}")
        case [Result(), *_]:
            raise InputError("Give one of these results at a time, as in chart(results[0]).")
        case Result():
            raise InputError(f"This {type(result).__name__} has no chart. Use its to_frame().")
    raise InputError(
        f'Give a whole result, such as vectors.neighbors("king"), not {type(result).__name__}.'
    )


def _bars(result: Result, column: str, number: str = ".2f", most: int = MOST_BARS) -> go.Figure:
    """The first words of a result's table, by one of its columns."""
    table = result.to_columns()
    words, series = table["word"][:most], {column: table[column][:most]}
    if not len(words):
        raise _empty()
    if column == "cosine":
        return bars.cosine_bars(words, series)
    return bars.word_bars(words, series, column, number)


def _among(word: str, words: Collection[str]) -> str:
    if word and word not in words:
        raise InputError(f"{word!r} is not on this chart, which has {listed(list(words))}.")
    return word


def _pairs(score: PairScore) -> go.Figure:
    table = score.to_columns()
    names = [style.escape(f"{a}, {b}") for a, b in zip(table["a"], table["b"], strict=True)]
    dots = go.Scatter(x=table["score"], y=table["cosine"], mode="markers", hovertext=names)
    return style.figure([dots], xaxis={"title": "people's score"}, yaxis={"title": "cosine"})


def _empty() -> InputError:
    return InputError("This result is empty, so there is nothing to draw.")
