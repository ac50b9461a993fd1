"""What the table says: each row's published figure and explanation, and a run's own cells."""

from typing import NamedTuple

import numpy as np

from w2v_app.views.real.sizes.model_size import GOOGLE_NEWS, Size
from w2v_app.wording import amount
from w2v_core import Model
from w2v_core.errors import byte_size
from w2v_core.evaluate.scoring import AnalogyScore, is_informative
from w2v_core.models.objectives.negative import SampledNegatives
from w2v_core.models.word2vec import Predictive
from w2v_core.settings import Settings

PUBLISHED, DERIVED = "published", "derived"
UNRECORDED, UNUSED = "not recorded", "does not apply"


class Row(NamedTuple):
    label: str
    real: str  # the figure for Google News
    known_as: str  # PUBLISHED or DERIVED
    why: str


def _row_count(size: Size) -> str:
    """Such as "16 (8 input + 8 output)"."""
    text = amount(sum(size.rows.values()))
    if len(size.rows) > 1:
        text += f" ({' + '.join(f'{amount(n)} {kind}' for kind, n in size.rows.items())})"
    return text + ", each with a bias" * size.biased


ROWS = {
    "tokens": Row(
        "Words of text",
        f"about {amount(GOOGLE_NEWS.tokens or 0)}",
        PUBLISHED,
        "A word is learned from the company it keeps, and most words are rare. It takes an "
        "enormous text to meet each of them often enough.",
    ),
    "words": Row(
        "Vocabulary",
        f"{amount(GOOGLE_NEWS.words)} words and phrases",
        PUBLISHED,
        "News never runs out of names, and phrases such as New_York get vectors of their own.",
    ),
    "dim": Row(
        "Dimensions",
        amount(GOOGLE_NEWS.dim),
        PUBLISHED,
        "Two numbers can be drawn, but have room for only two independent differences. Real words "
        "differ in gender, number, tense, topic and much more, all at once.",
    ),
    "tables": Row(
        "Tables",
        "two; the input table is kept",
        PUBLISHED,
        "One table pulls together words that appear together, like he and king. Two pull together "
        "words that have the same neighbors, like king and queen, which is nearer to meaning.",
    ),
    "rows": Row(
        "Rows",
        _row_count(GOOGLE_NEWS),
        DERIVED,
        "A table has a row for each word. fastText adds rows for pieces of words, and in "
        "hierarchical softmax the second table has a row for each branch of a tree.",
    ),
    "parameters": Row(
        "Parameters",
        amount(GOOGLE_NEWS.parameters),
        DERIVED,
        "The numbers that training sets: rows × dimensions, plus any biases. One step touches "
        "only a few rows, so it stays cheap however large the tables grow.",
    ),
    "memory": Row(
        "Memory",
        byte_size(GOOGLE_NEWS.memory),
        DERIVED,
        "Four bytes a parameter. The published file holds only the input table, so half of this.",
    ),
    "window": Row(
        "Window",
        "drawn from 1 to 5",
        PUBLISHED,
        "In a long sentence the telling word is often a few places away. Drawing a new size for "
        "each center word lets near words count more than far ones.",
    ),
    "pairs": Row(
        "Pairs an epoch",
        f"up to {amount(GOOGLE_NEWS.pairs or 0)}",
        DERIVED,
        "Such a window pairs each word with six others on average. Subsampling and the ends of "
        "sentences take many away: the runs made here count the pairs that were left.",
    ),
    "negatives": Row(
        "Negatives",
        "2–5 advised for large data, 5–20 for small",
        PUBLISHED,
        "Each negative costs as much as the real pair. In a huge text every word is pushed away "
        "often enough even with few.",
    ),
    "subsample": Row(
        "Frequent words",
        "subsampled, t = 0.00001",
        PUBLISHED,
        "The toy was written without words like “the” and “of”. In real text they would take most "
        "of the steps and teach little, so most of their occurrences are skipped.",
    ),
    "rate": Row(
        "Learning rate",
        "0.025, falling to almost 0",
        PUBLISHED,
        "The toy has few steps in which to get anywhere. With billions, small steps let the "
        "accidents of single sentences average out.",
    ),
    "analogies": Row(
        "Analogies right",
        "about 60–70% of Google's set",
        PUBLISHED,
        "The toy was written to solve its questions and has five candidates to choose from. Real "
        "questions have thousands, near misses among them. Different sets do not compare.",
    ),
}


def cells(
    size: Size, model: Model | None, score: AnalogyScore | None, questions: str
) -> dict[str, str]:
    """One run's column, by the names of ROWS. `questions` says which set was scored."""
    absent = UNUSED if model else UNRECORDED
    least = "" if size.tables else "at least "
    known = {
        "words": amount(size.words),
        "dim": amount(size.dim),
        "tables": _tables(size, model),
        "rows": least + _row_count(size),
        "parameters": least + amount(size.parameters),
        "memory": least + byte_size(size.memory),
        "analogies": f"the {questions} questions do not cover its words",
    }
    if score is None:
        known["analogies"] = "not scored yet"
    elif is_informative(score):
        known["analogies"] = f"{score.right:,} of {score.asked:,} {questions} questions"
        if score.asked < score.total:
            known["analogies"] += f" (coverage {score.coverage:.0%})"
    if size.tokens:
        known["tokens"] = amount(size.tokens)
    if size.pairs:
        known["pairs"] = amount(size.pairs)
    if model:
        known |= _hyperparameters(model.settings)
    return {name: known.get(name, absent) for name in ROWS}


def _tables(size: Size, model: Model | None) -> str:
    if model is None:
        return f"{UNRECORDED}; the file holds one"
    if size.tables == 1:
        return "one"
    return "two" if "output" in model.tables else "two; the file keeps one"


def _hyperparameters(settings: Settings) -> dict[str, str]:
    known = {
        "window": str(settings.window),
        "subsample": f"subsampled, t = {np.format_float_positional(settings.subsample)}"
        if settings.subsample
        else "all kept",
    }
    if settings.stop_words:
        known["subsample"] += f", but for {len(settings.stop_words):,} stop words"
    if rate := getattr(settings, "learning_rate", None):
        known["rate"] = f"{rate:g}"
    if isinstance(settings, Predictive):
        is_linear = settings.schedule == "linear"
        known["rate"] += ", falling to almost 0" if is_linear else " / (1 + epoch / 5)"
        if settings.shrink_window and settings.window > 1:
            known["window"] = f"drawn from 1 to {settings.window}"
        if issubclass(settings.objective, SampledNegatives):
            known["negatives"] = str(settings.negatives)
    return known
