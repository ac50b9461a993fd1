"""Changes of use: planted ones are found, and noise is not."""

from dataclasses import replace

import numpy as np
import pytest

import w2v_core as w2v
from benchmarks.compare import halves, swapped, thinned
from w2v_app.sources import village
from w2v_app.sources.corpora import load_built_in
from w2v_core.compare import sides as dividing
from w2v_core.compare.alignment import spectrally_weighted
from w2v_core.compare.change import score_changes
from w2v_core.compare.control import shuffle_units
from w2v_core.compare.noise import Measurements, without_leaks
from w2v_core.io.documents.read import read_documents, read_text
from w2v_core.text.tokens import Reading

QUICK = w2v.SVD(dim=16, min_count=2, subsample=0.01)
FOR_SOTU = w2v.SVD(dim=32, min_count=20, subsample=0.001)  # the benchmark has skip-gram


@pytest.fixture(scope="module")
def addresses():
    """Real text, where words come in bursts: two random halves of a slice of sotu."""
    return halves(load_built_in("sotu").where("year>=1960 and year<2020"), seed=0)


def test_random_halves_of_real_text_give_at_most_one_percent(addresses):
    found = w2v.compare(addresses, settings=FOR_SOTU)
    assert found.tested > 500
    assert len(found.changed) <= 0.01 * found.tested


def test_two_swapped_words_of_real_text_are_among_the_top_five(addresses):
    found = w2v.compare(swapped(addresses, "tax", "peace"), settings=FOR_SOTU)
    assert {"tax", "peace"} <= {move.word for move in found.changed[:5]}
    assert len(found.changed) <= 0.01 * found.tested


def test_a_word_that_only_became_rare_has_not_changed():
    sides = thinned(halves(load_built_in("village"), 0), ["he", "old", "young", "she"], 40)
    found = w2v.compare(sides, settings=QUICK)
    assert found.by_word["he"].counts[0] > 5 * found.by_word["he"].counts[1]
    assert not {"he", "old", "young", "she"} & {move.word for move in found.changed}


def test_two_single_files_are_shuffled_by_block():
    documents = village.documents()
    later = "\n".join(documents[10:]).replace("queen", "@").replace("barn", "queen")
    a, b = (
        read_text("\n".join(documents[:10]), name="a"),
        read_text(later.replace("@", "barn"), name="b"),
    )
    found = w2v.compare(a, b, QUICK)
    assert {move.word for move in found.changed[:2]} == {"queen", "barn"}
    assert "blocks" in found.notes[0]
    assert all(move.changed == (move.distance > move.needed) for move in found.moves)
    assert w2v.compare(a, a, QUICK).changed == []


def test_a_word_is_followed_to_the_period_in_which_it_changed():
    texts = village.documents() + village.documents(1)[:10]
    texts[20:] = [
        t.replace("queen", "@").replace("barn", "queen").replace("@", "barn") for t in texts[20:]
    ]
    corpus = read_documents(texts, Reading(), name="v", columns={"year": range(1900, 1930)})
    found = w2v.compare_periods(corpus, "year", 3, QUICK)
    first, second, third = found.follow("Queen")
    assert [first.period, third.period] == ["1900–1909", "1920–1929"]
    assert (first.is_start, second.move.changed, third.move.changed) == (True, False, True)
    assert third.neighbors[0][0] in ("meadow", "pasture")
    with pytest.raises(w2v.InputError, match="queen"):
        found.follow("quen")


def test_a_phrase_is_joined_on_both_sides_or_on_neither():
    found = w2v.compare(
        load_built_in("village"), "day<11", replace(QUICK, phrases=1, phrase_threshold=1)
    )
    a, b = ({word for word in side.corpus.words[:100] if "_" in word} for side in found.sides)
    assert a & b & found.by_word.keys()
    assert found.changed == []


def test_noise_that_depends_on_count_and_spread_is_rarely_called_change():
    """Simulated distances whose mean and variance differ by word, with rarer words in split 0."""
    random, alarms = np.random.default_rng(0), 0
    for _ in range(40):
        counts = np.tile(np.exp(random.uniform(4, 8, 300)), (6, 2, 1))
        counts[0, 1, :30] /= 8
        spread = np.tile(random.uniform(3, 50, 300), (6, 2, 1))
        deviation = 0.4 / np.sqrt(spread[0, 0]) * np.sqrt(10 / random.chisquare(10, 300))
        logs = 0.4 * np.log((1 / counts).sum(axis=1)) + random.normal(0, 0.3, 300)
        distance = np.exp(logs + deviation * random.normal(size=(6, 300)))
        moves, _, _ = score_changes(
            list(map(str, range(300))), Measurements(distance, counts, spread), 300
        )
        alarms += any(move.changed for move in moves)
    assert alarms <= 4


def test_scores_of_unchanged_words_are_standard_normal_and_a_burst_does_not_hide_a_change():
    """Word 0 has changed, and some of that shows in the random splits that got its bursts."""
    random, shape = np.random.default_rng(0), (6, 3000)
    deviation = 0.085 * np.sqrt(25 / random.chisquare(25, shape[1]))
    distance = np.exp(np.log(0.65) + deviation * random.normal(size=shape)) - 0.3
    distance[:, 0] = 1.15, 0.3, 0.3, 0.5, 0.55, 0.55
    sizes = np.full((6, 2, shape[1]), 50.0)
    moves, _, _ = score_changes(
        list(map(str, range(shape[1]))), Measurements(distance, sizes, sizes), shape[1]
    )
    assert [move.word for move in moves if move.changed] == ["0"]
    assert np.std([move.score for move in moves[1:]]) == pytest.approx(1, abs=0.05)


def test_weighted_rows_have_the_cosines_of_the_words_lists_of_cosines():
    rows = np.random.default_rng(0).normal(size=(30, 5)) * [5, 3, 1, 1, 0.1]
    lists = rows @ rows.T
    lists /= np.linalg.norm(lists, axis=1, keepdims=True)
    assert spectrally_weighted(rows) @ spectrally_weighted(rows).T == pytest.approx(lists @ lists.T)


def test_a_change_that_shows_in_a_lopsided_random_split_is_taken_out_of_it():
    """A word's two uses are at right angles, and a part's vector is its mixture of them."""
    shares = np.array([[1, 0], [0.5, 0.5], [0.48, 0.52], [0.5, 0.5], [0.35, 0.65]])
    angles = np.arctan2(shares, 1 - shares)
    changed = 1 - np.cos(angles[:, 0] - angles[:, 1]) + 0.1
    unchanged = [0.1, 0.12, np.nan, 0.1, 0.3]
    tilt = np.tile(np.abs(np.diff(shares)), 2)
    less = without_leaks(np.column_stack([changed, unchanged]), tilt)
    assert changed[-1] > 0.25
    assert less[:, 0] == pytest.approx([1.1, 0.1, 0.1, 0.1, 0.1], abs=0.01)
    assert less[:, 1] == pytest.approx(unchanged, nan_ok=True)


def test_random_splits_keep_the_sizes_and_whole_documents():
    sides = dividing.split(load_built_in("sotu"), "year<1850")
    units, random = shuffle_units(sides), np.random.default_rng(0)
    assert units.in_blocks == (False, False)
    deals = [units.random_split(random) for _ in range(3)]
    for parts in deals:
        assert sorted(np.concatenate(parts)) == list(range(sides.corpus.n_documents))
        assert [units.tokens[part].sum() for part in parts] == pytest.approx(sides.tokens, rel=0.05)
    assert len({tuple(parts[0]) for parts in deals}) == 3


def test_spread_is_the_number_of_documents_in_effect():
    texts = ["a b b b b", "a b", "a c", "a c"] * 2
    corpus = read_documents(texts, Reading(), name="x", columns={"n": range(8)})
    units = shuffle_units(dividing.split(corpus, "n<4"))
    counts, spread = (
        dict(zip(corpus.words, each, strict=True)) for each in units.usage(units.sides[0])
    )
    assert counts == {"a": 4, "b": 5, "c": 2}
    assert spread == pytest.approx({"a": 4, "b": 25 / 17, "c": 2})


def test_a_document_with_no_value_is_on_neither_side():
    columns = {"year": [1800, None, 1950], "date": ["1800-01-02", "n/a", "1950-03-04T10:00"]}
    corpus = read_documents(["a b", "c d", "e f"], Reading(), name="x", columns=columns)
    for sides in (dividing.split(corpus, "year<1900"), dividing.periods(corpus, "date", 4)):
        assert [list(each) for each in sides.documents] == [[0], [2]]
        assert "1 of 3" in sides.notes[0]
    assert dividing.split(corpus, "year<1900").names == ("year<1900", "year>=1900")


@pytest.mark.parametrize(
    ("columns", "usual"),
    [
        ({"id": range(6), "group": "ababab"}, ("group=a", "group=b")),
        ({"userId": range(6), "arm": [0, 1] * 3}, ("arm=0", "arm=1")),
        ({"group": "ababab", "year": range(1900, 1906)}, ("year<1903", "")),
        ({"id": range(6), "score": range(6)}, ("score<3", "")),
        ({"id": range(6)}, ("", "")),
    ],
)
def test_the_usual_split_is_by_time_or_by_group_and_never_by_id(columns, usual):
    columns = {name: list(cells) for name, cells in columns.items()}
    assert dividing.usual_split(read_documents(["a b"] * 6, Reading(), columns=columns)) == usual


def test_a_groups_condition_selects_it_whatever_its_value():
    cells = ["<30", "30, or more", "a and b", 'say "x"', "<30", "A and B"] * 2
    corpus = read_documents(["a b"] * 12, Reading(), columns={"age (years)": cells})
    found = dividing.groups(corpus)["age (years)"]
    assert [(each.value, each.documents) for each in found] == [
        ("<30", 4),
        ("a and b", 4),
        ("30, or more", 2),
        ('say "x"', 2),
    ]
    assert [corpus.where(each.condition).n_documents for each in found] == [4, 4, 2, 2]


def test_fasttext_is_compared_without_spelling():
    corpus = load_built_in("village")
    shared = {"dim": 8, "epochs": 1, "learning_rate": 0.05, "subsample": 0.01, "noise_exponent": 1}
    spelled, plain = (
        w2v.compare(corpus, "day<11", kind(**shared)) for kind in (w2v.FastText, w2v.SkipGram)
    )
    assert spelled.moves == plain.moves
    assert spelled.sides[0].neighbors("prince") == plain.sides[0].neighbors("prince")
    assert "without its pieces of words" in spelled.notes[-1]


def test_pooled_corpora_keep_their_sentences():
    a, b = (
        read_text("One fish. Two fish!", name="a"),
        read_text("Red fish? Blue “whale”.", name="b"),
    )
    both = dividing.two_corpora(a, b).corpus
    for method in ("sentence", "sentence_tokens"):
        wanted = [getattr(part, method)(n) for part in (a, b) for n in range(2)]
        assert [getattr(both, method)(n) for n in range(4)] == wanted
    assert (both.words[0], both.counts[0], both.document_name(1)) == ("fish", 3, "b")


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("village", "day<100", "one side is empty"),
        ("village", "year<5", "no column"),
        ("toy", w2v.read_corpus(["a b", "b c", "c d", "d e"]), "too little text"),
        ("toy", w2v.read_corpus(["a b"]), "only 1 of the 4"),
        ("glitters", w2v.read_corpus(["a b"]), "read in different ways"),
    ],
)
def test_refusals(first, second, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.compare(load_built_in(first), second)


def test_a_side_cites_its_documents_by_their_numbers_in_the_whole():
    _, later = w2v.compare(load_built_in("village"), "day<11", QUICK).sides
    assert later.corpus.document_name(0) == "village, document 11"


def test_stop_is_passed_on():
    def stop(fraction):
        raise w2v.Stop

    with pytest.raises(w2v.Stop):
        w2v.compare(load_built_in("village"), "day<11", QUICK, on_progress=stop)
