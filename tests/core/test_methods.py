"""The sentences that all methods paragraphs share, and the works that they may cite."""

import re
import tomllib
from dataclasses import replace

import pytest

import w2v_core as w2v
from w2v_core import methods
from w2v_core.models.train import MODELS
from w2v_core.references import REFERENCES
from w2v_core.text.tokens import Reading


def described(settings):
    return methods.filter_sentence(settings) + methods.training_sentence(settings)


def changed(group, name):
    option, value = group.options()[name], getattr(group, name)
    if other := {"language": "fr", "rules": 1, "skip": "dates"}.get(name):
        return replace(group, **{name: other})
    if option.choices:
        return replace(group, **{name: next(one for one in option.choices if one != value)})
    if isinstance(value, bool | tuple):
        other = ("colour color",) if name == "variants" else ("thee",)
        return replace(group, **{name: other if value == () else not value})
    if value == option.high:
        return replace(group, **{name: option.low})
    return replace(group, **{name: value + 1 if isinstance(value, int) else value * 1.1 or 0.1})


@pytest.mark.parametrize("kind", MODELS.values())
def test_every_setting_changes_the_paragraph(kind):
    settings = kind(phrases=1)
    for name in kind.options():
        assert described(changed(settings, name)) != described(settings), name
    for name in Reading.options():
        assert methods.reading_sentence(changed(Reading(), name)) != methods.reading_sentence(
            Reading()
        )


def test_a_setting_with_no_effect_is_left_out():
    said = described(w2v.SkipGram(loss="hierarchical"))
    assert "hierarchical softmax" in said
    assert not re.search("negative|noise|phrase", said)


def test_a_clone_knows_its_version_without_being_installed(repository, monkeypatch, tmp_path):
    project = tomllib.loads((repository / "pyproject.toml").read_text("utf-8"))["project"]
    monkeypatch.setattr(methods.metadata, "version", lambda name: "installed")
    assert methods.version() == project["version"]
    monkeypatch.setattr(methods, "PYPROJECT", tmp_path / "pyproject.toml")
    assert methods.version() == "installed"
    methods.PYPROJECT.write_text('[project]\nname = "another"\nversion = "9"')
    assert methods.version() == "installed"


def test_the_works_that_paragraphs_cite_are_those_with_a_reference(repository):
    files = [*repository.glob("w2v_core/**/methods.py"), *repository.glob("w2v_app/report/*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    cited = re.findall(r'(?:[("]|; )([A-Z][\w&., ]+, (?:19|20)\d\d)', source)
    assert set(cited) == set(REFERENCES)
