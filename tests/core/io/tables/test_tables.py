import datetime
import io
import json

import openpyxl
import pytest

from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_corpus
from w2v_core.io.tables.table import ColumnNeeded

A, B = "The café opens early, and shuts late.", "A man works; a woman works too."
RECORDS = [{"year": 1901, "said": A}, {"year": 1902, "said": B}]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def read(name, content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_corpus(Upload(name, data), **options)


def sentences(corpus):
    return [corpus.sentence(number) for number in range(corpus.n_sentences)]


TABLES = {
    "plain.csv": f'year,said\n1901,"{A}"\n1902,{B}\n',
    "title.csv": f'Speeches export\n\nyear;Said\n1901;"{A}"\n;\n1902;"{B}"\n;\n',
    "padded.csv": f'Speeches, 1901,\nExported,2024-05-01\nyear,said\n1901,"{A}"\n1902,{B}\n',
    "hint.csv": f'\ufeffsep=;\r\nyear;said\r\n1901;{A}\r\n1902;"{B}"\r\n',
    "spaced.csv": f'year, said \n1901, "{A}" \n1902 , {B}',
    "index.csv": f',year,said\n0,1901.0,"{A}"\n1,1902.0,{B}\n',
    "footer.csv": f'year,said\n1901,"{A}"\n1902,{B}\nTotal: 2\n',
    "twice.csv": f'year,said\n1901,"{A}"\nyear,said\n1902,{B}\n',
    "two-lines.csv": f'year,said\n1901,"{A.replace(" and", chr(10) + "and")}"\n1902,{B}\n',
    "tabs.csv": f"year\tsaid\n1901\t{A}\n1902\t{B}\n".encode("utf-16"),
    "tabs.TSV": f"year\tsaid\n1901\t{A}\n1902\t{B}\n",
    "rows.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "list.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"count": 2, "rows": RECORDS}),
    "book.xlsx": workbook(
        about=[["Made in May"]], data=[["Speeches"], [], ["year", "said"], [1901, A], [1902.0, B]]
    ),
}


@pytest.mark.parametrize("column", [None, " SAID"])
@pytest.mark.parametrize("name", TABLES)
def test_however_the_table_was_saved(name, column):
    corpus = read(name, TABLES[name], column=column)
    assert sentences(corpus) == [A, B]
    assert corpus.columns["year"] == (1901, 1902)


@pytest.mark.parametrize(
    "content",
    [
        f"text\n{A}\n{B}\n",
        f'said\n"{A}"\n{B}\n',
        f'"{A}"\n{B}\n',
        f"My title\n\nText\n{A}\n{B}\n",
        f'1,"{A}"\n2,{B}\n',
        f"pos\t{A}\nneg\t{B}\n",
    ],
)
def test_one_column_or_no_header_loses_no_row(content):
    assert sentences(read("a.csv", content)) == [A, B]


def test_commas_in_one_column_of_prose_separate_nothing():
    assert sentences(read("a.csv", "said\n" + f"{A}\n" * 3)) == [A] * 3


def test_quotation_marks_in_a_tsv_file_may_be_text():
    corpus = read("a.tsv", 'id\ttext\n1\t"Stop, he said\n2\t"Go" she said\n')
    assert sentences(corpus) == ['"Stop, he said', '"Go" she said']


def test_cells_stay_as_written():
    corpus = read("a.csv", "text,code,who\nnull,007,NA\nnan,010,\n")
    assert corpus.words == ("nan", "null")
    assert corpus.columns == {"code": ("007", "010"), "who": ("NA", None)}


def test_other_cells_are_tidied_and_a_chinese_name_is_not_prose():
    corpus = read("a.csv", f"who,size,said\nZoe\u0308,1.5E+03,{B}\n欧阳修远,2,{B}\n")
    assert corpus.columns == {"who": ("Zoë", "欧阳修远"), "size": (1500, 2)}


def test_limits_on_a_line(monkeypatch):
    with pytest.raises(InputError, match=r"past the limit of 30,\d+ columns"):
        read("a.csv", "text" + ",a" * 31_000, most_bytes=100_000)
    monkeypatch.setattr("w2v_core.limits.MAX_RECORD", 20)
    with pytest.raises(InputError, match="Save it as JSON Lines"):
        read("a.json", TABLES["list.json"])


def test_a_cell_may_hold_a_book():
    assert read("a.csv", f'id,text\n1,"{"word " * 50_000}"\n').n_tokens == 50_000


def test_two_columns_of_prose_need_a_name():
    content = f'id,question,answer\n1,"{A}",{B} Yes it is.\n'
    with pytest.raises(ColumnNeeded, match="several columns of prose") as raised:
        read("a.csv", content)
    assert raised.value.choices == ("answer", "question", "id")
    with pytest.raises(ColumnNeeded, match=r"no column 'txt'.*answer, question"):
        read("a.csv", content, column="txt")
    assert sentences(read("a.csv", content, column="question")) == [A]


def test_several_tables_share_their_columns():
    uploads = [
        Upload("1850.csv", f"Author,text\nAnn,{B}\nBob,\n".encode()),
        Upload("1950.jsonl", json.dumps({"author": "Cy", "Year": 1951, "text": A}).encode()),
    ]
    corpus = read_corpus(uploads)
    assert corpus.columns == {"name": (1850, 1950), "year": (1850, 1951), "Author": ("Ann", "Cy")}
    assert "Left out documents with no words: 1 (“1850”)." in corpus.notes


def test_sheets_with_the_same_columns_are_all_read():
    first, second = datetime.date(1901, 3, 4), datetime.date(1902, 1, 1)
    data = workbook(a=[["day", "text"], [first, A]], b=[["day", "text"], [second, B]])
    assert read("a.xlsx", data).columns == {"sheet": ("a", "b"), "day": (str(first), str(second))}
    assert sentences(read("a.xlsx", data, where="day>1901")) == [B]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f"id,text\n1,{B}\n2,{A}\n3,{B}\n", "line 3, has 3 cells"),
        ("a.csv", f"id,text\n1,{A}\n2,{A}\n3,{A}\n", "line 2, has 3 cells"),
        ("a.csv", f'id,text\n1,{B}\n2,"{B}\n3,{B}\n', "line 3, has a quotation mark"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', "line 3, is not JSON"),
        ("a.json", "[" * 100_000, "is not JSON"),
        ("a.csv", "id,text\n", "no words"),
    ],
    ids=range(6),
)
def test_damaged_tables_name_the_line(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)
