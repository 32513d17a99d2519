"""Serves dist/ on this machine."""

import mimetypes
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tools.environment import DIST


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Keep the address the last thing on the screen."""


def main(port: int) -> None:
    """If the port is taken, a free one is used."""
    mimetypes.add_type("text/javascript", ".js")  # some Windows machines call it plain text
    handler = partial(Handler, directory=str(DIST))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except (OSError, OverflowError):
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"initlab: open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main(int(sys.argv[1]))
