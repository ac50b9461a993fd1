"""Show the code is honest: what it lists has run, and what its lines print is on the page."""

import base64
import html
import json
import re
import shlex
import sys
import threading
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import click
import numpy as np
import pytest
import streamlit as st

from w2v_app import preload
from w2v_app.cli.program import w2v as program
from w2v_app.recipes import unescaped
from w2v_app.session.link import PAGES
from w2v_app.shell import code_contents as contents
from w2v_app.sources import corpora, downloads
from w2v_app.sources.origins import Origin
from w2v_app.sources.questions import QuestionSet
from w2v_app.widgets import models
from w2v_app.widgets.views import views_of
from w2v_core import InputError, SkipGram, Stop, read_corpus, read_questions, save_vectors, train
from w2v_core.counts import svd
from w2v_core.files.streams import Upload
from w2v_core.io.vectors.load import open_vectors
from w2v_core.text.stop_words import english_stop_words
from w2v_core.text.tokens import Reading

VILLAGE = "corpus=village&epochs=1&dim=8"
# Each view is drawn on a short run of the toy, but for these. Each link is one more run.
OTHERWISE = {
    "corpus/filters": ["corpus=village&stop_words=the&where=day<=9"],
    "corpus/phrases": ["corpus=village&phrase_threshold=0.5&list=weakest"],
    "corpus/window": ["sentence=2&center=2&at.window=2"],
    "cooccurrence/matrix": ["", "weight=log", "corpus=village&smoothing=0.75&shift=2"],
    "cooccurrence/svd": ["", "corpus=village&by_distance=1"],
    "cooccurrence/plane": ["turn=30&word=gold&rank=3&unit=1"],
    "training/step": [
        "epochs=4&epoch=3&step=5",
        "model=cbow&loss=hierarchical&epochs=3",
        f"{VILLAGE}&loss=softmax",
    ],
    "training/epochs": [
        "epochs=4&hold=2",
        "model=fasttext&epochs=3",
        "model=glove&epochs=5",
        "model=svd",
        "start=reference&epochs=2",
        VILLAGE,
        f"{VILLAGE}&model=cbow&loss=hierarchical",
        f"{VILLAGE}&model=fasttext&loss=softmax",
    ],
    "training/fasttext": ["model=fasttext&epochs=3"],
    "training/glove": ["model=glove&epochs=5"],
    "training/svd": ["model=svd"],
    "training/negatives": ["epochs=5&hold=1"],
    "training/tables": ["epochs=5&hold=1"],
    "analogies/sum": ["epochs=4", "when=before&method=mul", "vectors=reference&method=inputs"],
    "analogies/seeds": ["seeds=3&epochs=5&method=nearest"],
    "analogies/score": ["when=before&method=inputs&relation=1"],
    "real/models": ["dim=2"],
    "real/ladder": ["", "rung=toy&epochs=5"],
    "explore/near": [
        "epochs=4",
        "start=reference&epochs=2",
        "corpus=village&start=reference&epochs=1&window=1",
    ],
    "explore/map": ["epochs=4", f"{VILLAGE}&of=common&size=12&by=tsne"],
    "explore/axes": [
        "epochs=4",
        "epochs=4&do=grow&rejected=he",
        f"{VILLAGE}&model=svd&interval=1&resamples=3&placed=cow",
        f"{VILLAGE}&model=svd&do=test&grouped=day&breaks=10",
    ],
    "explore/trust": [
        "corpus=village&start=reference&epochs=1&window=1&runs=2",
        f"{VILLAGE}&runs=3",
    ],
    "compare/corpora": [
        f"{VILLAGE}&word=king",
        "corpus=sotu&where=year>2013&dim=8&by=president&against=(several)&unit=block&word=tax*",
        f"{VILLAGE}&split=day<8&against=day>12&model=skipgram",
    ],
    "compare/periods": [
        f"{VILLAGE}&{cut}&word=king" for cut in ("period_count=2", "breaks=6,14", "cut=along")
    ],
}
VIEWS = [(page, view) for page in PAGES for view in views_of(page)]
CASES = [
    f"{page}/{view}?{link}"
    for page, view in VIEWS
    for link in OTHERWISE.get(f"{page}/{view}", ["epochs=4"])
]
NUMBER = re.compile(r"(-?\d[\d,]*(?:\.(\d+))?)(%?)")


@pytest.fixture
def panel(visit, monkeypatch, tmp_path):
    """`panel("training/step?dim=3")` opens the view and its code, and starts what waits."""
    made = []

    code_on_screen = contents.code_on_screen

    def keep():
        made.append(code_on_screen())
        return made[-1]

    def open_panel(address, page=None):
        name, view, query = re.split("[/?]", address, maxsplit=2)
        link = {"code": "1"} | ({"view": view} if view else {})
        link |= dict(each.split("=", 1) for each in query.split("&") if each)
        made.clear()
        if page:
            page.app.query_params = link
            page.app.switch_page(PAGES[name].script)
        page = page.run() if page else visit(name, **link)
        for button in page.app.button:
            if (button.key or "").startswith("start-") and "seeds" not in button.label:
                page.press(button.label).finish()
        if not made:  # work that is usually quick, on a busy machine
            page.finish()
        assert made, page.text
        page.listing, page.script = made[-1]
        return page

    monkeypatch.setattr(contents, "code_on_screen", keep)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("W2V_CACHE", str(tmp_path / "cache"))
    return open_panel


@contextmanager
def calls():
    """The code of every function that is called, on any thread."""
    seen = set()

    def trace(frame, event, argument):
        seen.add(frame.f_code)

    before = sys.gettrace()
    threading.settrace(trace)
    sys.settrace(trace)
    try:
        yield seen
    finally:
        threading.settrace(before)
        sys.settrace(before)


def printed(script):
    """The values on each line that the script prints, less the labels, which end in a colon."""
    lines = []
    exec(script.python, {"print": lambda *values: lines.append(values)})
    return [[v for v in line if v is not None and not str(v).endswith(":")] for line in lines]


def places(page):
    """Each row, column, trace and paragraph of the page, as the list of what it holds."""
    for table in page.app.dataframe:
        rows = table.value.to_numpy(object).tolist()
        yield from rows
        yield from map(list, zip(*rows, strict=True))
    for chart in page.charts:
        yield list(
            leaves({key: json.loads(chart.proto.spec).get(key) for key in ("data", "frames")})
        )
    for node in page.app.get("html"):
        if not node.proto.body.startswith("<style"):
            yield [html.unescape(re.sub("<[^>]*>", " ", node.proto.body))]
    yield [metric.value for metric in page.app.metric]
    yield from ([line] for line in page.text.split("\n"))


def leaves(node):
    if isinstance(node, dict) and "bdata" in node:
        yield from np.frombuffer(base64.b64decode(node["bdata"]), node["dtype"]).tolist()
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from leaves(child)
    else:
        yield node


def holds(place, value):
    """A number must be there exactly or, where it is written out, to every digit written."""
    value = value.item() if isinstance(value, np.generic) else value
    if value in place:
        return True
    text = " ".join(each for each in place if isinstance(each, str)).replace("−", "-")
    if isinstance(value, str):
        return all(word in text for word in re.findall(r"\w+", value))
    return any(
        written.replace(",", "") == f"{value * (100 if percent else 1):z.{len(decimals)}f}"
        for written, decimals, percent in NUMBER.findall(text)
        if decimals or percent or value == round(value)
    )


def check_lines(page):
    for module, names in page.script.imports.items():
        if module.startswith("w2v_"):
            assert module in ("w2v_app", "w2v_app.lessons")
            assert names <= set(import_module(module).__all__)
    assert page.script.python.strip() in [block.value for block in page.app.code]
    lines, shown = printed(page.script), list(places(page))
    assert lines
    for line in lines:
        assert line
        assert any(all(holds(place, each) for each in line) for place in shown), line
    return lines


@pytest.mark.parametrize("address", CASES)
def test_what_is_listed_ran_and_what_is_printed_is_on_the_page(panel, address, monkeypatch):
    st.cache_resource.clear()
    monkeypatch.setattr(svd, "EXACT_UP_TO", 50)  # so that the village's SVD is found by iteration
    if address.startswith("corpus/") and "village" not in address:  # reading is the computation
        monkeypatch.setattr(corpora, "_usual", lambda name: corpora._load(name, Reading()))
    with calls() as ran:
        page = panel(address)

    assert 1 <= len(page.listing) <= 7
    assert [each.name for each in page.listing if each.function.__code__ not in ran] == []
    blocks = [block.value for block in page.app.code]
    for listed in page.listing:
        assert listed.source.strip() in blocks
        assert listed.file in page.text
        assert not listed.function.__name__.startswith("_")
    for words in map(shlex.split, page.script.commands):
        verb, *arguments = unescaped(words[1:])
        program.get_command(click.Context(program), verb).make_context(verb, arguments)
    if address != "real/ladder?":  # its figures are recorded
        assert len(page.script.lines) <= 10
        check_lines(page)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("corpus/pairs?word=queen", ["queen", 2, 2]),
        ("corpus/counts?word=Queen", ["queen", 1]),
        ("real/senses?sentence_2=the bank was muddy", ["muddy", 1.0]),
    ],
)
def test_what_was_typed_on_the_page_reaches_the_lines(panel, address, expected):
    assert check_lines(panel(address))[-1] == expected


def test_a_wrong_number_would_be_noticed(panel):
    page = panel("analogies/sum?")
    page.script.lines = [line.replace("seed=14", "seed=15") for line in page.script.lines]
    shown = list(places(page))
    assert not any(all(holds(p, v) for v in printed(page.script)[0]) for p in shown)


def test_word2vec_leads_with_the_whole_algorithm_in_one_file(panel, repository):
    whole = (repository / "w2v_core/sgns.py").read_text("utf-8").strip()
    for address in ("home/picture?", "training/step?", f"training/epochs?{VILLAGE}"):
        assert panel(address).app.main.code[0].value == whole
    assert whole not in [block.value for block in panel("training/epochs?model=svd").app.code]


def test_every_name_that_the_lines_may_use_is_in_the_manual(repository):
    manual = "".join(page.read_text("utf-8") for page in repository.glob("docs/*.md"))
    modules = map(import_module, ("w2v_core", "w2v_app", "w2v_app.lessons"))
    names = {name for module in modules for name in module.__all__}
    assert names - set(re.findall(r"(?:`|w2v\.)(\w+)", manual)) == set()


def test_closed_it_works_out_nothing(visit, monkeypatch):
    monkeypatch.delattr(contents, "draw")
    page = visit("analogies")
    assert [each.label for each in page.app.main.expander].count("Show the code") == 1
    assert not page.app.main.code


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("explore/near?corpus=toy&neighbors=3&word=queen", "neighbors"),
        ("analogies/sum?method=mul", "answers"),
        ("analogies/sum?method=inputs", "answers"),
    ],
)
def test_the_commands_give_the_same_numbers(panel, w2v, address, key):
    page = panel(address)
    training, asking = (shlex.split(line)[1:] for line in page.script.commands)
    w2v(*training)
    assert w2v.json(*asking)[key] == printed_as_json(page)


def test_the_command_scores_as_the_page_does(panel, w2v):
    page = panel("analogies/score?epochs=9")
    training, scoring = (shlex.split(line)[1:] for line in page.script.commands)
    w2v(*training)
    assert [w2v.json(*scoring)["analogies"]["accuracy"]] == printed(page.script)[1]


def printed_as_json(page):
    return [[word, pytest.approx(score, abs=1e-6)] for word, score in printed(page.script)]


ODD = "He said \"it's $5\" \\ {x} ''' ```\nthe Cat sat, the dog sat\r\nthe Cat ran\u2028the dog ran"
TABLE = (
    "year;text;note\n1850;the cat sat here;a b\n1950;the dog sat there;c d\n1851;a cat ran;e f\n"
)


@pytest.mark.parametrize(
    ("origin", "link"),
    [
        (Origin(text=ODD, reading=Reading(tokens="spaces", keep_case=True)), ""),
        (Origin(text=ODD * 9, reading=Reading(variants=("dog cat",))), "&stop_words=he said"),
        (Origin(built_in="glitters"), ""),
        (
            Origin(files=(Upload('it\'s "$a".csv', TABLE.encode()),), column="text"),
            "&where=year<1900",
        ),
        (Origin(files=(Upload("my notes/a.txt", b"a cat sat"), Upload("toy", b"a dog sat"))), ""),
    ],
    ids=["pasted", "long", "read again", "filtered table", "folder and file"],
)
def test_a_visitors_own_text(panel, visit, origin, link):
    if sys.platform == "win32" and any('"' in file.name for file in origin.files):
        pytest.skip("Windows has no such file name")
    page = visit("corpus")
    name = page.workspace.add_corpus(origin.read())
    page = panel(f"explore/near?corpus={name}&epochs=2{link}", page)
    for file in origin.files:
        Path(file.name).parent.mkdir(exist_ok=True)
        Path(file.name).write_bytes(file.data)
    if "Path(" in page.script.python:
        assert "from pathlib import Path" in page.script.python
        for file, text in page.script.files.items():
            Path(file).write_bytes(text.encode())
    check_lines(page)


def test_long_stop_lists_are_written_once_and_exactly(panel):
    words = " ".join([*english_stop_words()[:30], "rules"])
    page = panel(f"compare/models?epochs=2&stop_words={words}")
    assert page.script.python.count('"rules"') == 1
    check_lines(page)


def test_files_given_to_the_app_go_by_name_alone(panel, tmp_path, monkeypatch):
    Path("given.txt").write_text("the cat sat\nthe dog sat\nthe cat ran\nthe dog ran", "utf-8")
    settings = SkipGram(dim=3, min_count=1, subsample=0, epochs=3)
    train(read_corpus("given.txt"), settings).save("given.w2v")
    monkeypatch.setenv(preload.CORPUS_VARIABLE, str(tmp_path / "given.txt"))
    monkeypatch.setenv(preload.VECTORS_VARIABLE, str(tmp_path / "given.w2v"))
    for address in ("explore/why?", "analogies/sum?sum=cat - dog + sat&when=before"):
        page = panel(address)
        assert "load_model" in page.script.python
        assert tmp_path.name not in page.text + "".join(block.value for block in page.app.code)
        check_lines(page)


def test_part_of_an_opened_vector_file(panel, visit):
    save_vectors(train(corpora.load_built_in("toy")).vectors, "it's.bin")
    page = visit("explore", corpus="toy")
    opened = open_vectors(Upload("it's.bin", Path("it's.bin").read_bytes()), 5)
    page = panel(f"explore/near?vectors={page.workspace.add_opened(opened, '0' * 64)}", page)
    assert len(check_lines(page)) == 4


def test_an_outdated_model_is_repeated_with_its_own_settings(panel):
    page = panel(f"training/epochs?{VILLAGE}&seed=3")
    page.app.query_params.update(epochs="1000", negatives="20", window="4")
    assert "Outdated" in page.run().text
    assert page.script.python.strip() in [block.value for block in page.app.code]
    check_lines(page)


def test_a_stopped_run_is_not_promised_the_same_numbers(panel, monkeypatch):
    def stop(progress):
        raise Stop

    (said,) = panel("training/epochs?epochs=4").script.remarks
    assert "the numbers are the same" in said
    monkeypatch.setattr(
        models, "train", lambda corpus, settings, _, **how: train(corpus, settings, stop)
    )
    (said,) = panel("training/epochs?epochs=4&seed=4040").script.remarks
    assert "stopped early" in said


def test_questions_from_a_visitors_file(panel):
    Path("mine.txt").write_text(": gender\nman king woman queen\nhe man she woman\n", "utf-8")
    page = panel("analogies/score?")
    questions = tuple(read_questions("mine.txt"))
    page.workspace.add_questions(QuestionSet("mine.txt", "", questions[:1], file="mine.txt"), "a")
    name = page.workspace.add_questions(QuestionSet("mine.txt", "", questions, (), "mine.txt"), "b")
    page = panel(f"analogies/score?questions={name}", page)
    assert check_lines(page)[0] == [2, 2]


def test_built_in_data_by_name():
    import w2v_app

    assert "All" in w2v_app.named_corpus("glitters").words
    assert "all" in w2v_app.named_corpus("glitters", keep_case=False).words
    assert len(w2v_app.named_questions("toy")) == 3
    with pytest.raises(InputError, match="Choose toy, glitters"):
        w2v_app.named_corpus("toys")


@pytest.mark.parametrize("view", ["real/senses", "explore/length"])
def test_a_script_that_opens_a_published_set_comes_with_its_download(panel, repository, view):
    name = "glove-wiki-gigaword-50"
    path = downloads.cached_path(name)
    path.parent.mkdir(parents=True)
    path.write_bytes((repository / "tests/files/vectors/clean.txt").read_bytes())
    assert panel(f"{view}?vectors={name}").script.commands == [f"w2v download {name}"]
