"""A damaged, locked or huge file is named, and does not stop the others."""

import gzip
import os
import tarfile
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.core.io.formats import writers as write
from w2v_core import InputError, Stop, read_corpus
from w2v_core.files import worker
from w2v_core.files.streams import Upload

GOOD = write.pdf([write.printed(["The ferry leaves before dawn."])])
KEY = b"(" + b"k" * 32 + b")"
LOCKED_OFFICE = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
SLOW = write.pdf([b"BT /F 9 Tf (ferry) Tj ET\n" * 400_000])
BAD = {
    "cut.pdf": (GOOD[:200], "is damaged"),
    "locked.pdf": (
        write.pdf([b""], b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O%s/U%s>>" % (KEY, KEY)),
        "needs a password",
    ),
    "scan.pdf": (write.pdf([write.PICTURE]), "is a scan"),
    "blank.pdf": (write.pdf([b""]), "holds no text"),
    "huge.pdf": (SLOW, "takes over 20 MB of memory"),
    "cut.docx": (write.docx("")[:-30], "is damaged"),
    "locked.docx": (LOCKED_OFFICE, "needs a password"),
    "huge.docx": (write.docx(" " * 2_000_000), "is past the limit of 1 MB"),
    "locked.xlsx": (LOCKED_OFFICE, "needs a password"),
    "cut.xlsx": (b"PK", "is damaged"),
    "locked.ods": (
        write.open_document("spreadsheet", "", "<encryption-data/>"),
        "needs a password",
    ),
    "huge.ods": (write.ods(["tar " * 500], 'table:number-rows-repeated="900000"'), "takes over"),
    "cut.xls": (b"\xd0\xcf\x11\xe0", "is damaged"),
    "cut.parquet": (b"PAR1", "is damaged"),
    "huge.parquet": (write.parquet({"text": ["tar " * 100] * 5000}), "is past the limit"),
    "empty.epub": (write.zipped({}), "is damaged"),
    "open.xml": (b"<a><b>words</a>", "is damaged.*line 1"),
    "deep.xml": (b"<a>" * 2000 + b"</a>" * 2000, "is nested too deeply"),
    "ours.html": (b'<meta name="generator" content="Word Vector Lab">Results', "is a report"),
    "entity.xml": (b'<!DOCTYPE a [<!ENTITY e "long">]><a b="&e;">c</a>', "needs the entity"),
    "plain.srt": (b"only words", "has no cues"),
    "cut.txt.gz": (gzip.compress(b"words " * 99)[:-9], "is damaged"),
    "huge.txt.gz": (gzip.compress(b"words " * 200_000), "is past the limit"),
    "cut.zip": (write.zipped({"a.txt": "words"})[:-9], "is damaged"),
    "cut.tar": (write.tarred({"a.txt": b"words", "b.txt": b"more"})[:1100], "is damaged"),
    "marks.txt": (b"...", "has no words"),
}


@pytest.fixture(scope="module")
def corpus():
    files = {name: data for name, (data, _) in BAD.items()} | {"z.pdf": GOOD}
    uploads = [Upload(f"folder/{name}", data) for name, data in files.items()]
    return read_corpus(uploads, most_bytes=1_000_000)


@pytest.mark.parametrize("name", BAD)
def test_in_a_folder_it_is_left_out_with_its_reason(corpus, name):
    [file] = [file for file in corpus.files if file.name == name]
    assert file.documents == 0
    with pytest.raises(InputError, match=f"^{name} {BAD[name][1]}"):
        raise InputError(file.left_out)
    assert (corpus.n_tokens, corpus.columns["name"]) == (5, ("z",))


def test_a_file_that_was_named_is_refused_even_among_others():
    with pytest.raises(InputError, match=r"^scan\.pdf is a scan"):
        read_corpus([Upload("a.txt", b"words"), Upload("scan.pdf", BAD["scan.pdf"][0])])


@pytest.mark.parametrize("ending", ["tar", "tar.gz", "tar.bz2"])
def test_a_tar_follows_no_link_and_writes_nothing(ending, tmp_path, monkeypatch):
    (outside := tmp_path / "outside.txt").write_text("secret")
    monkeypatch.chdir(tmp_path)
    members = {"z.txt": b"last", "link.txt": str(outside), "../a.txt": b"first"}
    data = write.tarred(members | {"huge.txt": b"a " * 60_000, "m.txt": b"then"}, ending[4:])
    corpus = read_corpus(Upload(f"all.{ending}", data), most_bytes=100_000)
    assert [corpus.sentence(at) for at in range(corpus.n_sentences)] == ["first", "then", "last"]
    left_out = [file.left_out[:22] for file in corpus.files if file.left_out]
    assert left_out == ["huge.txt is past the l", "link.txt is a link or "]
    assert list(tmp_path.iterdir()) == [outside]


@pytest.mark.parametrize("kind", [tarfile.REGTYPE, tarfile.XHDTYPE])
def test_a_tar_header_that_promises_too_much_is_not_believed(kind):
    header = tarfile.TarInfo("a.txt")
    header.type, header.size = kind, 8 * 10**9
    with pytest.raises(InputError, match=r"a\.tgz is past the limit"):
        read_corpus(Upload("a.tgz", gzip.compress(header.tobuf() + bytes(9000))))


def test_a_locked_member_of_a_zip_does_not_stop_the_others():
    data = bytearray(write.zipped({"a.txt": "locked", "b.txt": "open"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    corpus = read_corpus(Upload("all.zip", bytes(data)))
    assert corpus.words == ("open",)
    assert corpus.files[0].left_out.startswith("a.txt needs a password")


def readers():
    ours = (each for each in psutil.process_iter(["ppid"]) if each.info["ppid"] == os.getpid())
    return [each for each in ours if "serve()" in str(each.as_dict(["cmdline"]))]


def test_stop_ends_a_reader_in_the_middle_of_a_page():
    def stop(fraction):
        if readers():
            raise Stop

    with pytest.raises(Stop):
        read_corpus(Upload("slow.pdf", SLOW), on_progress=stop)
    assert not readers()


def test_a_reader_that_crashes_loses_only_its_file():
    killed = []

    def crash(fraction):
        if not killed:
            killed.extend(each.kill() for each in readers())

    corpus = read_corpus([Upload("a/a.pdf", SLOW), Upload("a/b.pdf", GOOD)], on_progress=crash)
    assert [file.documents for file in corpus.files] == [0, 1]
    assert "its reader stopped" in corpus.files[0].left_out


def test_a_page_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(worker, "MAX_STEP_SECONDS", -1)
    with pytest.raises(InputError, match=r"slow\.pdf takes over .* seconds"):
        read_corpus(Upload("slow.pdf", SLOW))


def test_threads_may_read_pdfs_at_once():
    with ThreadPoolExecutor(2) as pool:
        read = pool.map(read_corpus, [Upload("a.pdf", GOOD)] * 2)
        assert [corpus.n_tokens for corpus in read] == [5, 5]
