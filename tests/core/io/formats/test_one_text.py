"""One text in every format, from end to end: the same sentences, by path and by upload."""

import gzip
import textwrap
from datetime import datetime
from pathlib import Path

import pytest

from tests.core.io.formats import writers as write
from w2v_core import InputError, read_corpus
from w2v_core.files.streams import Upload

SAID = [
    "The ferry leaves the café before dawn, and the gulls follow it out of Whitby Harbor.",
    "Rain keeps the nets wet.",
]
TOKENS = [sentence.lower().replace(",", "").strip(".").split() for sentence in SAID]


def each(pattern):
    return "".join(pattern.format(sentence, at=at) for at, sentence in enumerate(SAID, start=1))


def treebank(sentence):
    words = enumerate(sentence.replace(",", " ,").replace(".", " .").split(), start=1)
    return (
        "".join(f"{at}\t{word}\tlemma\tNOUN\tNN\t_\t0\troot\t_\t_\n" for at, word in words) + "\n"
    )


SENT = [datetime(1901, 2, 3), datetime(1901, 2, 3, 4, 5)]
FILES = {
    "txt": each("{}\n").encode(),
    "md": each("> *{}*\n\n").encode(),
    "html": ("<meta charset=iso-8859-15><nav>Home</nav>" + each("<p>{}")).encode("iso-8859-15"),
    "xml": f"<letter>{each('<part>{}</part>')}</letter>".encode("utf-16"),
    "tei": f"<TEI><teiHeader>Notes</teiHeader><body>{each('<p>{}</p>')}</body></TEI>".encode(),
    "srt": each("{at}\r\n00:00:0{at},000 --> 00:00:0{at},900\r\n{}\r\n\r\n").encode("utf-8-sig"),
    "vtt": ("WEBVTT\n\n" + each("00:0{at}.000 --> 00:0{at}.900\n<v Ada>{}\n\n")).encode(),
    "conllu": "".join(map(treebank, SAID)).encode(),
    "pdf": write.pdf([write.printed(textwrap.wrap(" ".join(SAID), 40))]),
    "docx": write.docx(each(f"<w:p>{write.run('{}')}</w:p>")),
    "odt": write.open_document("text", each("<text:p>{}</text:p>")),
    "epub": write.epub(SAID),
    "ods": write.ods(["text", *SAID]),
    "xls": (Path(__file__).parents[3] / "files/formats/two-rows.xls").read_bytes(),
    "parquet": write.parquet(
        {"text": SAID, "user": [{"id": 7, "photo": b"\0"}, None], "sent": SENT}
    ),
}
FOLDER = {f"{ending}.{ending}": data for ending, data in FILES.items()}


def sentences(corpus):
    return [corpus.sentence_tokens(at) for at in range(corpus.n_sentences)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("formats")
    for name, data in FOLDER.items():
        (path / name).write_bytes(data)
    return path


@pytest.fixture(scope="module")
def corpus(folder):
    return read_corpus(folder)


@pytest.mark.parametrize("ending", FILES)
def test_every_format_gives_the_same_sentences(corpus, ending):
    assert sentences(corpus.where(f"name={ending}")) == TOKENS


def test_a_tag_that_a_page_shows_is_text_but_one_in_a_feed_is_not():
    shown = "Open &lt;script&gt;, write, close &lt;/script&gt;. Use &lt;b&gt;tar"
    files = {"a.html": f"<p>{shown}", "b.xml": f"<rss><item>{shown}</item></rss>"}
    corpus = read_corpus(Upload("all.zip", write.zipped(files)))
    assert [" ".join(each) for each in sentences(corpus)] == [
        "open script write close script",
        "use b tar",
        "open",
        "use tar",
    ]


def test_what_came_of_each_file_is_data(corpus):
    files = {file.name: file for file in corpus.files}
    assert files.keys() == FOLDER.keys()
    assert (files["pdf.pdf"].kind, files["pdf.pdf"].documents) == ("PDF", 1)
    assert (files["ods.ods"].documents, files["ods.ods"].left_out) == (2, "")
    assert "Left out columns of bytes: “user.photo”." in files["parquet.parquet"].notes
    assert corpus.where("name=parquet").columns["user.id"] == (7, None)
    assert corpus.where("name=parquet").columns["sent"] == ("1901-02-03", "1901-02-03 04:05:00")
    assert corpus.where("author=Ada").columns["title"] == ("Nets",)
    assert corpus.encodings["html.html"] == "iso-8859-15"


def test_an_uploaded_tar_gives_the_same_as_the_folder(corpus):
    packed = {**FOLDER, "pdf.pdf.gz": gzip.compress(FILES["pdf"])}
    del packed["pdf.pdf"]
    seen = []
    sent = read_corpus(Upload("all.tgz", write.tarred(packed, "gz")), on_progress=seen.append)
    assert sent.fingerprint == corpus.fingerprint
    assert seen == sorted(seen)
    assert len(set(seen)) > len(FILES)


def test_a_table_that_lists_documents_has_the_last_word():
    table = b"file,author,town\nbook.epub,Bea,Hull\nnote.docx,Cy,Deal\n"
    files = {"book.epub": FILES["epub"], "note.docx": FILES["docx"], "metadata.csv": table}
    corpus = read_corpus(Upload("all.zip", write.zipped(files)))
    assert corpus.columns["author"] == ("Bea", "Cy")
    assert corpus.columns["title"] == ("Nets", None)
    assert [file.left_out for file in corpus.files] == [
        "",
        "metadata.csv describes the other files.",
        "",
    ]


def test_the_rules_of_an_old_model_find_only_what_they_found(folder):
    old = read_corpus(folder, rules=1)
    assert old.columns == {"name": ("conllu", "md", "srt", "tei", "txt", "vtt")}
    assert set(old.words) >= {"webvtt", "noun", "teiheader"}
    described = write.zipped({"README": "About", "a.txt": "Boats", "list.csv": "file,n\na.txt,1"})
    assert read_corpus(Upload("a.zip", described), rules=1).columns == {"name": ("README", "a")}
    with pytest.raises(InputError, match="archive"):
        read_corpus(Upload("a.tar", write.tarred({"a.txt": b"words"})), rules=1)
