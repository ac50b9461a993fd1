"""The button that saves a report, and what the command line calls the things on screen."""

from collections.abc import Callable

from w2v_app.cli.reproduce import command
from w2v_app.report.document import Report
from w2v_app.report.recipes import Recipe, VectorFile
from w2v_app.session.visitor import workspace
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.widgets import linked, show, texts
from w2v_app.widgets.vectors import InUse


def button(name: str, make: Callable[[], Report]) -> None:
    """`make` runs at the click, and cannot use Streamlit."""
    show.download(
        "Download report",
        f"{show.file_stem(name)}.html",
        lambda: make().html(),
        type="secondary",
        mime="text/html",
        help="One HTML file that opens offline: charts, tables, settings, and the command that "
        "reproduces them.",
    )


def vectors_name() -> str:
    """The link's name for the vectors in use."""
    return linked.chosen()["vectors"]


def vector_file(used: InUse, link_name: str, path: str) -> VectorFile:
    """Vectors that were trained here are saved at `path`; others go by their own name."""
    if used.trained_here and used.model:
        return VectorFile.trained(texts.text_in_use(), used.model.settings, path)
    first = len(used.vectors) if used.vectors.partial else None
    if link_name not in available_vectors():
        own = workspace().files.by_name.get(link_name)
        name = own.brought_as if own else used.name
        return VectorFile(name, Recipe(remarks=[f"Run this beside {name}."]), first)
    download = [] if link_name == REFERENCE else [command("download", [link_name], {})]
    return VectorFile(link_name, Recipe(download), first)
