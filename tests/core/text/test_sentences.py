import textwrap

import pytest

from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_corpus, read_text
from w2v_core.text import scanner

PARAGRAPHS = [
    "Chapter One",
    "Dr. Watson met Mrs. Hudson and J. R. Smith of the U.S. Navy at No. 5 Mill Lane. “Stop!” he "
    "said, e.g. to the cabman from Kent. Was it late? It was 3.15, and so said I. They answered "
    "no. Nobody in London believed a word of what the Inspector had told Mr. Holmes that Monday.",
    "“It is over.” The Queen left for Windsor with Prince Albert and Lord Melbourne... and wept.",
]


def sentences(text, **options):
    corpus = read_text(text, **options)
    return [corpus.sentence(number) for number in range(corpus.n_sentences)]


def test_stops_and_abbreviations():
    starts = [sentence.split()[0] for sentence in sentences("\n\n".join(PARAGRAPHS))]
    assert starts == ["Chapter", "Dr.", "“Stop!”", "Was", "It", "They", "Nobody", "“It", "The"]


@pytest.mark.parametrize("width", [20, 33, 50, 72, 80, 120])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_wrapping_makes_no_difference(width, newline):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert sentences(wrapped.replace("\n", newline)) == sentences("\n".join(PARAGRAPHS))


@pytest.mark.parametrize(
    "lines",
    [
        ["he king rules", "she queen rules", "he man works"],
        ["I like deep learning", "I like NLP.", "I enjoy flying"],
        ["I like deep learning", "I like NLP", "I enjoy flying."],
        ["he king rules", "she queen rules", "he man works."],
        ["we saw mr. smith, twice", "he ran"],
        ["the king rules.", "the queen works."],
        [
            "great phone, love it!",
            "battery died after a week of using it just for calls",
            "meh. would not buy",
            "ok",
            "screen is fine",
        ],
    ],
)
def test_a_sentence_a_line(lines):
    found = sentences("\n".join(lines))
    assert found == [part for line in lines for part in line.replace("meh. ", "meh.|").split("|")]


def test_ragged_lines_of_prose_are_joined():
    text = (
        "It was the best of days for all of us who had come so far, and\nyet\nwe left. So\nit goes."
    )
    assert len(sentences(text)) == 2


def test_text_without_spaces():
    corpus = read_text("国王统治国家。女王统治\n城市。")
    assert corpus.sentence_starts.tolist() == [0, 6, 12]
    assert corpus.sentence(0) == "国王统治国家。"


def test_with_spaces_a_line_is_a_sentence():
    assert sentences("One. Two-\nthree.", tokens="spaces") == ["One. Two-", "three."]


def test_a_word_broken_at_a_line_end_is_mended():
    text = "An ex-\nample, a well-\n  known li\xad\nberty, the Anglo-\nSaxon --\nand well-known."
    assert sentences(text) == [
        "An example, a well-known liberty, the Anglo-Saxon -- and well-known."
    ]


def test_one_enormous_line_loses_nothing():
    words = [f"w{number % 1000}" for number in range(200_000)]
    corpus = read_corpus(Upload("line.txt", " ".join(words).encode()))
    assert corpus.n_sentences == 1
    assert corpus.sentence_tokens(0) == words


@pytest.mark.parametrize("size", [1, 2, 3, 7, 50])
def test_chunks_may_be_cut_anywhere(size, monkeypatch):
    text = "An ex-\r\nample of it.\r\n\r\n国王。」女王。 Then\r\nmore."
    whole = sentences(text)
    monkeypatch.setattr(scanner, "CHUNK", size)
    monkeypatch.setattr("w2v_core.io.documents.builder.CHUNK", size)
    monkeypatch.setattr("w2v_core.io.documents.builder._LONGEST_MARKER", 0)
    assert sentences(text) == whole == ["An example of it.", "国王。」", "女王。", "Then more."]


@pytest.mark.parametrize("repeats", [1, 13_095, 13_100])
def test_project_gutenberg_is_left_out(repeats):
    book = (
        "The Project Gutenberg eBook of Tales\nRelease date: 1999\n\n"
        "*** START OF THE PROJECT GUTENBERG EBOOK TALES OF\nOLD ***\n\n"
        + "Once upon\n" * repeats
        + "\n*** END OF THE PROJECT GUTENBERG EBOOK TALES ***\nLicense terms follow.\n"
    )
    corpus = read_text(book * 2)
    assert dict(zip(corpus.words, corpus.counts, strict=True)) == {
        "once": 2 * repeats,
        "upon": 2 * repeats,
    }
    assert corpus.notes == ("Left out Project Gutenberg's header and license.",)


def test_one_sentence_a_line_on_request():
    text = (
        "I like deep learning and I like it well-\nknown things. Truly I do like\nthem all today."
    )
    assert read_text(text).n_sentences == 2
    corpus = read_text(text, lines=True)
    assert [corpus.sentence(number) for number in range(corpus.n_sentences)] == text.split("\n")
