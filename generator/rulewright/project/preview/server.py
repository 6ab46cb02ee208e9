"""The preview's web server. Each page that it sends asks to be told of the next build."""

import contextlib
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from rulewright.project.preview.rebuilding import Preview, Showing
from rulewright.renderers.templates import Templates
from rulewright.support.media_types import media_type
from rulewright.support.problems import Problem, RulewrightError, fail

HOST = "127.0.0.1"

_NEXT_BUILD = "/__rulewright__/next"
_LONGEST_WAIT = 25
_HTML = "text/html; charset=utf-8"


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
        # The built-in ones alone, since the project's may be what is broken.
        self.templates = Templates()
        # This frees the port of a preview that has ended, but on Windows it shares a live one's.
        self.allow_reuse_address = sys.platform not in ("win32", "cygwin")
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            fail(
                None,
                f"can't listen on port {port}: {error.strerror}",
                "Choose another with --port.",
            )


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        name = unquote(address.path).lstrip("/")
        preview = self.server.preview
        # Another site can point a name of its own at this machine, and would then read secrets.
        if self.headers.get("Host", HOST).partition(":")[0] not in (HOST, "localhost"):
            self._send(HTTPStatus.FORBIDDEN, b"", "text/plain")
            return
        seen = (
            parse_qs(address.query).get("after", ["0"])[0] if address.path == _NEXT_BUILD else "0"
        )
        with preview.changed:
            preview.changed.wait_for(lambda: str(preview.showing.number) != seen, _LONGEST_WAIT)
        showing = preview.showing
        if address.path == _NEXT_BUILD:
            self._send(HTTPStatus.OK, str(showing.number).encode(), "text/plain")
        elif showing.problems.errors and Path(name).suffix in ("", ".html", ".pdf", ".epub"):
            self._send_problems(showing, showing.problems.errors)
        else:
            try:
                self._send_file(showing, name)
            except RulewrightError as error:
                self._send_problems(showing, list(error.problems))

    do_HEAD = do_GET

    def _send_file(self, showing: Showing, name: str) -> None:
        file = _file_in(showing.site, name)
        if file and file.suffix == ".html":
            self._send_page(HTTPStatus.OK, showing, file.read_bytes())
        elif file:
            self._send(HTTPStatus.OK, file.read_bytes(), media_type(file))
        elif pdf := self.server.preview.pdf(name):
            self._send(HTTPStatus.OK, pdf, media_type(Path(name)))
        else:
            missing = _file_in(showing.site, "404.html")
            self._send_page(HTTPStatus.NOT_FOUND, showing, missing.read_bytes() if missing else b"")

    def _send_problems(self, showing: Showing, problems: list[Problem]) -> None:
        page = self.server.templates.render("preview/problems.html", problems=problems)
        self._send_page(HTTPStatus.OK, showing, page.encode(errors="replace"))

    def _send_page(self, status: HTTPStatus, showing: Showing, page: bytes) -> None:
        script = self.server.templates.render(
            "preview/reload.html", address=_NEXT_BUILD, number=showing.number
        )
        before, end, after = page.rpartition(b"</body>")
        self._send(
            status, before + script.encode() + end + after if end else page + script.encode(), _HTML
        )

    def _send(self, status: HTTPStatus, body: bytes, kind: str) -> None:
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for problems, not requests."""


def _file_in(site: Path | None, name: str) -> Path | None:
    if not site or "\0" in name:
        return None
    path = (site / name).resolve()
    with contextlib.suppress(OSError):
        for file in (path, path / "index.html", Path(f"{path}.html")):
            if file.is_relative_to(site.resolve()) and file.is_file():
                return file
    return None
