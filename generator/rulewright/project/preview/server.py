"""The preview's web server. Each page that it sends has a script that follows the saves."""

import contextlib
import json
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import parse_qs, quote, unquote, urlsplit

from rulewright.project.preview.rebuilding import Preview, is_page
from rulewright.project.preview.showing import Showing, spellings
from rulewright.renderers.templates import Templates
from rulewright.site.offline import WORKER
from rulewright.support.digests import digest
from rulewright.support.media_types import media_type
from rulewright.support.problems import Problem, RulewrightError, fail

HOST = "127.0.0.1"

_NEWS = "/__rulewright__/next"
_WARNINGS = "/__rulewright__/warnings"
_LONGEST_WAIT = 25
# An offline worker left on this port shows its own copy of a page that takes 2.5 seconds.
_SECONDS_TO_ANSWER = 1.5
_HTML = "text/html; charset=utf-8"


class PreviewServer(ThreadingHTTPServer):
    # Each of many tabs may reload at once.
    request_queue_size = 64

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
    # The preview's, as of what is being sent.
    _version = ""

    def do_GET(self) -> None:
        address, preview = urlsplit(self.path), self.server.preview
        name = unquote(address.path).lstrip("/")
        # Another site can point a name of its own at this machine, and would then read secrets.
        if self.headers.get("Host", HOST).partition(":")[0] not in (HOST, "localhost"):
            self._send(HTTPStatus.FORBIDDEN)
        elif address.path == _NEWS:
            preview.wait_for_news(parse_qs(address.query).get("after", [""])[0], _LONGEST_WAIT)
            count = 0 if preview.problems.errors else len(preview.problems.warnings)
            self._send_json({"version": preview.version, "warnings": count})
        elif address.path == _WARNINGS:
            self._send_json([str(each) for each in preview.problems.warnings])
        elif PurePosixPath(name).name == WORKER:
            worker = self.server.templates.render(f"preview/{WORKER}")
            self._send(HTTPStatus.OK, worker.encode(), "text/javascript")
        else:
            self._send_when_made(name)

    do_HEAD = do_GET

    def _send_when_made(self, name: str) -> None:
        is_opened = "text/html" in self.headers.get("Accept", "") and is_page(name)
        seconds = _SECONDS_TO_ANSWER if is_opened else None
        with self.server.preview.asking(name, seconds) as (showing, version):
            if not showing:
                self._send_notice([])
                return
            self._version = version
            try:
                if is_page(name) or name.endswith((".pdf", ".epub")):
                    showing.problems.raise_errors()
                self._send_file(showing, name)
            except RulewrightError as error:
                self._send_notice(list(error.problems))
            except OSError as error:
                self._send_notice([Problem(None, f"can't read {error.filename}: {error.strerror}")])

    def _send_file(self, showing: Showing, name: str) -> None:
        found = showing.find(name)
        moved = filter(None, map(self.server.preview.moved.new_address, spellings(name)))
        if found == f"{name}/index.html":
            self._send(HTTPStatus.FOUND, location=f"{name}/")
        elif found and found.endswith(".html"):
            self._send_page(HTTPStatus.OK, showing.files[found](), showing)
        elif found:
            self._send(HTTPStatus.OK, showing.files[found](), media_type(PurePosixPath(found)))
        elif new := next(moved, None):
            self._send(HTTPStatus.FOUND, location=new)
        else:
            self._send_page(HTTPStatus.NOT_FOUND, showing.files.get("404.html", bytes)(), showing)

    def _send_notice(self, errors: list[Problem]) -> None:
        """With no errors, it says that the page is on its way."""
        page = self.server.templates.render("preview/problems.html", problems=errors)
        self._send_page(HTTPStatus.OK, page.encode(errors="replace"))

    def _send_page(self, status: HTTPStatus, page: bytes, showing: Showing | None = None) -> None:
        content = digest(page)
        look = (showing.look, showing.can_swap or content) if showing else content
        state = {
            "version": self._version,
            "look": digest(self.server.preview.id, look),
            "content": content,
            "isMissing": status == HTTPStatus.NOT_FOUND,
        }
        script = self.server.templates.render(
            "preview/reload.html", state=state, news=_NEWS, warnings=_WARNINGS
        ).encode()
        before, end, after = page.rpartition(b"</body>")
        self._send(status, before + script + end + after if end else page + script, _HTML)

    def _send_json(self, value: object) -> None:
        self._send(HTTPStatus.OK, json.dumps(value).encode(), "application/json")

    def _send(
        self, status: HTTPStatus, body: bytes = b"", kind: str = "text/plain", location: str = ""
    ) -> None:
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            if location:
                self.send_header("Location", f"/{quote(location)}")
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for problems, not requests."""
