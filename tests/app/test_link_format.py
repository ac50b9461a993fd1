"""How text and long values are written in a link."""

import base64
import random
import tracemalloc
import zlib
from contextlib import suppress
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from w2v_app import link_format
from w2v_app.sources.origins import Origin
from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.text.tokens import Reading

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
readings = some.builds(
    Reading,
    tokens=some.sampled_from(["words", "spaces"]),
    keep_case=some.booleans(),
    variants=some.sampled_from([(), ("colour color", "olde old")]),
)
origins = some.builds(Origin, text=some.text(max_size=200), reading=readings) | some.builds(
    Origin, built_in=some.sampled_from(["toy", "sotu"]), reading=readings
)


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


@seeded
@given(origins)
def test_text_comes_back_as_it_was_through_a_url(origin):
    query = link_format.query({"corpus.text": link_format.pack_payload(origin)})
    assert query[-1].isalnum()
    assert link_format.unpack_payload(dict(parse_qsl(query))["corpus.text"]) == origin


@seeded
@given(origins, some.integers(0, 10**6), some.sampled_from("Az09-_é %"))
def test_damage_never_gives_another_text(origin, place, letter):
    payload = link_format.pack_payload(origin)
    at = place % len(payload)
    with pytest.raises(InputError, match="cut off"):
        link_format.unpack_payload(payload[:at])
    with suppress(InputError):  # a few bits of a payload are padding
        assert link_format.unpack_payload(payload[:at] + letter + payload[at + 1 :]) == origin


def test_a_link_made_by_the_first_version_still_opens():
    payload = packed(b'{"tokens":"spaces","keep_case":true,"text":"A b\\nc"}')
    reading = Reading(tokens="spaces", keep_case=True, rules=1)
    assert link_format.unpack_payload(payload) == Origin(text="A b\nc", reading=reading)


@pytest.mark.parametrize(
    "data",
    [
        b"[" * 15_000,
        b'{"text":7}',
        b'{"text":"\\ud800"}',
        b'{"text":"a","tokens":"bytes"}',
        b'{"text":"a","files":["notes.txt"]}',
        b'{"built_in":"notes.txt"}',
        b"\xff\xfe\xfd",
    ],
    ids=lambda data: repr(data[:30]),
)
def test_a_payload_that_holds_something_else_is_refused(data):
    with pytest.raises(InputError, match="damaged"):
        link_format.unpack_payload(packed(data))


def test_a_bomb_is_refused_without_being_unpacked():
    bomb = packed(b'{"text":"' + b"a" * 1_200_000 + b'"}')
    assert len(bomb) <= link_format.MAX_PACKED
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="past the limit"):
            link_format.unpack_payload(bomb)
        assert tracemalloc.get_traced_memory()[1] < 200_000
    finally:
        tracemalloc.stop()
    with pytest.raises(InputError, match="past the limit"):
        link_format.unpack_payload("A" * (link_format.MAX_PACKED + 1))


def test_files_and_long_texts_are_not_packed():
    assert link_format.pack_payload(Origin(files=(Upload("a.txt", b"a b"),))) is None
    assert (
        link_format.pack_payload(Origin(text="é " * 9_000)) is None
    )  # small, but only while packed
    assert link_format.pack_payload(Origin(text=random.Random(0).randbytes(2_000).hex())) is None


def test_a_long_value_shows_wherever_it_is_cut():
    link = {"stop_words": " ".join(f"w{n}" for n in range(80)), "seed": "3", "corpus": "toy"}
    query = link_format.query(link)
    assert link_format.cut_off(dict(parse_qsl(query))) == []
    for end in range(query.index("stop_words="), len(query)):
        assert link_format.cut_off(dict(parse_qsl(query[:end]))) == ["stop_words"]


def test_what_a_link_says_about_a_value_goes_when_that_changes():
    link = {"other": "my-1", "other.text": "x", "at.run": "3", "corpus": "my-2", "corpus.text": "y"}
    assert link_format.changed(link, {"other": "toy"}).keys() == {"other", "corpus", "corpus.text"}
    assert "corpus.text" not in link_format.changed(link, link | {"corpus": "my-3"})
    assert link_format.changed(link, {"corpus": "my-1", "corpus.text": "x"})["corpus.text"] == "x"


def test_a_text_in_a_link_of_release_0_2_is_read_by_its_rules():
    old = base64.urlsafe_b64encode(zlib.compress(b'{"text":"tar &amp; nets"}')).decode()
    assert "amp" in link_format.unpack_payload(old).read().words
    new = link_format.pack_payload(Origin(text="tar &amp; nets"))
    assert "amp" not in link_format.unpack_payload(new).read().words
