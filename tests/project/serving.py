"""`rulewright serve` as a process of its own."""

import contextlib
import re
from http.client import HTTPConnection

from helpers import write
from project.folders import start


class Served:
    def __init__(self, folder, port):
        self.folder, self.port, self.url = folder, port, f"http://127.0.0.1:{port}/"

    def response(self, address, **headers):
        with contextlib.closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET", address, headers=headers)
            response = connection.getresponse()
            return response.status, response.read(), response.getheader("Location")

    def get(self, address, **headers):
        status, body, _ = self.response(address, **headers)
        return status, body.decode(errors="replace")

    def after_saving(self, files, address="/"):
        write(self.folder, files)
        return self.get(address)[1]

    def replace(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        write(self.folder, {name: text.replace(old, new)})


@contextlib.contextmanager
def serving(folder, options="--port 0"):
    process = start(f"serve {options}", folder)
    try:
        yield Served(folder, re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
    finally:
        process.terminate()
        printed, _ = process.communicate()
    assert "Traceback" not in printed, printed
