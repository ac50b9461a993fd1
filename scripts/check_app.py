"""Check that `streamlit run app.py` serves the app, and that every page draws.

It needs nothing but requirements.txt, so it notices a dependency that is missing from that list.
"""

import http.client
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def status(port: int, path: str) -> int:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


@contextmanager
def serving(command: Sequence[str], port: int, **options: Any) -> Iterator[subprocess.Popen]:
    """Run a command that starts Streamlit on `port`, and wait until it answers."""
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)
    try:
        deadline = time.monotonic() + 120
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The Streamlit server did not start.")
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        process.kill()
        process.wait()


def _answers(port: int) -> bool:
    with suppress(OSError):
        return status(port, "/_stcore/health") == 200
    return False


def main() -> None:
    from streamlit.testing.v1 import AppTest

    port = free_port()
    command = ["streamlit", "run", "app.py", f"--server.port={port}", "--server.address=127.0.0.1"]
    command += ["--server.headless=true", "--server.scriptHealthCheckEnabled=true"]
    with serving(command, port, cwd=ROOT):
        if status(port, "/") != 200 or status(port, "/_stcore/script-health-check") != 200:
            sys.exit("The server started, but app.py failed.")
    print("app.py is served")

    sys.path.insert(0, str(ROOT))
    for page in sorted(ROOT.glob("pages/*.py")):
        app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
        app.switch_page(f"pages/{page.name}").run()
        if failures := [*app.exception, *app.error]:
            sys.exit(f"{page.name} failed: {failures[0].value}")
        print(f"pages/{page.name} draws")


if __name__ == "__main__":
    main()
