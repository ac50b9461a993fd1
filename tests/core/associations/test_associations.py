"""WEAT, places and groups: against plain loops and scipy, and on text with a planted lean."""

from dataclasses import replace
from statistics import mean, stdev

import numpy as np
import pytest
from scipy import stats

import w2v_core as w2v
from benchmarks.associations import PAIRS, SETTINGS, A, B, X, Y, planted
from w2v_core import InputError
from w2v_core.associations import weat
from w2v_core.associations.evidence import Evidence
from w2v_core.associations.groups import ByGroup, UnitScores, _taking_part
from w2v_core.associations.places import _corrected
from w2v_core.io.word_lists import parse_word_list

LISTS = X, Y, A, B


@pytest.fixture(scope="module")
def noise():
    words = [*X, *Y, *A, *B]
    counts = np.array([100] * 23 + [3])
    return w2v.Vectors(words, np.random.default_rng(3).normal(size=(24, 6)), counts=counts)


@pytest.fixture(scope="module")
def text():
    return planted(0, leans=(0.3, -0.1))


def on(text, **how):
    return w2v.associate(text, *LISTS, **{"settings": SETTINGS, "runs": 0} | how)


@pytest.mark.parametrize(("x", "y"), [(X, Y), (X[:3], Y), (X, Y[:2])])
def test_weat_agrees_with_a_loop_and_with_scipy(noise, x, y):
    def s(word):
        return mean(noise.similarity(word, a) for a in A) - mean(
            noise.similarity(word, b) for b in B
        )

    found, sx, sy = w2v.associate(noise, x, y, A, B), list(map(s, x)), list(map(s, y))
    assert found.effect == pytest.approx((mean(sx) - mean(sy)) / stdev(sx + sy))
    assert [each.association for each in found.words[: len(sx + sy)]] == pytest.approx(sx + sy)
    for p, gap in ((found.p, float), (found.p_two_sided, abs)):
        peer = stats.permutation_test(
            (sx, sy), lambda a, b, gap=gap: gap(a.mean() - b.mean()), alternative="greater"
        )
        assert p == pytest.approx(peer.pvalue)
    assert (found.exact, found.low, found.high) == (True, None, None)
    assert w2v.associate(noise, x, y, B, A).effect == pytest.approx(-found.effect)


def test_drawn_partitions_come_near_to_all_of_them(monkeypatch):
    s = np.random.default_rng(0).normal(size=16)
    exact = weat.partition_test(s, 8, 0)
    monkeypatch.setattr(weat, "MOST_EXACT", 10_000)
    assert weat.partition_test(s, 8, 0) == pytest.approx(exact, abs=0.02)


def test_lists_that_are_short_unknown_rare_or_shared(noise):
    found = w2v.associate(noise, "exa, exb, exc, zebra, exa", Y[:3], "ay*", B)
    assert [each.word for each in found.words] == [*X[:3], *Y[:3], *A, *B]
    assert found.missing == ["zebra"]
    assert "too short" in found.verdict
    assert [each.word for each in found.words if each.rare] == ["bef"]
    assert "under 10 times" in found.notes[1]
    for lists, message in (
        (("zebra", Y, A, B), "The list x has no word with a vector"),
        ((X, "", A, B), "The list y is empty"),
        ((X, Y, A, [*B, "exa"]), "x and b both have “exa”"),
    ):
        with pytest.raises(InputError, match=message):
            w2v.associate(noise, *lists)
    with pytest.raises(InputError, match="need the text"):
        w2v.associate(noise, *LISTS, by="year")


def test_the_interval_is_for_the_effect_of_the_trained_vectors(text):
    found = on(text, runs=5)
    assert found.effect == w2v.associate(w2v.train(text, SETTINGS), *LISTS).effect
    bound = (12 * 11 / 36) ** 0.5
    runs = [w2v.associate(run, *LISTS).effect for run in found.evidence.runs]
    z, spread = np.arcsin(found.effect / bound), stdev(np.arcsin(np.array(runs) / bound))
    expected = bound * np.sin(stats.t.interval(0.95, 4, z, spread))
    assert [found.low, found.high] == pytest.approx(expected)


def test_an_interval_ends_at_the_bound(noise):
    runs = iter([1.2, 2.0, 1.9])
    low, high = Evidence(noise, [noise] * 3).interval(1.99, lambda _: next(runs), 2)
    assert -2 < low < 1.2 < high == 2


def test_copies_change_nothing(text):
    once = on(text, runs=3, by="side")
    thrice = on(text.select(np.tile(np.arange(40), 3)), runs=3, by="side")
    assert (thrice.effect, thrice.low, thrice.high) == pytest.approx(
        (once.effect, once.low, once.high)
    )
    assert thrice.by_group.groups == once.by_group.groups
    assert "Each text counts once" in " ".join(thrice.notes)


def test_a_place_agrees_with_scipy_and_skips_an_unknown_pair(noise):
    found = w2v.place_on_axis(noise, "exa, bea, zebra", [*PAIRS, ("bea", "yak")])
    word, pole = found.words
    steps = [noise.direction(b) - noise.direction(a) for a, b in PAIRS]
    leans = [noise.direction("exa") @ step / np.linalg.norm(step) for step in steps]
    peer = stats.permutation_test([leans], np.mean, permutation_type="samples")
    assert word.p == pytest.approx(peer.pvalue)
    assert word.place == pytest.approx(w2v.word_axis(noise, PAIRS).place(["exa"])[0])
    assert (pole.p, word.count, found.missing) == (None, 100, ["zebra", "yak"])
    assert "no p can be below 0.5" in w2v.place_on_axis(noise, "exa", PAIRS[:2]).verdict
    with pytest.raises(InputError, match="No pair of the axis"):
        w2v.place_on_axis(noise, "exa", "yak/bea")


def test_fasttext_places_an_unseen_word_without_an_interval():
    text = planted(0, documents=4)
    settings = w2v.FastText(dim=8, epochs=1, min_count=1, buckets=500, subsample=0)
    found = w2v.place_on_axis(text, "exa, exaa", PAIRS, settings=settings, runs=3)
    seen, unseen = found.words
    axis = w2v.word_axis(found.evidence.vectors, PAIRS)
    assert unseen.place == pytest.approx(axis.place(["exaa"])[0])
    assert (unseen.count, unseen.rare, unseen.low) == (0, True, None)
    assert seen.low < seen.place


def test_planted_groups_are_found(text):
    found = on(text, by="side")
    early, late = found.by_group.groups
    assert early.low > 0 > late.high
    assert found.by_group.p < 0.001
    assert on(text, by="year").by_group.verdict.startswith("It drifts")
    periods = on(text, by="year", breaks=[1840]).by_group.groups
    assert [each[1:] for each in periods] == [early[1:], late[1:]]
    placed = w2v.place_on_axis(found.evidence, "exa, wya", PAIRS).words
    assert [each.by_group.differs for each in placed] == [True, True]
    assert [each.by_group.groups[0].value > each.by_group.groups[1].value for each in placed] == [
        1,
        0,
    ]


def test_few_authors_are_too_few(text):
    authors = tuple(f"author {'abcd'[number % 4]}" for number in range(40))
    grouped = on(replace(text, columns=text.columns | {"author": authors}), by="side").by_group
    assert (grouped.unit, grouped.p) == ("author", None)
    assert "too little text" in grouped.verdict


def test_groups_that_lack_most_words_step_aside():
    has = np.array([[1, 1, 1, 1], [1, 1, 1, 0], [1, 0, 0, 1], [0, 1, 1, 1], [1, 1, 1, 1]])
    counts, members = np.repeat(5 * has, 3, axis=0), np.repeat(np.eye(5, dtype=bool), 3, axis=1)
    groups, words = _taking_part(counts, members, [np.ones(4, bool)])
    assert (groups.tolist(), words.tolist()) == ([1, 1, 0, 1, 1], [0, 1, 1, 0])


def scores(seed, trend=False):
    random = np.random.default_rng(seed)
    group = np.repeat([0, 1], [8, 16])
    weights = np.sqrt(1 + random.poisson(np.where(group, 9, 1)[:, None], (24, 3)))
    sums = weights * ([1, 0, -1] + random.normal(size=(24, 3)) / weights)
    return UnitScores(sums, weights, group, np.linspace(0, 1, 24) if trend else None)


def test_a_groups_interval_is_the_plain_jackknife():
    unit, contrast = scores(0), np.array([1, -0.5, -0.5])

    def value(units):
        return unit.sums[units].sum(axis=0) / unit.weights[units].sum(axis=0) @ contrast

    without = [value([u for u in range(8) if u != gone]) for gone in range(8)]
    sizes = unit.weights[:8].sum(axis=1)
    freedom, error = sizes.sum() ** 2 / (sizes**2).sum() - 1, (7 * np.var(without)) ** 0.5
    expected = stats.t.interval(0.95, freedom, value(range(8)), error)
    assert unit.estimates(lambda values: values @ contrast)[0, 1:] == pytest.approx(expected)


@pytest.mark.parametrize("trend", [False, True])
def test_a_noisier_group_is_no_difference(trend):
    random, found = np.random.default_rng(0), []
    for seed in range(300):
        orders = np.array([np.arange(24), *(random.permutation(24) for _ in range(99))])
        statistic = scores(seed, trend).statistic(np.array([1, -0.5, -0.5]), orders)
        found.append((statistic >= statistic[0]).mean() <= 0.05)
    assert 0.02 < mean(map(float, found)) < 0.09


def test_growing_is_rocchios_query(noise):
    grown = w2v.grow_list(noise, "exa, exb, exc, zebra", "wya, exc", n=5)
    exa, exb, wya, exc = map(noise.direction, ("exa", "exb", "wya", "exc"))
    query = (exa + exb) / 2 - 0.25 * (wya + exc) / 2
    nearest = noise.nearest(query, 5, ["exa", "exb", "wya", "exc"])
    assert {each.word: each.cosine for each in grown.suggestions} == pytest.approx(dict(nearest))
    assert (grown.words, grown.missing) == (["exa", "exb"], ["zebra"])


def test_growing_passes_over_rare_words():
    matrix = np.random.default_rng(0).normal(size=(400, 5))
    vectors = w2v.Vectors([f"w{n}" for n in range(400)], matrix, counts=np.repeat([50, 4], 200))
    assert {each.count for each in w2v.grow_list(vectors, "w0").suggestions} == {50}
    assert {each.count for each in w2v.grow_list(vectors, "w0", rare=True).suggestions} == {4, 50}


@pytest.mark.parametrize(
    "saved",
    [
        "nurse\nnew york\nword\n",
        "\ufeffnurse, new york,\r\nword,\r\n",
        "Jobs and places\n\nWord;Note\nnurse;a job\n\nnew york;\nword;so\n",
        ',term,count\n0,nurse,5\n1,"new york",3\n2,word,1\n',
        "Jobs,Numbers\nword,count\nnurse,5\nnew york,3\nword,1\n",
        "nurse\t12\nnew york\t3\nword\t1\n",
        "# mine\n- nurse\n- new york  # a city\n3. word\n",
        "word,count\nnurse,5\nnew york,3\nword,1\nTotal,9\n",
        "id;term;n\n1;nurse;5\n2;new york;3\n3;word;1\n;;\nTOTAL;;=SUM(C2:C4)\n",
        "nurse\t1,200\nnew york\t3\nword\t1\ntotal\t1,204\n",
        "nurse\nnew york\nword\nTotal: 3 words\n",
        "id,\tword,count\n1,nurse\t,5\n2,new\tyork,3\n3,\tword,1\n",
        "Word\nnurse\t\n\tnew york\nword\n",
        "term;note\nnurse;R&amp;D\nnew&nbsp;york;caf&eacute;\n&#119;ord;\n",
        "term\tnote\nnurse\tone, two\nnew york\tthree, four\nword\tfive; six\n",
        "word,count\nnurse,5\nword,count\nnew york,1,200\nword,1\n",
        "Begriff;Anzahl\nnurse;5\nnew york;3\nword;1\nSumme;9\n",
        "['nurse', \"new york\", “word”]",
    ],
)
def test_a_list_as_people_save_it(tmp_path, saved):
    (tmp_path / "list.csv").write_text(saved, "utf-8")
    assert w2v.read_word_list(tmp_path / "list.csv") == ("nurse", "new york", "word")


@pytest.mark.parametrize(
    ("saved", "words", "note"),
    [
        ("word,count\nwhole,5\ntotal,2\n", ("whole", "total"), "heading"),
        ("whole\nsum\nTotal\n", ("whole", "sum", "Total"), ""),
        ("word,count\nwhole,5\nGrand Total,7\n", ("whole",), "“Grand Total”, for a total"),
        ("note,word,n\na,cow,1\nb, c,yak,2\n", ("cow", "c"), "more cells than the heading"),
        ("new york,", ("new york",), ""),
    ],
)
def test_a_doubtful_row_is_kept_or_named(saved, words, note):
    notes = []
    assert parse_word_list(saved, notes) == words
    assert note in " ".join(notes) if note else not notes


def test_a_one_sided_finding_says_so():
    s = [5, 4, 3, 1.5, 2, 1, 0, -1]
    words = [*X[:4], *Y[:4], "a", "b"]
    vectors = w2v.Vectors(words, np.array([*([each, 20] for each in s), [1, 0], [-1, 0]], float))
    found = w2v.associate(vectors, X[:4], Y[:4], "a", "b")
    assert (found.p, found.p_two_sided) == pytest.approx((2 / 70, 4 / 70))
    assert "only if you named this direction" in found.verdict


def test_correcting_for_many_words_can_leave_too_few_units():
    each = ByGroup([], "author", False, 2 / 70, 2 / 70)
    assert _corrected([each])[0].differs
    assert "too few units to tell: no p can be below 0.057" in _corrected([each] * 2)[0].verdict


def test_a_saved_list_comes_back_and_replaces_only_its_like(tmp_path):
    words, path = ("word", "1,000", "été", 'a"b', "new york", "12", "#tag"), tmp_path / "list.txt"
    w2v.save_word_list(["earlier"], path)
    w2v.save_word_list(words, path)
    assert w2v.read_word_list(path) == words
    path.write_text("my notes")
    with pytest.raises(InputError, match="would be lost"):
        w2v.save_word_list(words, path)
