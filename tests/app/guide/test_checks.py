"""Each step's check against a computation of its own, on runs that differ in their answer."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from types import SimpleNamespace as Shown

import numpy as np
import pytest

from w2v_app.guide.path import STEPS
from w2v_app.sources import village
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.sources.vectors import open_available
from w2v_app.views.training.step.effect import effect_of
from w2v_core import Vectors, solve_analogy, train
from w2v_core.counts.cooccurrence import Counting, cooccurrence
from w2v_core.counts.svd import decompose
from w2v_core.evaluate.stability import Resamples
from w2v_core.evaluate.units import bootstrap_units
from w2v_core.models.replay import Replay, initial_vectors
from w2v_core.text.copies import Copies
from w2v_core.text.vocabulary import WordFilter, make_stream

PROVERBS = [["All", "that", "glitters", "isn't", "gold"], ["All's", "well", "that", "ends", "well"]]


def find(number, **drawn):
    """Give a step's check the fields that it reads. test_path.py gives it the real views'."""
    step = STEPS[str(number)]
    finding = step.find(Shown(**drawn))
    assert finding.choice is None or finding.choice in step.choices
    return finding


@cache
def trained(name="toy", **given):
    return train(load_built_in(name), settings_for(load_built_in(name), **given))


def counts(**given):
    return Shown(counts=cooccurrence(load_built_in("glitters"), Counting(**{"window": 1} | given)))


def summed(vectors, **rule):
    analogy = solve_analogy(vectors, "king - man + woman", **rule)
    return {"vectors": vectors, "analogy": analogy}


def by_hand(sentences, window):
    return [
        (center, context)
        for words in sentences
        for i, center in enumerate(words)
        for j, context in enumerate(words)
        if 0 < abs(i - j) <= window
    ]


def units(words, matrix):
    return {word: row / np.linalg.norm(row) for word, row in zip(words, matrix, strict=True)}


def shown(value):
    return f"{value:z.2f}".replace("-", "−")


@pytest.mark.parametrize(("markers", "size"), [(True, 10), (False, 8)])
def test_one_hot_is_a_tie_at_any_size(markers, size):
    choice, evidence = find(1, weighted=counts(markers=markers))
    assert choice == "neither"
    assert f"With {size} numbers" in evidence
    assert evidence.count("**0.00**") == 2


@pytest.mark.parametrize(
    ("window", "stop_words", "choice"),
    [(1, (), "4"), (2, (), "6"), (1, ("king",), "2"), (1, ("he", "king"), None)],
)
def test_pairs(window, stop_words, choice):
    stream = make_stream(load_built_in("toy"), WordFilter(min_count=1, stop_words=stop_words))
    pairs = by_hand([[w for w in ("he", "king", "rules") if w not in stop_words]], window)
    finding = find(2, stream=stream, settings=Shown(window=window))
    assert finding.choice == choice
    assert f"**{len(pairs)} pairs**" in finding.evidence
    assert all(f"({center}, {context})" in finding.evidence for center, context in pairs)


@pytest.mark.parametrize(("window", "choice"), [(1, "1"), (2, "2")])
def test_cell(window, choice):
    assert str(by_hand(PROVERBS, window).count(("that", "well"))) == choice
    assert find(3, weighted=counts(window=window)).choice == choice


def test_a_count_that_is_no_choice_and_a_word_that_is_gone_are_said_so():
    choice, evidence = find(3, weighted=counts(window=2, by_distance=True))
    assert choice is None
    assert "**1.5**" in evidence
    choice, evidence = find(3, weighted=counts(stop_words=("that",)))
    assert choice is None
    assert "“that”" in evidence


@pytest.mark.parametrize(("rank", "choice"), [(1, "little"), (2, "half"), (6, "most")])
def test_share_kept(rank, choice):
    matrix = counts(markers=True).counts.matrix
    squares = np.sort(np.linalg.eigvalsh(matrix.toarray()) ** 2)[::-1]
    finding = find(4, svd=decompose(matrix, 10), rank=rank)
    assert finding.choice == choice
    assert f"**{squares[:rank].sum() / squares.sum():.1%}**" in finding.evidence


@pytest.mark.parametrize(
    ("rate", "step", "choice"), [(0.3, 11, "creeps"), (0.3, 14, "falls"), (1.0, 3, "jumps")]
)
def test_chance_after_a_step_is_that_of_the_tables_at_the_next_step(rate, step, choice):
    model = trained(learning_rate=rate)
    now, then = (Replay(load_built_in("toy"), model).moment(0, at) for at in (step - 1, step))
    center, context = now.example.inputs[0], now.example.target
    before, after = (
        1 / (1 + np.exp(-table[center] @ table[context]))
        for table in (now.tables["input"], then.tables["input"])
    )
    finding = find(5, model=model, moment=now, effect=effect_of(now.step, tied=True))
    assert finding.choice == choice
    assert f"from {before:.1%} to **{after:.1%}**" in finding.evidence
    assert ("outweighs" in finding.evidence) == (after < before)


def test_a_step_without_negative_sampling_gets_no_verdict():
    model = trained(loss="hierarchical", epochs=1)
    assert find(5, model=model, moment=None, effect=None).choice is None


@pytest.mark.parametrize(
    ("number", "corpus", "word", "given", "choice"),
    [
        (6, "toy", "king", {}, "he"),
        (6, "toy", "king", {"tied": False}, "queen"),
        (9, "village", "castle", {"epochs": 10}, "palace"),
        (9, "village", "castle", {"epochs": 1}, "barn"),
    ],
)
def test_closest_word(number, corpus, word, given, choice):
    model = trained(corpus, **given)
    unit = units(model.vocabulary.words, model.tables["input"])
    cosines = {other: unit[word] @ unit[other] for other in STEPS[str(number)].choices}
    finding = find(number, model=model, used=Shown(model=model, corpus=load_built_in(corpus)))
    assert finding.choice == max(cosines, key=cosines.get) == choice
    if number == 9:  # its words may be far down the list that is on the page
        order = sorted(unit, key=lambda other: -unit[word] @ unit[other])
        assert "number {}, {} and {}".format(*sorted(map(order.index, cosines))) in finding.evidence
        assert f"*{order[1]}*" in finding.evidence
    assert all(f"**{shown(c)}** with *{other}*" in finding.evidence for other, c in cosines.items())


def test_a_tie_has_no_winner():
    """Counting gives all four nouns the same two numbers."""
    choice, evidence = find(6, model=trained(model="svd"))
    assert choice is None
    assert evidence.count("**1.00**") == 2


@pytest.mark.parametrize(("seed", "choice"), [(14, "crowd"), (0, "same")])
def test_crowding(seed, choice):
    models = [trained(seed=seed, negatives=k) for k in (0, 2)]
    without, pushed = (
        np.mean([a @ b for a, b in combinations(units(range(8), m.tables["input"]).values(), 2)])
        for m in models
    )
    finding = find(7, without=models[0], with_negatives=models[1], k=2)
    assert finding.choice == choice
    assert f"**{shown(without)}** with no negatives, and {shown(pushed)} with 2" in finding.evidence


@pytest.mark.parametrize(
    ("when", "frame", "choice"), [("after", -1, "queen"), ("before", 0, "works")]
)
def test_toy_analogy(when, frame, choice):
    unit = units(trained().vocabulary.words, trained().tables["frames"][frame])
    total = unit.pop("king") - unit.pop("man") + unit.pop("woman")
    cosines = {word: row @ total / np.linalg.norm(total) for word, row in unit.items()}
    vectors = initial_vectors(trained()) if when == "before" else trained().vectors
    finding = find(8, when=when, **summed(vectors))
    assert cosines.keys() == STEPS["8"].choices.keys()
    assert finding.choice == max(cosines, key=cosines.get) == choice
    assert f"with the sum: {shown(cosines[choice])}" in finding.evidence


@pytest.mark.parametrize(("fickle", "choice"), [(0, "all"), (4, "most"), (5, "few")])
def test_stable_neighbors(fickle, choice):
    """Words fan out from king, and in 3 runs of 10 some of its neighbors are far away."""
    words, angles = ["king", *(f"w{n}" for n in range(1, 40))], np.linspace(0, 2, 40)
    moved = np.where((np.arange(40) > 0) & (np.arange(40) <= fickle), 3, angles)
    whole, other = (Vectors(words, np.c_[np.cos(a), np.sin(a)]) for a in (angles, moved))
    runs = Resamples(
        whole, [whole] * 7 + [other] * 3, [], bootstrap_units(load_built_in("toy")), Copies()
    )
    finding = find(10, found=runs.stability("king"))
    assert finding.choice == choice
    assert f"**{10 - fickle} of 10**" in finding.evidence
    assert ("w1," in finding.evidence) == bool(fickle)


def test_best_of_all():
    real = open_available("reference")
    unit = units(real.vectors.words, real.vectors.matrix)
    total = unit["king"] - unit["man"] + unit["woman"]
    best = max(unit, key=lambda word: unit[word] @ total)
    finding = find(11, **summed(real.vectors, allow_inputs=True))
    assert finding.choice == best == "king"
    assert f"cosine of {shown(unit[best] @ total / np.linalg.norm(total))}" in finding.evidence

    matrix = real.vectors.matrix.copy()
    matrix[real.vectors.index["queen"]] = total
    ideal = Vectors(real.vectors.words, matrix)
    assert find(11, **summed(ideal, allow_inputs=True)).choice == "queen"
    assert find(11, **summed(real.vectors)).choice == "queen"


def test_what_the_questions_quote_is_in_their_corpora():
    for step in STEPS.values():
        quoted = {line[2:].strip() for line in step.lead.split("\n") if line.startswith("> ")}
        if quoted:
            corpus = load_built_in(step.about["corpus"])
            assert quoted <= set(map(corpus.sentence, range(corpus.n_sentences)))
    lines = "\n".join(village.documents()).split("\n")
    assert not any("castle" in line and "palace" in line for line in lines)


def test_a_link_adds_settings_to_a_step_but_cannot_change_its_question():
    step = replace(STEPS["7"], opening={"seed": 1})
    assert step.added({"guide": "7", "view": "step", "seed": "1", "dim": "3"}) == {"dim": "3"}
    assert step.added({"corpus": "sotu", "dim": "300"}) == {}
    assert STEPS["4"].added({"rank": "6", "weight": "ppmi", "window": "3"}) == {}
