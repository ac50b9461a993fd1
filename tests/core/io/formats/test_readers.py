"""Each reader's rules. They are called here directly, and not in a process of their own."""

import textwrap

import pytest

from tests.core.io.formats import writers as write
from tests.core.io.formats.writers import printed, run
from w2v_core import InputError
from w2v_core.files.worker import Source
from w2v_core.io.formats.conllu import read_conllu
from w2v_core.io.formats.office import read_docx, read_odt
from w2v_core.io.formats.pdf import read_pdf
from w2v_core.io.formats.subtitles import read_subtitles
from w2v_core.io.formats.tei import read_xml
from w2v_core.io.formats.web_pages import read_epub, read_html, read_markdown


def documents(reader, data, **how):
    source = Source(data.encode() if isinstance(data, str) else data, **how)
    return [each for each in reader(source) if isinstance(each, dict)]


def paragraphs(reader, data, **how):
    [found] = documents(reader, data, **how)
    return found["text"].split("\n\n")


# PDF

BOATS = ["ferry", "barge", "yawl", "skiff"]


def story(boat):
    return (
        f"The {boat} left the harbor well before dawn on that day, and the {boat} was seen off "
        f"Whitby Head by the keeper. Then the {boat} turned north, and by noon the {boat} was gone."
    )


@pytest.mark.parametrize("turned", [b"", b"0 0.7 -0.7 0 590 60 cm\n"])
@pytest.mark.parametrize(
    ("head", "foot"),
    [("Harbor Notes", "- {n} -"), ("{boat} chapter   {n}", ""), ("", "Page {n} of 40")],
)
def test_running_heads_and_page_numbers_are_left_out(head, foot, turned):
    pages = [
        turned
        + printed([head.format(n=n, boat=boat)], top=750)
        + printed(textwrap.wrap(story(boat), 60))
        + printed([foot.format(n=n)], top=40)
        for n, boat in enumerate(BOATS, start=11)
    ]
    [found] = documents(read_pdf, write.pdf(pages))
    assert found["text"].split() == " ".join(map(story, BOATS)).split()
    assert found["notes"] == ["Left out running heads and page numbers."]


@pytest.mark.parametrize("first", ["{n}. Where did the {boat} go?", "The {boat} sank in 18{n}."])
def test_a_first_line_that_counts_is_no_running_head(first):
    lines = [first.format(n=n, boat=boat) for n, boat in enumerate(BOATS, start=11)]
    pages = [
        printed([line], top=740) + printed(textwrap.wrap(story(boat), 60), top=600)
        for line, boat in zip(lines, BOATS, strict=True)
    ]
    assert paragraphs(read_pdf, write.pdf(pages))[::2] == lines


def test_right_to_left_text_has_its_letters_in_order_and_its_paragraphs(repository):
    """LibreOffice made it. Lam and alef are one glyph there."""
    data = (repository / "tests/files/formats/arabic.pdf").read_bytes()
    heading, text = paragraphs(read_pdf, data)
    assert heading == "حكاية الملك والملكة والسفينة البيضاء في الميناء"
    assert {"الأولاد.", "ولا", "السلام", "الآن.", "الملك"} <= set(text.split())


def test_text_that_recurs_on_every_page_is_no_running_head():
    for width in (60, 30):
        page = printed(textwrap.wrap(story("ferry"), width), top=740)
        [found] = documents(read_pdf, write.pdf([page] * 3))
        assert (found["text"].split(), found["notes"]) == (story("ferry").split() * 3, [])


@pytest.mark.parametrize("width", range(28, 65, 6))
def test_wrapped_lines_join_and_paragraphs_and_headings_do_not(width):
    lines = [
        "At sea",
        *textwrap.wrap(story("ferry"), width),
        "",
        *textwrap.wrap(story("yawl"), width),
    ]
    assert paragraphs(read_pdf, write.pdf([printed(lines)])) == [
        "At sea",
        story("ferry"),
        story("yawl"),
    ]


def test_two_columns_are_read_one_after_the_other():
    lines = textwrap.wrap(story("ferry"), 30)
    page = printed(lines[:3]) + printed(lines[3:], left=320)
    assert paragraphs(read_pdf, write.pdf([page])) == [story("ferry")]


def test_short_lines_with_no_stops_stay_apart():
    lines = ["the ferry leaves before dawn", "gulls follow the ferry home", "rain keeps nets wet"]
    assert paragraphs(read_pdf, write.pdf([printed(lines)])) == lines


def test_the_rows_of_a_table_stay_apart():
    prose = printed(textwrap.wrap(story("ferry"), 60))
    cells = [("ferry", "tar²"), ("barge", "rope")]
    rows = (
        printed([boat], top=top, left=150) + printed([cargo], top=top, left=400)
        for top, (boat, cargo) in zip((600, 586), cells, strict=True)
    )
    found = paragraphs(read_pdf, write.pdf([prose + b"".join(rows)]))
    assert found == [story("ferry"), "ferry tar", "barge rope"]


def test_a_footnote_does_not_cut_the_sentence_that_goes_over_the_page():
    first = printed(["The keeper^1 climbed the narrow stairs of the old light-"], top=200)
    first += printed(["^1He was ninety."], top=100, size=9)
    second = printed(["house every evening, as was well-known and is still well-", "known today."])
    data = write.pdf([first, second])
    assert paragraphs(read_pdf, data, prose=False) == [
        "The keeper climbed the narrow stairs of the old lighthouse every evening, as was "
        "well-known and is still well-known today.",
        "He was ninety.",
    ]
    assert "light-\n\fhouse" in paragraphs(read_pdf, data)[0]  # for the scanner to mend


def test_a_scan_is_named_as_one():
    stamped = write.PICTURE + printed(["Digitized by the town library"], top=20)
    with pytest.raises(InputError, match=r"is a scan.*OCR"):
        documents(read_pdf, write.pdf([write.PICTURE, stamped]))
    recognized = write.PICTURE + printed(textwrap.wrap(story("ferry"), 60))
    [found] = documents(read_pdf, write.pdf([recognized, write.PICTURE]))
    assert found["text"] == story("ferry")
    assert found["notes"] == ["Left out pages that are pictures, and need OCR: 2."]


# Word and OpenDocument


def test_word_reads_as_with_changes_accepted_and_footnotes_last():
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    body = f"""<w:p>
        {run("The fer")}{run("ry ", "<w:b/>")}<w:del><w:r><w:delText>sank</w:delText></w:r></w:del>
        <w:moveFrom>{run("moved")}</w:moveFrom><w:ins>{run("sailed")}</w:ins>
        {run("hidden", "<w:vanish/>")}{run("12", '<w:vertAlign w:val="superscript"/>')}
        <w:r><w:instrText>PAGEREF x</w:instrText><w:tab/><w:t>far</w:t><w:noBreakHyphen/></w:r>
        {run("off")}<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("tar")}</w:p></w:tc><w:tc><w:p>{run("rope")}</w:p></w:tc>
        </w:tr></w:tbl>"""
    other = f"<w:p>{run('Draft')}</w:p>"
    data = write.docx(body, footnotes=f"<w:p>{run('A note')}</w:p>", header1=other, comments=other)
    assert paragraphs(read_docx, data) == [
        "The ferry sailed far-off",
        "tar",
        "rope",
        "A note",
        "Boxed",
    ]


def test_an_emoji_as_word_saves_it():
    emoji = '<w:Choice><w:symEx w:char="1F60A"/></w:Choice><w:Fallback><w:t>😊</w:t></w:Fallback>'
    assert paragraphs(read_docx, write.docx(f"<w:p>{run('Hi ')}<w:r>{emoji}</w:r></w:p>")) == [
        "Hi 😊"
    ]


def test_open_document_text_does_too():
    body = """<text:tracked-changes><text:p>sank</text:p></text:tracked-changes>
        <text:p>The<text:s/>fer<text:span>ry</text:span><text:note><text:note-citation>1
        </text:note-citation><text:note-body><text:p>A note</text:p></text:note-body></text:note>
        sailed<office:annotation><text:p>Really?</text:p></office:annotation></text:p>"""
    assert paragraphs(read_odt, write.open_document("text", body)) == ["The ferry sailed", "A note"]


# HTML, EPUB and Markdown


def test_a_page_without_what_surrounds_it():
    page = """<title>Nets &amp; tar</title><meta name="Author" content="Ada"><style>p {}</style>
        <meta property="article:published_time" content="1901-02-03"><header>My site</header>
        <article><header><h1>At sea</h1></header><p>The <b>fer</b>ry<sup><a href="#n">[1]</a></sup>
        left&nbsp;caf&eacute;<script>var x</script><!-- no --><p hidden>no<ul><li>tar<li>rope</ul>
        <p>one<br/>two</article><footer>Imprint</footer></html>after"""
    [found] = documents(read_html, page)
    assert found["text"].split("\n\n") == [
        "At sea",
        "The ferry left\xa0café",
        "tar",
        "rope",
        "one\ntwo",
        "after",
    ]
    assert found["columns"] == {"title": "Nets & tar", "author": "Ada", "date": "1901-02-03"}


def test_tags_that_are_never_closed_lose_no_text():
    assert paragraphs(read_html, "<span>a " * 3000 + "end") == ["a " * 3000 + "end"]


def test_a_locked_book_is_named_but_locked_fonts_do_no_harm():
    def book(locked):
        listing = f'<encryption><CipherReference URI="{locked}"/></encryption>'
        return write.epub(["One", "<![CDATA[a < b]]>"], {"META-INF/encryption.xml": listing})

    assert paragraphs(read_epub, book("book/font.otf")) == ["One", "a < b"]
    with pytest.raises(InputError, match="DRM"):
        documents(read_epub, book("book/part%209.xhtml"))


def test_markdown_reads_as_it_is_shown():
    text = (
        '---\ntitle: "Nets"\ntags: [sea]\n---\n# At _sea_\n\nThe [ferry](boats.html)[^a] left\n'
        "Whitby ![alt](a.png)\n\n[^a]: Late.\n\n1. tar\n2. rope\n\n| a | b |\n|--|--|\n"
    )
    [found] = documents(read_markdown, text)
    assert found["text"].split("\n\n") == [
        "At sea",
        "The ferry left Whitby",
        "tar",
        "rope",
        "a",
        "b",
        "Late.",
    ]
    assert found["columns"] == {"title": "Nets"}
    assert paragraphs(read_markdown, "one\ntwo", prose=False) == ["one\ntwo"]


@pytest.mark.parametrize("name", ["title", "script", "select", "template", "nav", "your name"])
def test_a_placeholder_in_markdown_hides_nothing(name):
    text = f"Give a <{name}> and `[^a-z]`.\n\nThe <kbd>ferry</kbd><br>left."
    assert paragraphs(read_markdown, text) == [f"Give a <{name}> and [^a-z].", "The ferry\nleft."]


# XML


def tei(body, header=""):
    text = f"<text><front>No</front><body>{body}</body></text>"
    return f"<TEI><teiHeader>{header}</teiHeader>{text}</TEI>"


def test_tei_gives_the_edited_text_of_the_body():
    header = """<titleStmt><title>Nets</title><author><forename>Ada</forename><surname>Lee</surname>
        </author></titleStmt><publicationStmt><date>2020</date></publicationStmt>
        <sourceDesc><bibl><date when="1861-04-12">April</date></bibl></sourceDesc>"""
    body = """<p><hi>T</hi>he <choice><sic>fery</sic><corr>ferry</corr></choice><note>Late</note>
        <del>sank</del> sai- <pb break="no"/><fw>12</fw> <lb/>led<lb/>Away</p>
        <lg><l>tar</l> <l><w>and</w><w>rope</w><pc>.</pc></l></lg>"""
    [found] = documents(read_xml, tei(body, header))
    assert found["text"].split("\n\n") == ["The ferry sailed Away", "tar\nand rope .", "Late"]
    assert found["columns"] == {"title": "Nets", "author": "Ada Lee", "date": "1861-04-12"}


def test_indented_readings_do_not_divide_a_word():
    body = """<p><persName><forename>Ada</forename><surname>Lee</surname></persName>'s fe<choice>
        <sic>r</sic> <corr>rr</corr> </choice>y sai<subst>
        <del>d</del> <add>l</add> </subst>ed</p>"""
    assert paragraphs(read_xml, tei(body)) == ["Ada Lee's ferry sailed"]


def test_a_raised_number_is_left_out_and_raised_letters_are_not():
    said = "<p>The 1{0}st{1} keeper{0}12{1} left</p>"
    style = '<style name="up"><text-properties text-position="33% 58%"/></style>'
    spans = said.format('<span style-name="up">', "</span>")
    odt = write.zipped({"content.xml": f"<x>{style}<body>{spans}</body></x>"})
    letter = tei(said.format('<hi rend="superscript">', "</hi>"))
    assert paragraphs(read_odt, odt) == paragraphs(read_xml, letter) == ["The 1st keeper left"]


def test_a_tei_corpus_has_a_document_for_each_text():
    texts = "".join(tei(f"<p>{boat}</p>", f"<title>{boat}</title>") for boat in BOATS)
    found = documents(read_xml, f"<teiCorpus><teiHeader/>{texts}</teiCorpus>")
    assert [(each["text"], each["columns"]["title"]) for each in found] == [(b, b) for b in BOATS]


def test_other_xml_keeps_fields_apart_and_words_whole():
    xml = "<a date='1901'><title>Nets</title><x>tar</x><y>rope</y><z>The <i>fer</i>ry</z></a>"
    [found] = documents(read_xml, xml)
    assert found["text"].split("\n\n") == ["tar", "rope", "The ferry"]
    assert found["columns"] == {"title": "Nets", "date": "1901"}


@pytest.mark.parametrize(
    "start", ["", '<!DOCTYPE a SYSTEM "absent.dtd">', '<!DOCTYPE a [<!ENTITY eacute "&#233;">]>']
)
def test_an_entity_may_name_a_character(start):
    assert paragraphs(read_xml, f"{start}<a>caf&eacute; &amp; &#233;</a>") == ["café & é"]


@pytest.mark.parametrize("reader", [read_xml, read_html])
@pytest.mark.parametrize(
    "declared",
    [
        '<!ENTITY boat "ferry">',
        '<!ENTITY x "ha"><!ENTITY boat "&x;&x;">',
        '<!ENTITY boat SYSTEM "{file}">',
        '<!ENTITY % more SYSTEM "{file}">%more;',
    ],
)
def test_any_other_entity_is_refused_and_no_file_is_opened(reader, declared, tmp_path):
    (file := tmp_path / "more.ent").write_text('<!ENTITY boat "b">')
    with pytest.raises(InputError, match="needs the entity “&boat;”"):
        documents(reader, f"<!DOCTYPE a [{declared.format(file=file.as_uri())}]><a>the &boat;</a>")


# Subtitles and treebanks


def cues(*said):
    timed = (
        f"00:0{at}.000 --> 00:0{at + 1}.000 align:start\n{text}" for at, text in enumerate(said)
    )
    return "WEBVTT\nKind: captions\n\nSTYLE\n::cue {}\n\nintro\n" + "\n\nNOTE ours\n\nid\n".join(
        timed
    )


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ([" \nthe<00:00.1><c> ferry</c>", "the ferry\n ", "the ferry\nis late", "is late\nagain"],
         "the ferry\nis late\nagain"),
        (["the", "the ferry", "the ferry left"], "the ferry left"),
        (["No!", "No!", "<i>Tar</i> &amp; rope"], "No!\nNo!\nTar & rope"),
        (["tar<br>rope"], "tar\nrope"),
        (["Go", "Go home", "a", "b", "1984"], "Go\nGo home\na\nb\n1984"),
    ],
)  # fmt: skip
def test_rolling_captions_are_read_once_and_real_repeats_twice(said, text):
    assert paragraphs(read_subtitles, cues(*said)) == [text]


def test_a_number_that_is_said_is_no_cue_number():
    srt = "1\n0:00:01,0 --> 0:00:02,0\n{\\an8}1984\n\n2\n0:00:03,0 --> 0:00:04,0\n7\n\n3\n"
    assert paragraphs(read_subtitles, srt + "0:00:05,0 --> 0:00:06,0\nend") == ["1984\n7\nend"]


def test_a_treebank_gives_its_tokens_as_written():
    rows = ["1-2 du _", "1 de _", "2 le _", "2.1 vide _", "3 pain SpaceAfter=No", "4 . _"]
    sentence = "\n".join(row.replace(" ", "\t") for row in rows) + "\n\n"
    found = documents(read_conllu, f"# newdoc id = a\n{sentence * 2}# newdoc\n{sentence}")
    assert [(each["text"], each["columns"]) for each in found] == [
        ("du pain.\n\ndu pain.", {"document": "a"}),
        ("du pain.", {}),
    ]
    assert paragraphs(read_conllu, sentence, prose=False) == ["du pain ."]
    with pytest.raises(InputError, match="line 8"):
        documents(read_conllu, sentence + "stray words")
