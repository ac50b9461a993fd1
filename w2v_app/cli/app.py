"""`w2v app`: checks what it is given, and then starts Streamlit."""

import os
import runpy
import socket
import sys

import click

from w2v_app import APP_FOLDER, preload
from w2v_app.cli import output
from w2v_app.cli.flags import Command
from w2v_app.cli.inputs import VECTORS_HELP, built_in
from w2v_core import InputError

# As flags, these outrank any Streamlit configuration file or variable that the user has.
PRIVATE = (
    "--server.address=localhost",
    "--server.allowedHosts=localhost",
    "--server.allowedHosts=127.0.0.1",
    "--browser.gatherUsageStats=false",
    "--server.showEmailPrompt=false",
)


@click.command(cls=Command, epilog=VECTORS_HELP)
@click.option(
    "--corpus",
    metavar="CORPUS",
    multiple=True,
    help="Start with this file, folder or built-in corpus. Repeat it for several files.",
)
@click.option("--column", metavar="NAME", help="The column of CORPUS that holds the text.")
@click.option("--encoding", metavar="NAME", help="The encoding of CORPUS; by default, detected.")
@click.option("--vectors", metavar="VECTORS", help="Start with these vectors.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="N",
    help="By default, the first free one from 8501.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def app(
    corpus: tuple[str, ...],
    column: str | None,
    encoding: str | None,
    vectors: str | None,
    port: int | None,
    no_browser: bool,
) -> None:
    """Open the app in a browser, for this computer only."""
    flags = [*PRIVATE, "--server.fileWatcherType=none"]
    if port:
        _check_port(port)
        flags.append(f"--server.port={port}")
    if no_browser:
        flags.append("--server.headless=true")
    _hand_over_corpus(corpus, column, encoding)
    if vectors:
        _hand_over_vectors(vectors)

    # `python -m streamlit run`, but in this process, which holds what has just been read.
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _hand_over_corpus(corpus: tuple[str, ...], column: str | None, encoding: str | None) -> None:
    """Read it now, so that a mistake shows in the terminal. The app finds it already read."""
    name = built_in(corpus)
    if corpus and not name:
        os.environ[preload.CORPUS_VARIABLE] = preload.joined(map(os.path.abspath, corpus))
        os.environ[preload.COLUMN_VARIABLE] = column or ""
        os.environ[preload.ENCODING_VARIABLE] = encoding or ""
        with output.progress("Reading"):
            notes = preload.corpus().notes
        output.note(*notes)
    elif column or encoding:
        raise InputError("--column and --encoding are for files. Name one with --corpus.")
    elif name:
        os.environ[preload.CORPUS_VARIABLE] = name


def _hand_over_vectors(vectors: str) -> None:
    is_file = os.path.isfile(vectors)
    os.environ[preload.VECTORS_VARIABLE] = os.path.abspath(vectors) if is_file else vectors
    with output.progress("Opening"):
        notes = preload.vectors().vectors.notes
    output.note(*notes)


def _check_port(port: int) -> None:
    try:
        socket.create_server(("localhost", port)).close()
    except OSError as error:
        raise InputError(
            f"Cannot use port {port}: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from error
