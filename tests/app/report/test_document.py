"""How a report writes its cells."""

from w2v_app.report.contents import sentences_table
from w2v_app.report.document import Report, Section, Table
from w2v_core.explore.concordance import concordance
from w2v_core.io.documents.read import read_text


def test_a_columns_numbers_line_up():
    table = Table({"cosine": [0.5, 0.125, None], "count": [1200, 3, 4], "share": [1.0, 0.7, 0.0]})
    assert list(table.rows) == [("0.500", "1,200", "1.0"), ("0.125", "3", "0.7"), ("", "4", "0.0")]


def test_the_word_is_marked_in_a_sentence_that_stays_text():
    found = concordance(read_text("The <x>old</x> King rules."), "king")
    page = Report("", [Section("", [sentences_table(found)])]).html().decode()
    assert "The &lt;x&gt;old&lt;/x&gt; <mark>King</mark> rules." in page
