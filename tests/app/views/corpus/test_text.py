"""Bringing text into the app."""

import gzip
import io
import re
import zipfile

import pytest

from w2v_app import preload

PROSE = "The café opens at dawn. The baker doesn't sleep at all.\n"
TWO_COLUMNS = (
    "year,question,answer\n"
    "1850,Who keeps the old mill?,The miller keeps it well.\n"
    "1950,Who sells the new bread?,The baker sells it all.\n"
)


def upload(page, files, label="One file or several"):
    (box,) = [each for each in page.app.get("file_uploader") if each.label.startswith(label)]
    sent = [(name, data, "application/octet-stream") for name, data in files.items()]
    box.set_value(sent if box.accept_multiple_files else sent[0])
    return page.run()


def use(page, files):
    return upload(page, files).press("Use these files")


def in_use(page):
    return page.workspace.corpora[page.link["corpus"]]


def control(page, kind, label, place="sidebar"):
    return next(each for each in getattr(page.app, place).get(kind) if each.label == label)


def figures(page):
    found = re.search(r"\*\*(\S+) words?\*\* \((\S+) different\) in (\S+) \w+ and (\S+)", page.text)
    return dict(zip(("Words", "Different", "Sentences", "Documents"), found.groups(), strict=True))


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.fixture
def page(visit):
    return visit("corpus", view="text")


def test_files_of_every_packing_and_encoding_make_one_corpus(page):
    files = {
        "1801.txt": PROSE.encode("utf-16"),
        "1802.txt.gz": gzip.compress(PROSE.encode()),
        "more.zip": zipped({"1903.txt": PROSE}),
    }
    use(page, files)
    assert figures(page) == {"Words": "33", "Different": "9", "Sentences": "6", "Documents": "3"}
    assert "Read as utf-16" in page.text
    assert page.app.dataframe[0].value["year"].tolist() == [1801, 1802, 1903]
    assert not page.app.main.get("file_uploader")[0].value


def test_a_folder_may_hold_other_things(visit):
    page = visit("corpus", view="text", add="folder")
    files = {"box/a.txt": PROSE.encode(), "box/scan.pdf": b"%PDF-1.7", "box/.DS_Store": b"\0\1"}
    upload(page, files, "A folder").press("Use this folder")
    assert (in_use(page).name, in_use(page).n_tokens) == ("box", 11)
    assert "Left out: scan.pdf" in page.text


def test_an_unclear_table_asks_for_its_column(page):
    use(page, {"talk.csv": TWO_COLUMNS.encode()})
    assert "several columns of prose" in page.text
    page.set("needed-column", "answer").press("Use these files")
    assert in_use(page).sentence(0) == "The miller keeps it well."

    control(page, "text_input", "Text column of a table").set_value("question")
    assert in_use(page.press("Read again")).sentence(0) == "Who keeps the old mill?"
    assert len(page.workspace.corpora) == 1


def test_the_encoding_can_be_overridden(page):
    use(page, {"a.txt": PROSE.encode()})
    assert "Read as utf-8" in page.text
    control(page, "selectbox", "Encoding").set_value("windows-1251")
    assert "cafг" in in_use(page.press("Read again")).words


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("paper.pdf", b"%PDF-1.7 ...", "PDF"),
        ("marks.txt", b"... !!! ???", "no words"),
        ("cut.txt.gz", gzip.compress(PROSE.encode())[:25], "cut.txt.gz"),
    ],
    ids=["pdf", "no words", "damaged"],
)
def test_a_refusal_names_the_cause_and_loses_nothing(page, name, data, cause):
    before = in_use(use(page, {"a.txt": PROSE.encode()}))
    use(page, {name: data})
    assert cause in page.app.error[0].value
    assert in_use(page) is before
    assert figures(page)["Words"] == "11"


def test_gutenbergs_wrapping_is_said_to_be_left_out(page):
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK DAWN ***\n"
    book = "Header\n" + marker.format("START") + PROSE + marker.format("END") + "License\n"
    use(page, {"dawn.txt": book.encode()})
    assert "Left out Project Gutenberg's header and license" in page.text
    assert figures(page)["Words"] == "11"


def test_pasted_text_leads_on_to_training(visit):
    page = visit("corpus", view="text", add="paste")
    assert "The box is empty" in page.press("Use this text").text
    page.set("pasted", PROSE).press("Use this text")
    name = page.link["corpus"]
    assert page.app.text_area(key="pasted").value == PROSE
    page.press("Train on this text")
    assert (page.app.title[0].value, page.link["corpus"]) == ("Training", name)


def test_a_built_in_corpus_is_one_click(visit):
    page = visit("corpus", view="text", add="built-in")
    page.app.button(key="use-glitters").click()
    assert (figures(page.run())["Words"], page.link["corpus"]) == ("10", "glitters")


def test_a_filter_by_columns_holds_on_other_pages(page):
    rows = [f"{1800 + n},{'AB'[n % 2]},Word{n} is in this row." for n in range(6)]
    use(page, {"t.csv": "\n".join(["year,party,text", *rows]).encode()})
    control(page, "number_input", "To", "main").set_value(1803)
    page.run().press("Keep only these")
    control(page, "selectbox", "Filter by", "main").set_value("party")
    control(page.run(), "multiselect", "Values", "main").set_value(["B"])
    page.run().press("Keep only these")
    assert page.app.dataframe[0].value["year"].tolist() == [1801, 1803]
    assert page.links["Training"][1]["where"] == "year<=1803 and party=B"
    words = page.set("view", "counts").app.dataframe[0].value["word"]
    assert [word for word in words if word.startswith("word")] == ["word1", "word3"]
    assert figures(page.set("view", "text").press("Use them all"))["Documents"] == "6"


def test_variants_typed_or_uploaded_merge_spellings(page):
    use(page, {"a.txt": b"Colour and color, honour and honor."})
    control(page, "text_area", "Spelling variants").set_value("colour, color, hue")
    assert "line 1" in page.press("Read again").app.error[0].value
    control(page, "text_area", "Spelling variants").set_value("colour, color")
    table = ("v.csv", b"variant;standard\r\nhonour;honor\r\n", "text/csv")
    control(page, "file_uploader", "Or a file of variants").set_value(table)
    assert in_use(page.press("Read again")).words == ("and", "color", "honor")


def test_a_built_in_corpus_is_read_another_way_and_back(visit):
    page = visit("corpus", view="tokens", stop_words="e")
    control(page, "selectbox", "Tokens").set_value("chars")
    assert in_use(page.press("Read again")).sentence_tokens(0)[:3] == ["h", "e", "k"]
    control(page, "selectbox", "Tokens").set_value("words")
    assert page.press("Read again").link == {"view": "tokens", "corpus": "toy", "stop_words": "e"}


def test_reading_again_keeps_a_corpus_that_has_a_model(page):
    first = in_use(use(page, {"a.txt": PROSE.encode()}))
    page.press("Train on this text").finish()
    models = page.workspace.runs
    page.follow("Corpus & pairs").set("view", "text")
    control(page, "toggle", "Keep case").set_value(True)
    assert "The" in in_use(page.press("Read again")).words
    assert first in page.workspace.corpora.values()
    assert page.workspace.runs == models != []


def test_stop_lists_add_up_in_the_link(page):
    upload(page, {"stop.txt": "King\r\nqueen\r\n".encode("utf-16")}, "Add your own list")
    assert page.link["stop_words"] == "King queen"
    page.press("Add common English words").set("view", "noise")
    assert page.app.dataframe[0].value["word"].tolist() == ["rules", "works", "man", "woman"]


def test_a_stop_list_too_long_for_a_link_is_refused(visit):
    page = visit("corpus", view="text", stop_words="he")
    words = " ".join(f"word{n}" for n in range(9000)).encode()
    assert "too long for a link" in upload(page, {"s.txt": words}, "Add your own list").text
    assert page.link["stop_words"] == "he"


def test_text_can_be_added_when_the_links_corpus_is_gone(visit):
    page = visit("corpus", view="text", corpus="my-0123456789")
    assert "not in your workspace" in page.text
    assert in_use(use(page, {"a.txt": PROSE.encode()})).n_tokens == 11


def test_a_corpus_that_the_app_was_started_with_can_be_read_again(visit, tmp_path, monkeypatch):
    (table := tmp_path / "talk.csv").write_text(TWO_COLUMNS)
    monkeypatch.setenv(preload.CORPUS_VARIABLE, str(table))
    monkeypatch.setenv(preload.COLUMN_VARIABLE, "answer")
    page = visit("corpus", view="text")
    control(page, "toggle", "Keep case").set_value(True)
    assert in_use(page.press("Read again")).sentence_tokens(0)[:2] == ["The", "miller"]


def test_the_encoding_of_a_stop_list_is_told_and_can_be_chosen(page):
    control(page, "selectbox", "Encoding of your own list").set_value("windows-1252")
    upload(page, {"stop.txt": "à\nêtre\noù\n".encode("cp1252")}, "Add your own list")
    assert page.link["stop_words"] == "où à être"
    assert "Read stop.txt as windows-1252, which gives “à”" in page.text


def test_what_was_left_out_is_shown(page):
    use(page, {"a.json": b'{"title": "Town", "posts": [{"text": "a b"}, {"text": "c d"}]}'})
    assert "Left out what lies outside the table: “title”." in page.text


def test_the_language_is_stated_and_brings_its_lemmas_and_stop_list(page):
    use(page, {"port.txt": "Les chevaux boivent l'eau du port, et il n'aime pas ça.".encode()})
    assert "Detected the language: French." in page.text
    control(page, "toggle", "Merge word forms").set_value(True)
    assert {"cheval", "eau"} <= set(in_use(page.press("Read again")).words)
    assert "les" in page.press("Add common French words").link["stop_words"]
    control(page, "selectbox", "Language").set_value("zh")
    assert "no lemmas for Chinese" in page.press("Read again").text
    control(page, "selectbox", "Language").set_value("es")
    control(page, "toggle", "Merge word forms").set_value(False)
    assert "l'eau" in in_use(page.press("Read again")).words
    control(page, "selectbox", "Language").set_value("de")
    assert in_use(page.press("Read again")).reading.language == "de"


def test_what_looks_wrong_is_mended_by_its_button_with_no_second_upload(page):
    said = ["the ferry leaves", "<Media omitted>"] * 3
    chat = "".join(f"3/14/24, 9:1{n} PM - *Ann*: {text}\n" for n, text in enumerate(said))
    use(page, {"chat.txt": chat.encode()})
    assert "2 things look wrong" in page.text
    assert "3/14/24, 9:10 PM - *Ann*:" in page.text
    assert "1 thing looks wrong" in page.press("Skip dates and names").text
    assert "Nothing looks wrong" in page.press("Skip this line").text
    assert in_use(page).words == ("ferry", "leaves", "the")
    assert len(page.workspace.corpora) == 1
    control(page, "text_area", "Lines to skip").set_value("")
    assert "omitted" in in_use(page.press("Read again")).words
    assert in_use(page).reading.skip == "dates,names"


def test_the_files_that_were_left_out_are_listed_with_the_reason(page):
    use(page, {"box.zip": zipped({"a.txt": PROSE, "old.doc": "\0"})})
    assert "Left out 1 of 2 files." in page.text
    files = page.app.dataframe[-1].value
    assert files["file"].str.endswith("old.doc").tolist() == [True, False]
    assert "docx" in files["notes"][0]
