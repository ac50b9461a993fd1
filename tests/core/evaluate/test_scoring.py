import gzip
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_app.sources.questions import built_in_questions
from w2v_core.errors import InputError
from w2v_core.evaluate import analogy
from w2v_core.evaluate.analogy import solve_analogy
from w2v_core.evaluate.scoring import Pair, Question, score_analogies, score_pairs
from w2v_core.files.streams import Upload
from w2v_core.io.questions.read import read_pairs, read_questions
from w2v_core.vectors import Vectors


@pytest.fixture(scope="module")
def google(datapath):
    return read_questions(datapath("questions-words.txt"))


def planted(questions, spellings):
    """Noisy vectors in which some analogies hold, with each word in several cases, shuffled."""
    random, meaning = np.random.default_rng(0), {}
    offsets = {one.section: random.normal(size=24) for one in questions}
    for section, a, b, c, d in questions:
        for first, second in ((a, b), (c, d)):
            base = meaning.setdefault(first, random.normal(size=24))
            meaning.setdefault(second, base + offsets[section] + random.normal(size=24))
    spelled = {spell(word): row for word, row in meaning.items() for spell in spellings}
    words = list(map(str, random.permutation(list(spelled))))
    matrix = np.array([spelled[word] + 0.3 * random.normal(size=24) for word in words], "f4")
    return Vectors(words, matrix)


@pytest.mark.parametrize("spellings", [[str.lower], [str.lower, str.upper, str.title]])
def test_analogies_get_gensims_verdict_one_by_one(
    spellings, tmp_path, monkeypatch, datapath, peer_of
):
    monkeypatch.setattr(analogy, "CANDIDATES_AT_ONCE", 300)
    lines = datapath("questions-words.txt").read_text().splitlines(keepends=True)
    path = tmp_path / "questions.txt"
    path.write_text("".join(line for at, line in enumerate(lines) if line[0] == ":" or at % 9 == 0))
    questions = read_questions(path)
    vectors = planted(questions, spellings)
    peer = peer_of(vectors)
    top = int(0.8 * len(vectors))
    ours = score_analogies(vectors, questions, top)
    accuracy, sections = peer.evaluate_word_analogies(str(path), restrict_vocab=top)
    assert 0.1 < ours.accuracy == accuracy < 0.9
    assert ours.asked < ours.total
    for section, (name, score) in zip(sections[:-1], ours.sections.items(), strict=True):
        failed = [tuple(map(str.upper, outcome.question[1:])) for outcome in score.failures]
        assert (name, failed) == (section["section"], section["incorrect"])
        assert score.right == len(section["correct"])


@pytest.mark.parametrize("allow_inputs", [False, True])
@pytest.mark.parametrize("method", ["add", "mul", "nearest"])
def test_each_method_agrees_with_asking_one_question_at_a_time(method, allow_inputs):
    questions = built_in_questions()[::8]
    vectors = planted(questions, [str])
    score = score_analogies(vectors, questions, None, method, allow_inputs)
    for (_, a, b, c, d), _, predicted, right in score.outcomes:
        if method == "nearest":
            expected = c if allow_inputs else solve_analogy(vectors, f"{c} - {a} + {b}").baseline[0]
        else:
            result = solve_analogy(vectors, f"{c} - {a} + {b}", method=method)
            expected = result.ranking[0].word if allow_inputs else result.answer
        assert (predicted, right) == (expected, expected == d)


@pytest.mark.parametrize("name", ["wordsim353.tsv", "simlex999.txt"])
def test_pairs_get_gensims_figures(name, datapath, peer_of):
    pairs = read_pairs(datapath(name))
    vectors = planted([Question("", a, b, a, b) for a, b, _ in pairs], [str.lower, str.title])
    peer = peer_of(vectors)
    pearson, spearman, unknown = peer.evaluate_word_pairs(datapath(name), restrict_vocab=600)
    ours = score_pairs(vectors, pairs, 600)
    assert (ours.pearson, ours.spearman) == pytest.approx((pearson[0], spearman[0]), abs=1e-5)
    assert 100 * (1 - ours.asked / ours.total) == pytest.approx(unknown)
    assert not pairs.notes


def test_without_coverage_there_is_no_score(google):
    vectors = Vectors(["athens", "x"], [[1, 0], [0, 1]])
    score = score_analogies(vectors, google)
    assert (score.accuracy, score.asked, score.total) == (None, 0, 19_544)
    assert len(score.summary()["sections"]) == 14
    assert score.outcomes[0].missing == ("Greece", "Baghdad", "Iraq")
    assert score_pairs(vectors, [Pair("athens", "x", 1)]).spearman is None


def test_a_question_with_no_candidate_left_is_wrong():
    [outcome] = score_analogies(Vectors("abc", np.eye(3)), [Question("", *"abcc")]).outcomes
    assert (outcome.predicted, outcome.right) == (None, False)


QUESTIONS = ": family\nman king woman queen\nhe fiancé she fiancée\n"
TABLE = "Relation;A;B;C;D\nfamily;man;king;woman;queen\n;;;;\nfamily;he;fiancé;she;fiancée\n"
PAIRS = "tiger\tcat\t7.35\ncafé\tcrème\t5\n"


@pytest.mark.parametrize(
    "data",
    [
        QUESTIONS.encode("utf-16"),
        QUESTIONS.encode("cp1252"),
        gzip.compress(QUESTIONS.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("My own test questions\n" + QUESTIONS.replace(" ", "\t")).encode(),
        ": family,,,\nman,king,woman,queen\n,,,\nhe, fiancé, she, fiancée".encode(),
        ":family\nman : king :: woman : queen\nhe : fiancé :: she : fiancée".encode(),
        ("Title\n" + TABLE).encode(),
    ],
)
def test_questions_as_people_save_them(data):
    name = "q.gz" if data.startswith(b"\x1f\x8b") else "q"
    assert read_questions(Upload(name, data)).items == [
        ("family", "man", "king", "woman", "queen"),
        ("family", "he", "fiancé", "she", "fiancée"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "# a comment\n" + PAIRS,
        PAIRS.replace("\t", " "),
        "Word 1,Word 2,Human (mean)\n" + PAIRS.replace("\t", ","),
        "Title;;\n;;\nleft;right;x\n" + PAIRS.replace("\t", ";").replace(".", ","),
        ",word1,word2,POS,SimLex999,sd\n0,tiger,cat,N,7.35,1\n1,café,crème,N,5,2",
        '"tiger","cat","7,35"\r\n"café","crème","5"',
    ],
)
def test_pairs_as_people_save_them(text):
    pairs = read_pairs(Upload("p", text.encode()))
    assert pairs.items == [("tiger", "cat", 7.35), ("café", "crème", 5)]


def test_lines_left_out_are_named_and_a_wrong_file_is_refused():
    assert "line 4" in read_questions(Upload("q", f"{QUESTIONS}only three words".encode())).notes[0]
    with pytest.raises(InputError, match="four words"):
        read_questions(Upload("p", PAIRS.encode()))
    with pytest.raises(InputError, match="two words and a score"):
        read_pairs(Upload("q", QUESTIONS.encode()))


CELLS = [*' \t\n,;:"#', "a", "b", "c", "d", "word1", "word2", "score", "section", "1.5", "nan"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from([*CELLS, QUESTIONS, PAIRS, TABLE])).map("".join))
def test_any_text_is_read_or_refused(text):
    vectors = Vectors("abcd", np.eye(4))
    for read, score in ((read_questions, score_analogies), (read_pairs, score_pairs)):
        try:
            items = read(Upload("f", text.encode()))
        except InputError:
            continue
        assert score(vectors, items).total == len(items) > 0


def test_questions_may_be_zipped_beside_a_readme(tmp_path):
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        archive.writestr("README.txt", "Four words a line")
        archive.writestr("questions.txt", "man king woman queen")
    assert [question.d for question in read_questions(tmp_path / "set.zip")] == ["queen"]


def test_questions_may_be_compressed_under_a_plain_name(tmp_path):
    (tmp_path / "q.txt").write_bytes(gzip.compress(b"man king woman queen"))
    assert [question.d for question in read_questions(tmp_path / "q.txt")] == ["queen"]
