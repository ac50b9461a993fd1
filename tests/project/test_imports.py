"""Imports run one way, pages → w2v_app → w2v_core, and the core stays pure and silent."""

import ast
import re
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OURS = ("w2v_core", "w2v_app", "pages", "app.py")
HUB_EXTRA = {"huggingface_hub", "safetensors", "ml_dtypes"}

DRAWING = tuple(f"w2v_app/{name}/" for name in ("session", "widgets", "views", "shell"))
# What may be imported only from these places.
ONLY_FROM = {
    "streamlit": (*DRAWING, "w2v_app/internals/"),
    "w2v_app": ("w2v_app/", "pages/", "app.py"),
    "plotly": ("w2v_app/",),
    "click": ("w2v_app/cli/",),
    "rich": ("w2v_app/cli/",),
    **dict.fromkeys(("pages", "app", "tests", "scripts", "benchmarks"), ()),
    "gensim": ("w2v_core/exchange.py",),
    **dict.fromkeys(("torch", "numba", "pickle"), ()),
}


@cache
def sources():
    paths = [path for name in OURS for path in [ROOT / name, *(ROOT / name).rglob("*.py")]]
    return {
        path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_bytes())))
        for path in paths
        if path.is_file()
    }


@cache
def imports():
    """(file, dotted name) for every import, also those inside functions."""
    found = []
    for file, nodes in sources().items():
        for node in nodes:
            if isinstance(node, ast.Import):
                found += [(file, alias.name) for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                found += [(file, f"{node.module}.{alias.name}") for alias in node.names]
    return found


@pytest.mark.parametrize("module", ONLY_FROM)
def test_who_may_import(module):
    importers = {file for file, name in imports() if f"{name}.".startswith(f"{module}.")}
    assert {file for file in importers if not file.startswith(ONLY_FROM[module])} == set()
    assert importers or not ONLY_FROM[module]


def modules():
    return {
        file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
        for file in sources()
    }


def our_imports():
    """Module → the modules of ours that it imports, at any time or only for types."""
    known = modules()
    module_of = {file: module for module, file in known.items()}
    graph = {module: set() for module in known}
    for file, name in imports():
        target = name if name in known else name.rpartition(".")[0]
        if target in known:
            graph[module_of[file]].add(target)
    return graph


def test_no_modules_import_each_other_in_a_circle():
    graph = our_imports()
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


@pytest.mark.parametrize("package", ["w2v_core", "w2v_app"])
def test_each_layer_imports_only_from_those_above_it_in_the_manual(package):
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    rows = manual.split(f"| In `{package}` |")[1].split("\n\n")[0].splitlines()[2:]
    layer = {
        f"{package}.{name}": number
        for number, row in enumerate(rows)
        for name in re.findall(r"`(\w+)", row.split("|")[1])
    }
    part_of = {
        module: ".".join(module.split(".")[:2])
        for module in modules()
        if module.startswith(f"{package}.")
    }
    assert set(part_of.values()) == set(layer)
    used = {
        (part_of[module], part_of[target])
        for module, targets in our_imports().items()
        for target in targets
        if module in part_of and target in part_of
    }
    assert {(a, b) for a, b in used if a != b and layer[a] <= layer[b]} == set()


def test_every_library_is_in_requirements():
    def plain(name):
        return re.match(r"[\w-]*", name)[0].lower().replace("_", "-")

    listed = set(map(plain, (ROOT / "requirements.txt").read_text().splitlines()))
    used = {name.partition(".")[0] for _, name in imports()}
    used -= {*sys.stdlib_module_names, *OURS, *HUB_EXTRA, "gensim"}
    providers = packages_distributions()
    assert {name for name in used if listed.isdisjoint(map(plain, providers[name]))} == set()


def test_every_page_first_imports_from_the_package_that_waits_for_the_libraries():
    pages = [file for file in sources() if file.startswith(("pages/", "app.py"))]
    first = {page: next(name for file, name in imports() if file == page) for page in pages}
    assert len(first) == 8
    assert {name.rpartition(".")[0] for name in first.values()} == {"w2v_app.shell"}


def test_late_imports_of_the_large_libraries_take_turns():
    def late(nodes, kind):
        inside = (each for node in nodes if isinstance(node, kind) for each in ast.walk(node))
        return {
            each
            for each in inside
            if isinstance(each, ast.ImportFrom) and re.match("scipy|sklearn|joblib", each.module)
        }

    for file, nodes in sources().items():
        locked = [n for n in nodes if isinstance(n, ast.With) and "IMPORTING" in ast.unparse(n)]
        assert late(nodes, ast.FunctionDef) == late(locked, ast.With), file


def test_the_core_prints_nothing():
    printers = {
        file
        for file, nodes in sources().items()
        for node in nodes
        if file.startswith("w2v_core/")
        and (
            getattr(node, "id", "") == "print" or getattr(node, "attr", "") in ("stdout", "stderr")
        )
    }
    # Each only when it is run as a program; the second answers its parent through a pipe.
    assert printers == {"w2v_core/sgns.py", "w2v_core/files/worker.py"}


def test_a_small_run_is_silent_and_loads_no_heavy_library(python, tmp_path):
    script = """
import sys
import w2v_core
import w2v_app.cli.program

corpus = w2v_core.read_corpus(["he king rules", "she queen rules"])
w2v_core.train(corpus, w2v_core.SkipGram(dim=2, min_count=1, subsample=0)).save("m.w2v")
w2v_core.load_vectors("m.w2v").neighbors("king")
heavy = {"streamlit", "plotly", "gensim", "pandas", "sklearn", "scipy.stats", "pooch", "chardet"}
heavy |= {"scipy.special", "pypdfium2", "selectolax", "pyarrow"}
print(corpus.words, sorted(heavy & set(sys.modules)))
"""
    out, err = python("-c", script, cwd=tmp_path).communicate()
    assert (out, err) == ("('rules', 'he', 'king', 'queen', 'she') []\n", "")
