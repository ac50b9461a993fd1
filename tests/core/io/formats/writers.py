"""Small files of each format, written by hand so that no reader's library checks itself."""

import io
import tarfile
import zipfile
import zlib

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table")
)
PICTURE = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q\n"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, compression=""):
    """A value that is a string is the target of a link."""
    with tarfile.open(fileobj=(data := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def printed(lines, top=700, left=72, size=12, step=14):
    """Lines in Courier, whose letters are 0.6 of its size wide. ^1 is a raised 1."""
    drawn = ""
    for at, line in enumerate(lines):
        before, _, after = line.partition("^")
        raised = f"/F {size * 0.6} Tf 4 Ts ({after[:1]}) Tj /F {size} Tf 0 Ts ({after[1:]}) Tj"
        start = f"BT /F {size} Tf {left} {top - at * step} Td ({before}) Tj"
        drawn += f"{start} {raised * bool(after)} ET\n"
    return drawn.encode("cp1252")


def pdf(pages, trailer=b""):
    """Each page is what is drawn on it."""
    kids = b" ".join(b"%d 0 R" % (4 + 2 * at) for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for page in map(zlib.compress, pages):
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(page), page),
        ]
    data, places = b"%PDF-1.4\n", b""
    for number, each in enumerate(objects, start=1):
        places += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    size = len(objects) + 1
    table = b"xref\n0 %d\n0000000000 65535 f \n%s" % (size, places)
    end = b"trailer<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF" % (size, trailer, len(data))
    return data + table + end


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def docx(body, **parts):
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped({f"word/{name}.xml": f"<w:x {W}>{xml}</w:x>" for name, xml in parts.items()})


def open_document(kind, body, manifest=""):
    content = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
            "content.xml": f"<office:document-content {ODF}>{content}</office:document-content>",
        }
    )


def ods(cells, repeats=""):
    rows = "".join(
        f'<table:table-row {repeats}><table:table-cell office:value-type="string">'
        f"<text:p>{cell}</text:p></table:table-cell></table:table-row>"
        for cell in cells
    )
    return open_document("spreadsheet", f'<table:table table:name="One">{rows}</table:table>')


def epub(chapters, more=()):
    """The chapters are stored in reverse, and only the spine has their order."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{at}" href="part%20{9 - at}.xhtml" media-type="application/xhtml+xml"/>'
        for at in numbers[::-1]
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in ["toc", *(f"c{n}" for n in numbers)])
    package = (
        '<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>Nets</dc:title>'
        f"<dc:creator>Ada</dc:creator></metadata><manifest>{items}"
        f'<item id="toc" href="toc.xhtml" properties="nav"/></manifest><spine>{spine}</spine>'
        "</package>"
    )
    pages = {
        f"book/part {9 - at}.xhtml": f"<html><head><title/></head><body>{chapters[at]}</body>"
        for at in numbers[::-1]
    }
    container = '<container><rootfile full-path="book/a.opf"/></container>'
    return zipped(
        {"META-INF/container.xml": container, "book/a.opf": package, **pages, **dict(more)}
    )


def parquet(columns):
    import pyarrow as pa
    import pyarrow.parquet as pq

    pq.write_table(pa.table(columns), data := io.BytesIO())
    return data.getvalue()
