"""What a file's path, and the files beside it, say about it."""

import io
import zipfile

import pytest

from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_corpus

TEXTS = {"texts/a.txt": "The ferry leaves.", "texts/b.txt": "Gulls follow it."}


def read(files, **options):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return read_corpus(Upload("all.zip", data.getvalue()), **options)


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("no1543_1952-03-04.txt", 1952),
        ("no1543 04.03.1952.txt", 1952),
        ("box 1847/letter 19530102.txt", 1953),
        ("1953/letter.txt", 1953),
        ("1953 letter, 1953 copy.txt", 1953),
        ("MS 1847 letter of 1953.txt", None),
        ("1953/no1543.txt", None),
    ],
)
def test_the_year_in_a_path(name, year):
    corpus = read({name: "Dear sir.", "z 2000.txt": "Dear madam."})
    assert corpus.columns["year"] == (year, 2000)
    assert any("no year" in note and name in note for note in corpus.notes) == (year is None)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("metadata.csv", "file,author,Year\nb.txt,Bob,1950\na.txt,Ann,1850\n"),
        ("metadata.csv", "id;author;year\na;Ann;1850\nb;Bob;1950\n"),
        (
            "texts/list.tsv",
            "path\tauthor\tyear\nC:\\texts\\A.TXT\tAnn\t1850\ntexts/b.txt\tBob\t1950",
        ),
        (
            "about.json",
            '[{"file": "a.txt", "author": "Ann", "year": 1850, "title": "On the leaving of boats"},'
            '{"file": "b.txt", "author": "Bob", "year": 1950, "title": "On the habits of gulls"}]',
        ),
    ],
)
def test_a_readme_is_left_out_and_a_list_of_the_files_gives_them_its_columns(name, table):
    corpus = read(TEXTS | {"README.txt": "These letters were typed in May.", name: table})
    assert corpus.n_tokens == 6
    assert (corpus.columns["author"], corpus.columns["year"]) == (("Ann", "Bob"), (1850, 1950))
    assert "Left out files that describe the rest: “README.txt”." in corpus.notes


def test_rows_and_files_that_do_not_meet_are_named():
    table = "file,author\na.txt,Ann\nb.txt,Bob\nlost.txt,Cy\n"
    corpus = read(TEXTS | {"texts/c.txt": "Rain falls.", "metadata.csv": table})
    assert corpus.columns["author"] == ("Ann", "Bob", None)
    assert "metadata.csv: Left out rows that name no single file: “lost.txt”." in corpus.notes
    assert "No row of a table names “texts/c.txt”." in corpus.notes
    with pytest.raises(InputError, match=r"two rows for “a\.txt”"):
        read(TEXTS | {"metadata.csv": table + "a.txt,Di\n"})


def test_a_table_of_text_whose_ids_match_files_is_still_read():
    corpus = read(TEXTS | {"more.csv": "id,text\na,the tide turns at noon\nb,the nets are wet\n"})
    assert corpus.n_documents == 4


def test_an_empty_table_is_named():
    corpus = read(TEXTS | {"a.jsonl": "", "b.csv": ""})
    assert "a.jsonl, b.csv: It has no rows." in corpus.notes


def test_a_readme_is_read_if_it_is_named_or_all_there_is():
    assert read({"a/README.md": "One.", "b/README.md": "Two."}).n_documents == 2
    assert read_corpus([Upload("README", b"One."), Upload("a.txt", b"Two.")]).n_documents == 2
