"""A static host on this machine, which keeps the site under a sub-path as GitHub Pages does."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/games/lantern/"


class Host:
    def __init__(self, folder):
        self.signal = True
        self.missed = []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *arguments):
                super().__init__(*arguments, directory=folder)

            def do_GET(self):
                # A service worker's requests ignore Playwright's offline switch.
                if not host.signal:
                    return self.connection.close()
                # Two builds within one second have the same dates.
                del self.headers["If-Modified-Since"]
                asked = self.path
                self.path = self.path.removeprefix(SUB_PATH[:-1])
                if self.path == asked:
                    return super().send_error(404)
                file = Path(self.translate_path(self.path))
                if file.is_dir() and not urlsplit(self.path).path.endswith("/"):
                    self.send_response(301)
                    self.send_header("Location", f"{asked}/")
                    self.send_header("Content-Length", "0")
                    return self.end_headers()
                return super().do_GET()

            def send_error(self, code, message=None):
                self.send_response(code)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write((folder / "404.html").read_bytes())

            def log_request(self, code="-", size="-"):
                if code == 404:
                    host.missed.append(self.path)

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *request: None
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
