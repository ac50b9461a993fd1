"""The published test sets' layouts, with words of our own."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from w2v_core import InputError, Vectors, read_pairs, read_questions, score_analogies
from w2v_core.files.streams import Upload

YOUNG = "cow\tcalf/heifer\nfox\tcub/kit/pup\nhen\tchick\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_bats_as_a_folder_an_archive_or_one_file(tmp_path):
    files = {"1_Forms/I01 [plural].txt": "cow\tcows\r\nhen\thens", "3_Facts/E06 [young].txt": YOUNG}
    folder = write(tmp_path / "BATS", files | {"metadata.json": "{}"})
    found = read_questions(folder)
    assert [one.section for one in found] == ["I01 [plural]"] * 2 + ["E06 [young]"] * 6
    assert found[2] == ("E06 [young]", "cow", "calf/heifer", "fox", "cub/kit/pup")
    archive = shutil.make_archive(tmp_path / "all", "zip", folder)
    assert read_questions(Upload("all.zip", Path(archive).read_bytes())).items == found.items
    assert read_questions(folder / "3_Facts/E06 [young].txt").items == found[2:]
    with pytest.raises(InputError, match=r"other\.txt is not a list of word pairs"):
        read_questions(write(folder, {"other.txt": "man king woman queen"}))


def test_a_title_is_no_pair():
    found = read_questions(Upload("young", f"Young animals\n{YOUNG}".encode()))
    assert (len(found), "Young animals" in found.notes[1]) == (6, True)


def test_too_many_pairs_are_refused_before_they_are_crossed():
    with pytest.raises(InputError, match="more than 250,000 questions"):
        read_questions(Upload("p", "".join(f"a{n} b{n}\n" for n in range(501)).encode()))


def test_any_listed_answer_is_right():
    cow, fox, young, other = np.eye(4)
    rows = [cow, fox, cow + young, fox + other, fox + young]
    vectors = Vectors(["cow", "fox", "heifer", "cub", "pup"], rows)
    first, second, *_ = score_analogies(
        vectors, read_questions(Upload("y", YOUNG.encode()))
    ).outcomes
    assert (first.predicted, first.right, first.missing) == ("pup", True, ())
    assert second.missing == ("hen", "chick")
    wrong = first.question._replace(d="cub/kit")
    assert score_analogies(vectors, [wrong]).accuracy == 0


def test_msr_by_either_file_or_their_archive(tmp_path):
    files = {"set.questions": "tall taller wide\ncow cows hen\n", "README": "Of the set"}
    folder = write(tmp_path / "msr", files)
    with pytest.raises(InputError, match=r"its \.answers file"):
        read_questions(folder / "set.questions")
    write(folder, {"set.answers": "JJ_JJR wider\nNN_NNS hens\n"})
    archive = shutil.make_archive(tmp_path / "all", "gztar", folder)
    for source in (folder, archive, folder / "set.questions", folder / "set.answers"):
        assert read_questions(source).items == [
            ("JJ_JJR", "tall", "taller", "wide", "wider"),
            ("NN_NNS", "cow", "cows", "hen", "hens"),
        ]
    with pytest.raises(InputError, match="2 questions and 1 answers"):
        read_questions(write(folder, {"set.answers": "NN_NNS hens"}))


@pytest.mark.parametrize(
    "text",
    [
        "hop jump 8.500000\nsing dig 1.250000\n",
        "hop-v jump-n 8.500000\nsing-v dig-j 1.250000\n",
        "hop\tjump\t8.50\t8\t9\t7\t10\t9\t8\nsing\tdig\t1.25\t0\t2\t1\t2\n",
        "hop\tjump\tV\t8.5\tHYPER/HYPONYMS\nsing\tdig\tV\t1.25\tNONE\n",
        "word1\tword2\tPOS\tSimLex999\tconc(w1)\tconc(w2)\tconcQ\tAssoc(USF)\tSimAssoc333\t"
        "SD(SimLex)\nhop\tjump\tV\t8.5\t4.1\t4.5\t4\t2.2\t1\t0.9\n"
        "sing\tdig\tV\t1.25\t4.3\t4.2\t3\t0\t0\t1.1\n",
    ],
    ids=["MEN", "MEN's lemmas", "RW", "SimVerb", "SimLex"],
)
def test_pairs_as_published(text):
    found = read_pairs(Upload("set", text.encode()))
    assert found.items == [("hop", "jump", 8.5), ("sing", "dig", 1.25)]
