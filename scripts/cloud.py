"""A stand-in for Streamlit Community Cloud, in front of a local server.

Cloud answers /page?query with a page of its own, which holds the app in a sandboxed frame at
/~/+/page?query, and copies the page and query that the app reports into the address bar.
"""

import re
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

PREFIX = b"/~/+"
OUTER_PAGE = b"""HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<!doctype html>
<body style="margin: 0"><script>
  const frame = Object.assign(document.createElement("iframe"), {
    name: "streamlitApp",
    src: "/~/+" + location.pathname + location.search,
    sandbox: "allow-forms allow-modals allow-popups allow-same-origin allow-scripts"
      + " allow-downloads",
    style: "border: 0; display: block; height: 100vh; width: 100%",
  });
  addEventListener("message", ({ data: { type, queryParams, currentPageName } }) => {
    const show = (address) => history.replaceState(null, "", address);
    if (type === "SET_QUERY_PARAM") show(location.pathname + queryParams);
    if (type === "SET_CURRENT_PAGE_NAME") show("/" + currentPageName + location.search);
  });
  document.body.append(frame);
</script>"""


@contextmanager
def cloud(server: str) -> Iterator[str]:
    """Give the address of a stand-in for the server that `scripts.browser.server` started."""
    behind = ("127.0.0.1", urlsplit(server).port)

    class Proxy(StreamRequestHandler):
        def handle(self) -> None:
            head = b""
            while (line := self.rfile.readline()).strip():
                head += line
            if not re.match(rb"\w+ " + re.escape(PREFIX), head):
                self.wfile.write(OUTER_PAGE)
                return
            # One request to a connection, so that each has its prefix taken off.
            head = re.sub(rb"(?im)^connection: keep-alive\r$", b"Connection: close\r", head)
            with socket.create_connection(behind) as app:
                app.sendall(head.replace(PREFIX, b"", 1) + b"\r\n")
                threading.Thread(target=_pump, args=(self.rfile.read1, app), daemon=True).start()
                _pump(app.recv, self.connection)

    with ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


def _pump(read: Callable[[int], bytes], to: socket.socket) -> None:
    with suppress(OSError, ValueError):  # either end may hang up
        while chunk := read(1 << 16):
            to.sendall(chunk)
    with suppress(OSError):
        to.shutdown(socket.SHUT_RDWR)
