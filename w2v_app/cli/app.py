"""`w2v app`."""

import os
import socket

import click

from w2v_app import preload
from w2v_app.cli import bars, output
from w2v_app.cli.command import Command
from w2v_app.cli.text_flags import built_in
from w2v_app.cli.vector_flags import VECTORS_HELP
from w2v_app.location import APP_FOLDER
from w2v_core.errors import InputError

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
@click.option("--vectors", metavar="VECTORS", help="Start with these vectors.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="N",
    help="By default, the first free one from 8501.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def app(corpus: tuple[str, ...], vectors: str | None, port: int | None, no_browser: bool) -> None:
    """Open the app in a browser, for this computer only."""
    flags = [*PRIVATE, "--server.fileWatcherType=none"]
    if port:
        _check_port(port)
        flags.append(f"--server.port={port}")
    if no_browser:
        flags.append("--server.headless=true")
    _hand_over(corpus, vectors)

    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="streamlit")


def _hand_over(corpus: tuple[str, ...], vectors: str | None) -> None:
    """Read them now, so that a mistake shows in the terminal. The app finds them already read."""
    if corpus:
        name = built_in(corpus)
        os.environ[preload.CORPUS_VARIABLE] = name or os.pathsep.join(map(os.path.abspath, corpus))
        if not name:
            with bars.progress("Reading"):
                notes = preload.corpus().notes
            output.note(*notes)
    if vectors:
        is_path = os.path.isfile(vectors)
        os.environ[preload.VECTORS_VARIABLE] = os.path.abspath(vectors) if is_path else vectors
        with bars.progress("Opening"):
            notes = preload.vectors().vectors.notes
        output.note(*notes)


def _check_port(port: int) -> None:
    try:
        socket.create_server(("localhost", port)).close()
    except OSError as error:
        raise InputError(
            f"Cannot use port {port}: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from error
