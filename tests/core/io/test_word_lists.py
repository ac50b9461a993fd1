import pytest

from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io import word_lists
from w2v_core.text.stop_words import english_stop_words


@pytest.mark.parametrize(
    "text",
    [
        "the\r\ndon't\r\n",
        "Stop words\n\ndon't; the # common",
        "['the', \"don't\"]",
        "Report\n\nCount;Word\n100;the\n;\n1,5;don't",
        '"word","lexicon"\n"the","SMART"\n"don\'t","snowball"',
        ",word\n0,the\n1,don't",
        "stop word\twhy\nthe\ttoo common\ndon't",
    ],
)
def test_stop_lists(text):
    assert word_lists.read_stop_words(Upload("a.txt", text.encode("utf-16"))) == ("don't", "the")
    assert {"don't", "the"} < set(english_stop_words())


@pytest.mark.parametrize(
    "text",
    [
        "colour,color\nto-day\ttoday",
        "Spellings\nVariant;Standard\ncolour;color\n;\nto-day;today",
        "standard,variant\ncolor,colour\ntoday,to-day",
        "variant,standard,remarks\ncolour,color,from the French\nto-day,today,",
        "# British\ncolour -> color\nto-day = today",
    ],
)
def test_tables_of_variants(text):
    assert word_lists.read_variants(Upload("a.csv", text.encode())) == (
        "colour color",
        "to-day today",
    )


def test_a_faulty_line_of_variants_is_named():
    with pytest.raises(InputError, match="line 2"):
        word_lists.parse_variants("a b\nc d e")


@pytest.mark.parametrize(
    "text", ["word\ncount", "word,count", "page, word\ncount", "page\nword\ncount"]
)
def test_a_stop_list_may_hold_the_word_word(text):
    assert {"word", "count"} <= set(word_lists.parse_stop_words(text))
