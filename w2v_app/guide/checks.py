"""Each step's answer, read from the run on screen. The mathematics is the core's."""

from collections.abc import Mapping, Sequence

from w2v_app.guide.step import Finding
from w2v_app.views.analogies import one_analogy
from w2v_app.views.cooccurrence import matrix, one_hot, svd
from w2v_app.views.corpus import window
from w2v_app.views.explore import near, trust
from w2v_app.views.training import epochs, negatives, step
from w2v_app.views.training.negatives import CLEAR_GAP, mean_cosine
from w2v_app.wording import number, plain
from w2v_core import InputError, Vectors, concordance
from w2v_core.counts import cooccurrence
from w2v_core.counts.cooccurrence import Cooccurrence
from w2v_core.counts.weighting import row_cosines
from w2v_core.errors import counted
from w2v_core.evaluate.stability import STABLE
from w2v_core.models.objectives.base import sigmoid
from w2v_core.models.word2vec import Predictive
from w2v_core.text.windows import sentence_pairs

SUM = "king − man + woman"
LITTLE, MOST = 1 / 3, 2 / 3  # shares of a matrix
TIE = 1e-6  # between two cosines: rounding error
JUMP = 0.1  # in a probability


def one_hot_cosines(shown: one_hot.Shown) -> Finding:
    counts = shown.weighted.counts
    size = len(counts.words)
    cosines = row_cosines(cooccurrence.one_hot(_rows(counts, "gold", "glitters", "well"), size))
    to = {"glitters": float(cosines[0, 1]), "well": float(cosines[0, 2])}
    return Finding(
        "neither" if to["glitters"] == to["well"] else max(to, key=to.__getitem__),
        f"With {size} numbers a word, the cosine of *gold* is {_listed(to)}.",
    )


def pairs_of_a_sentence(shown: window.Shown) -> Finding:
    stream, reach = shown.stream, shown.settings.window
    words = [stream.vocabulary.words[each] for each in stream.sentence_ids(0)]
    pairs = sentence_pairs(len(words), reach)
    named = [
        f"({plain(words[center])}, {plain(words[context])})"
        for center, context in zip(pairs.center, pairs.context, strict=True)
    ]
    return Finding(
        str(len(named)) if len(named) in (2, 3, 4, 6) else None,
        f"A window of {reach} makes **{counted(len(named), 'pair')}**"
        + (f": {', '.join(named)}." if named else "."),
    )


def count_in_a_cell(shown: matrix.Shown) -> Finding:
    counts = shown.weighted.counts
    row, column = _rows(counts, "that", "well")
    count, mirrored = counts.matrix[row, column], counts.matrix[column, row]
    return Finding(
        f"{count:g}" if count in (0, 1, 2) else None,
        f"With a window of {counts.counting.window}, row *that*, column *well* holds "
        f"**{count:.3g}**. Row *well*, column *that* holds {mirrored:.3g}.",
    )


def share_kept(shown: svd.Shown) -> Finding:
    rank, words = shown.rank, len(shown.svd.left)
    kept = shown.svd.kept(rank)
    return Finding(
        "little" if kept < LITTLE else "most" if kept > MOST else "half",
        f"Keeping {counted(rank, 'number')} a word, of {words}, keeps **{kept:.1%}** of "
        "the matrix.",
    )


def chance_after_a_step(shown: step.Shown) -> Finding:
    model, moment, effect = shown.model, shown.moment, shown.effect
    settings = model.settings
    if not isinstance(settings, Predictive) or settings.loss != "negative":
        return Finding(None, "The question is about negative sampling, and this run uses none.")
    real = int(moment.step.labels.argmax())
    before, after = (float(sigmoid(each.scores[real])) for each in (effect.before, effect.after))
    words = model.vocabulary.words
    pair = " + ".join(words[row] for row in moment.step.inputs), words[moment.example.target]
    return Finding(
        "jumps" if after - before >= JUMP else "creeps" if after > before else "falls",
        f"For the real pair ({plain(pair[0])}, {plain(pair[1])}), the chance goes from "
        f"{before:.1%} to **{after:.1%}**."
        + " Here the push from the negatives outweighs the pull."
        * bool(after < before and effect.push.any()),
    )


def nearest_to_king(shown: epochs.Shown) -> Finding:
    model = shown.model
    closest, said = _closest(model.vectors, "king", ("he", "queen", "woman"))
    if isinstance(settings := model.settings, Predictive):
        tables = "one table" if settings.tied else "two tables"
        return Finding(closest, f"After {counted(settings.epochs, 'epoch')} with {tables}, {said}")
    return Finding(closest, f"With {settings.title}, {said}")


def crowding(shown: negatives.Shown) -> Finding:
    without, pushed = mean_cosine(shown.without), mean_cosine(shown.with_negatives)
    gap = without - pushed
    return Finding(
        "crowd" if gap >= CLEAR_GAP else "spread" if gap <= -CLEAR_GAP else "same",
        f"The mean cosine of all pairs of words is **{number(without, 2)}** with no negatives, "
        f"and {number(pushed, 2)} with {shown.k}. At 1, all would point the same way.",
    )


def toy_analogy(shown: one_analogy.Shown) -> Finding:
    analogy, untrained = shown.analogy, shown.when == "before"
    if not analogy.answers:
        return Finding(None, "The sum uses every word that is left, so none can be the answer.")
    best = analogy.answers[0]
    return Finding(
        best.word,
        f"{'Before' if untrained else 'After'} training, **{plain(best.word)}** has the best "
        f"{analogy.measure} with the sum: {number(best.score, 2)}."
        + " These vectors are still random, so any answer is luck."
        * untrained,
    )


def nearest_to_castle(shown: near.Shown) -> Finding:
    model, corpus = shown.used.model, shown.used.corpus
    assert model is not None  # the step is about vectors that are trained here
    assert corpus is not None
    asked = ("king", "palace", "barn")
    closest, said = _closest(model.vectors, "castle", asked)
    if closest is None:
        return Finding(None, f"In this run, {said}")
    met = concordance(corpus, "castle", near=closest, window=model.settings.window, limit=1).total
    seen = f"in {counted(met, 'sentence')}" if met else "nowhere"
    order = [word for word, _ in model.vectors.neighbors("castle", len(model.vectors) - 1)]
    if set(asked) <= set(order):  # the list leaves out a word that is too rare
        first, second, third = sorted(order.index(word) + 1 for word in asked)
        said += f" They are its neighbors number {first}, {second} and {third}"
        said += f", and the list below begins with *{plain(order[0])}*" * (first > 1) + "."
    return Finding(
        closest, f"In this run, {said} In the text, *castle* and *{closest}* share a window {seen}."
    )


def stable_neighbors(shown: trust.Shown) -> Finding:
    found = shown.found
    if not found.telling:
        return Finding(None, found.verdict)
    stable, total = len(found.stable), len(found.neighbors)
    others = ", ".join(plain(each.word) for each in found.neighbors if not each.stable)
    return Finding(
        "all" if stable == total else "most" if 2 * stable > total else "few",
        f"**{stable} of {total}** stay in at least {STABLE:.0%} of the {found.runs} runs."
        + f" Not to be relied on: {others}." * bool(others),
    )


def best_of_all(shown: one_analogy.Shown) -> Finding:
    vectors, analogy = shown.vectors, shown.analogy
    best, second = analogy.answers[:2]
    return Finding(
        best.word if best.word in ("queen", "king", "woman") else "other",
        f"Of {len(vectors) - len(analogy.barred):,} words, **{plain(best.word)}** is first, "
        f"with a {analogy.measure} of {number(best.score, 2)}. Next is {plain(second.word)}, at "
        f"{number(second.score, 2)}.",
    )


def _rows(counts: Cooccurrence, *words: str) -> list[int]:
    if missing := [word for word in words if word not in counts.index]:
        raise InputError(f"The question needs “{missing[0]}”, and these settings leave it out.")
    return [counts.index[word] for word in words]


def _closest(vectors: Vectors, word: str, others: Sequence[str]) -> tuple[str | None, str]:
    """Which of the others is closest to a word (None in a tie), and the cosines that say so."""
    cosines = {other: vectors.similarity(word, other) for other in others}
    ranked = dict(sorted(cosines.items(), key=lambda each: -each[1]))
    first, second, *_ = ranked
    closest = first if ranked[first] - ranked[second] > TIE else None
    return closest, f"the cosine of *{word}* is {_listed(ranked)}."


def _listed(cosines: Mapping[str, float]) -> str:
    *firsts, last = (f"**{number(cosine, 2)}** with *{word}*" for word, cosine in cosines.items())
    return f"{', '.join(firsts)} and {last}"
