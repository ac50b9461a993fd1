"""Tables of vectors, questions and pairs: each row and column is used, named or refused."""

import gzip
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from w2v_app import named_vectors
from w2v_core import InputError, load_vectors, read_pairs, read_questions
from w2v_core.files.streams import Upload

FILES = Path(__file__).parents[3] / "files" / "vectors"


def upload(text):
    return Upload("file", text.replace(" / ", "\n").encode())


@pytest.mark.parametrize(
    ("name", "counts", "notes"),
    [
        ("vectors-with-counts.csv", [900, 3, 850, 4, 5, 800], ()),
        ("vectors-from-r.txt", None, ()),
        ("vectors-with-index.csv", None, ("Columns left out: the row numbers.",)),
    ],
)
def test_a_data_frame_of_vectors(name, counts, notes):
    vectors = load_vectors(FILES / name)
    assert vectors.words == ("ferry", "boat", "null", "nan", "NA", "harbor")
    assert vectors.vector("ferry") == pytest.approx([0.3456, 0.8216, 0.3304, -1.3032])
    assert vectors.neighbors("ferry", 1)[0][0] == "boat"
    assert np.array_equal(vectors.counts, counts)
    assert vectors.notes == notes


def test_pairs_are_scored_by_the_raters_average(w2v):
    done = w2v("evaluate", "reference", "--pairs", FILES / "pairs-with-raters.csv")
    pairs, vectors = pd.read_csv(FILES / "pairs-with-raters.csv"), named_vectors("reference")
    cosines = list(map(vectors.similarity, pairs["Word1"], pairs["Word2"]))
    assert f"{spearmanr(cosines, pairs['Average Score']).statistic:.3f}" in done.out
    assert "from “Average Score”" in done.err
    assert "left out: “1”, “2”, “3”, “4”" in done.err


def test_with_no_header_the_mean_is_told_from_the_ratings():
    pairs = read_pairs(FILES / "pairs-with-ratings.txt")
    assert [score for _, _, score in pairs] == [8.1, 7.2, 6.0, 5.5, 1.1, 0.4]
    assert "from column 3" in pairs.notes[0]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("word,pos,d1,d2,norm / king,N,0.5,1.5,2.5 / queen,N,2.5,3.5,4.5", "out: “pos”, “norm”"),
        ("word,x,y / king,0.5,1.5 / queen,2.5,3.5", "as dimensions: “x”, “y”"),
        ("word,v,v.1 / king,0.5,1.5 / queen,2.5,3.5", ""),
        ("word\td10\td2 / king\t1.5\t0.5 / queen\t3.5\t2.5", ""),
        ("word,0,1 / king,0.5,1.5 / word,0,1 / queen,2.5,3.5", ""),
        ("word,freq,d1,d2 / king,0.1,0.5,1.5 / queen,0.2,2.5,3.5", "counts are left out"),
        ('"word" "V1" "V2" / "1" "king" 0.5 1.5 / "2" "queen" 2.5 3.5', "out: the row numbers"),
        ('"king" 0.5 1.5 / "queen" 2.5 3.5', ""),
        ("Our vectors / king 0.5 1.5 / queen 2.5 3.5", "above the vectors: “Our vectors”"),
        ("Our vectors / 2 2 / king 0.5 1.5 / queen 2.5 3.5", "above the vectors: “Our vectors”"),
    ],
)
def test_what_vectors_leave_out_is_named(text, note):
    vectors = load_vectors(upload(text))
    assert (vectors.words, vectors.matrix.tolist()) == (("king", "queen"), [[0.5, 1.5], [2.5, 3.5]])
    assert [note in each for each in vectors.notes] == [True] * bool(note)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("word1,word2,SimLex999,SD(SimLex) / car,bus,7.5,1.5 / cat,war,1,2.5", "“SD(SimLex)”"),
        ("word1,word2,distance / car,bus,7.5 / cat,war,1", "from “distance”"),
        ("Word pairs 2020 / car\tbus\t7.5 / cat\twar\t1", "line 1 (“Word pairs 2020”)"),
        ('"w1" "w2" "sim" / "1" "car" "bus" 7.5 / "2" "cat" "war" 1', "the row numbers"),
        ("car\t\tbus\t7.5 / cat\twar\t1", ""),
        ("car\tbus\t7.5 / cat war 1", ""),
        ('car bus 7.5 / "" / #old pair 3 / cat war 1', 'line 2 (“""”) and 1 more'),
        ("7.5 car bus / 1 cat war", ""),
    ],
)
def test_what_pairs_leave_out_is_named(text, note):
    pairs = read_pairs(upload(text))
    assert pairs.items == [("car", "bus", 7.5), ("cat", "war", 1)]
    assert note in " ".join(pairs.notes) if note else not pairs.notes


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (",0,1,2,3 / 0,man,king,woman,queen", "the row numbers"),
        ("a,a*,b,b* / man,king,woman,queen", "in this order: “a”, “a*”, “b”, “b*”"),
        ("target,word1,word2,word3 / queen,man,king,woman", "“word3”, “target”"),
        ("d,c,b,a,author / queen,woman,king,man,me", "out: “author”"),
        ("My own test questions / man\tking\twoman\tqueen", "line 1"),
    ],
)
def test_what_questions_leave_out_is_named(text, note):
    questions = read_questions(upload(text))
    assert questions.items == [("questions", "man", "king", "woman", "queen")]
    assert note in " ".join(questions.notes)


def test_a_note_shows_what_came_of_the_accents():
    questions = read_questions(Upload("q", "he fiancé she fiancée".encode("utf-16")))
    assert "“fiancé”, “fiancée”" in questions.notes[0]


def test_the_limit_on_size_holds_once_unpacked():
    packed = Upload("q.gz", gzip.compress(b"he his she her\n" * 100))
    assert len(read_questions(packed, most_bytes=1500)) == 100
    with pytest.raises(InputError, match="limit"):
        read_questions(packed, most_bytes=1000)


def test_questions_above_the_first_section_are_asked():
    questions = read_questions(upload("he his she her / boy son girl daughter / : x / a b c d"))
    assert [question.section for question in questions] == ["questions", "questions", "x"]


@pytest.mark.parametrize(
    ("read", "text", "readings"),
    [
        (load_vectors, "king 900 0.5 1.5 / queen 40 2.5 3.5", "a dimension, or else a count"),
        (load_vectors, "0 king 0.5 1.5 / 1 queen 2.5 3.5", "one word, or separate columns"),
        (load_vectors, "king\t0.5,1.5 / queen\t2.5,3.5", "one separator throughout"),
        (load_vectors, "lemma,pos,d1,d2 / king,N,0.5,1.5", "“lemma” or in “pos”"),
        (load_vectors, "word,a1,a2,b1,b2 / king,0.5,1.5,2.5,3.5", "“a2”, or also .* “b1”"),
        (load_vectors, ",king,queen / 0,0.5,2.5 / 1,1.5,3.5", "“1”, or else .* “king”"),
        (load_vectors, ",0,1 / 0,0.5,1.5 / 1,2.5,3.5", "the words, or only number the rows"),
        (load_vectors, "count,d1,d2 / 900,0.5,1.5 / 40,2.5,3.5", "numbers but no words"),
        (load_vectors, "lemma,0,1 / king,0.5,1.5", "name the columns, or be a word"),
        (load_vectors, 'word,zipf,vector / king,5.5,"[0.5, 1.5]"', "in one cell"),
        (read_pairs, "w1,w2,similarity,relatedness / car,bus,7,9", "“similarity” or in “rel"),
        (read_pairs, "w1,w2,rater1,rater2 / car,bus,7,9", "“rater1” or in “rater2”"),
        (read_pairs, "car bus 7.5 1.5 / cat war 1.5 0.5", "column 3 .* or in column 4"),
        (read_pairs, "car bus N 7.5 / cat war N 1.5", "any 2 of .*“car”.*“bus”.*“N”"),
        (read_pairs, "Word pairs 2020 / car bus 7.5", "a title, or part of the test"),
        (read_questions, "he his she her / : family / a b c d", "a title, or part of the test"),
        (read_questions, "family,man,king,woman,queen", "any 4 of .*“family”.*“queen”"),
        (read_questions, "a,b,c,d,answer / he,his,she,her,hers", "“d” or in “answer”"),
    ],
)
def test_a_table_in_doubt_is_refused_with_its_readings(read, text, readings):
    with pytest.raises(InputError, match=readings):
        read(upload(text))


# Generated tables. A column is its name and its cells; some words look like names or numbers.

PLAIN = ("king", "queen", "café", "ferry", "boat", "harbor", "tide", "gull", "rope", "mast")
ODD = ("word", "count", "score", "mean", "d1", "a", "b", "nan", "NA", "null", "2020", "new york")
TITLES = ("Results", "Our second run", "Made in May, by us", "Run 2", "Spring term 2020")


def some_words(rng, n):
    odd = rng.sample(ODD, rng.randint(0, (n - 1) // 2))
    return rng.sample([*odd, *rng.sample(PLAIN, n - len(odd))], n)


def fractions(rng, n, low=-2, high=2):
    return [f"{rng.uniform(low, high):.3f}" for _ in range(n)]


def wholes(rng, n, low, high):
    return [str(rng.randint(low, high)) for _ in range(n)]


def saved(rng, columns, extras, has_header):
    """The table with some of the extra columns, as someone might save it; and their names."""
    n = len(columns[0][1])
    extras = rng.sample(extras, rng.choice([0, 0, 1, 1, 2]))
    columns = list(columns)
    for extra in extras:
        columns.insert(rng.randint(0, len(columns)), extra)
    start = rng.choice([None, None, 0, 1])
    if start is not None:
        columns.insert(0, (rng.choice(["", "id"]), [str(start + at) for at in range(n)]))
    header, rows = [name for name, _ in columns], list(zip(*(c for _, c in columns), strict=True))
    separator = rng.choice(" \t,;")
    if has_header:
        header = header[1:] if not header[0] and rng.random() < 0.5 else header  # as R writes it
        # Only over numbers can a second header row be told from a question.
        second = [["of each"] * len(header)] * (rng.random() < 0.2 and start is not None)
        rows = [header, *second, *rows[:2], *[header] * (rng.random() < 0.1), *rows[2:]]
    in_quotes, point = rng.random() < 0.3, rng.choice(".,") if separator in "\t;" else "."

    def cell(text):
        if text.lstrip("-").replace(".", "").isdigit():
            return text.replace(".", point)
        needs_quotes = separator in text or (separator == " " and not text)
        return f'"{text}"' if in_quotes or needs_quotes else text

    lines = [separator.join(map(cell, row)) for row in rows]
    lines[:0] = rng.sample(TITLES, rng.choice([0, 0, 1, 2]))
    lines.insert(rng.randint(0, len(lines)), rng.choice(["", separator * 3]))
    text = rng.choice(["\n", "\r\n"]).join(lines)
    names = [name for name, _ in extras if has_header]
    return Upload("file", text.encode(rng.choice(["utf-8", "utf-8-sig"]))), names


def vector_table(rng, n):
    words, dims = some_words(rng, n), [fractions(rng, n) for _ in range(rng.randint(2, 5))]
    style = rng.choice([None, "d{}", "V{}", "{}", "dim_{}"])
    names = [(style or "").format(at) for at in range(rng.randint(0, 1), 9)]
    extras = [("pos", rng.choices("NV", k=n)), ("seen", wholes(rng, n, 2, 900))]
    extras += [("zipf", fractions(rng, n))] * bool(style)  # With no name, it is a dimension.
    columns = [(rng.choice(["word", "Term", "lemma"]), words), *zip(names, dims, strict=False)]
    clean = list(zip(words, np.array(dims, "f4").T.tolist(), strict=True))
    return clean, *saved(rng, columns, extras, bool(style))


def pair_table(rng, n):
    cells = some_words(rng, n), some_words(rng, n), fractions(rng, n, 0, 10)
    names = rng.choice([("word1", "word2", "score"), ("Word 1", "Word 2", "Mean"), "xyz"])
    extras = [("pos", rng.choices("NV", k=n)), ("SD", fractions(rng, n, 0, 2))]
    extras += [(f"rater {at}", wholes(rng, n, 0, 10)) for at in (1, 2)]
    clean = [(a, b, float(score)) for a, b, score in zip(*cells, strict=True)]
    return clean, *saved(rng, list(zip(names, cells, strict=True)), extras, rng.random() < 0.7)


def question_table(rng, n):
    cells = [some_words(rng, n) for _ in range(4)]
    names = rng.choice(["abcd", ("V1", "V2", "V3", "V4"), ("word1", "word2", "word3", "target")])
    extras = [("author", rng.choices(["me", "you"], k=n)), ("ease", fractions(rng, n))]
    clean = [("questions", *four) for four in zip(*cells, strict=True)]
    return clean, *saved(rng, list(zip(names, cells, strict=True)), extras, rng.random() < 0.7)


def items_of(found):
    if hasattr(found, "matrix"):
        return list(zip(found.words, found.matrix.tolist(), strict=True))
    return found.items


@pytest.mark.parametrize(
    ("read", "table"),
    [(load_vectors, vector_table), (read_pairs, pair_table), (read_questions, question_table)],
)
def test_any_table_gives_the_clean_result_or_a_refusal(read, table):
    tries, refused = 120, 0
    for seed in range(tries):
        rng = random.Random(seed)
        clean, file, extras = table(rng, rng.randint(3, 9))
        try:
            found = read(file)
        except InputError:
            refused += 1
            continue
        assert items_of(found) == clean, file.data.decode()
        assert not extras or "left out" in " ".join(found.notes).lower(), file.data.decode()
    assert refused < tries / 2
