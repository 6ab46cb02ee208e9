"""What Windows does otherwise, acted out on any system."""

import errno
import mimetypes
import os
import socket
import threading
from pathlib import Path, PurePath
from urllib.request import ProxyHandler, build_opener

import pytest

from helpers import project, run, write
from project.folders import contents
from rulewright.project.build.staging import stage
from rulewright.project.preview.rebuilding import Preview
from rulewright.project.preview.server import PreviewServer
from rulewright.support import media_types

PAGE = {"content/index.md": "# Old", "content/maps/coast.pdf": "%PDF"}


def hold_open(monkeypatch, file):
    """Neither an open file nor a folder above it can be renamed or replaced."""

    def refusing(real):
        def rename(source, target):
            if any(file.is_relative_to(Path(path).resolve()) for path in (source, target)):
                raise PermissionError(errno.EACCES, "Access is denied", str(source))
            real(source, target)

        return rename

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(
        "rulewright.project.build.output.sys", type("Windows", (), {"platform": "win32"})
    )


def test_an_open_pdf_is_named_and_the_old_site_is_kept(tmp_path, monkeypatch):
    folder = project(tmp_path, PAGE)
    run("build --no-pdf", folder)
    old = contents(folder / "site")
    write(folder, {"content/index.md": "# New"})
    with monkeypatch.context() as patched:
        hold_open(patched, folder / "site/maps/coast.pdf")
        result = run("build --no-pdf", folder)
    assert result.exit_code == 1
    assert f"can't replace {folder / 'site/maps/coast.pdf'}\n" in result.stderr
    assert "close it" in result.stderr
    assert contents(folder / "site") == old
    assert run("build --no-pdf", folder).exit_code == 0
    assert b"New" in (folder / "site/index.html").read_bytes()


def test_printing_over_an_open_pdf_says_to_close_it(tmp_path, monkeypatch):
    folder = project(tmp_path, {**PAGE, "index.pdf": "old"})
    hold_open(monkeypatch, folder / "index.pdf")
    result = run("print aid content/index.md", folder)
    assert "can't write index.pdf: Access is denied\n  If it is open" in result.stderr
    assert (folder / "index.pdf").read_text() == "old"


@pytest.mark.parametrize(("platform", "reused"), [("win32", False), ("linux", True)])
def test_a_preview_does_not_offer_to_share_its_port(tmp_path, monkeypatch, platform, reused):
    preview = Preview(project(tmp_path, PAGE), tmp_path, gm=False, lenient=False)
    monkeypatch.setattr("sys.platform", platform)
    with PreviewServer(preview, 0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reused


def test_the_registry_does_not_decide_what_a_file_is(tmp_path, monkeypatch):
    mimetypes.init()
    for ending in (".css", ".js", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    assert mimetypes.guess_type("a.css")[0] == "text/plain"
    media_types._types.cache_clear()
    scratch = write(tmp_path / "scratch", {"empty": ""})
    preview = Preview(project(tmp_path / "game", PAGE), scratch, gm=False, lenient=False)
    next(preview.outcomes())
    kinds = {"rulewright.css": "text/css", "rulewright.js": "javascript", "icon.svg": "svg+xml"}
    with PreviewServer(preview, 0) as server:
        for name, kind in kinds.items():
            threading.Thread(target=server.handle_request).start()
            address = f"http://127.0.0.1:{server.server_port}/assets/rulewright/{name}"
            with build_opener(ProxyHandler({})).open(address) as response:
                assert response.headers["Content-Type"].endswith(kind)


def test_a_rename_in_case_alone_leaves_only_the_new_name(tmp_path, monkeypatch):
    stage({"Gear.md": b"a", "Rules/oil.md": b"b"}, tmp_path)
    with monkeypatch.context() as patched:
        patched.setattr(PurePath, "__eq__", lambda a, b: str(a).lower() == str(b).lower())
        patched.setattr(PurePath, "__hash__", lambda path: hash(str(path).lower()))
        stage({"gear.md": b"a", "rules/oil.md": b"b"}, tmp_path)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["gear.md", "oil.md", "rules"]
