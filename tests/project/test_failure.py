"""A build that is stopped leaves a whole site, and the next one is right."""

import errno
import shutil

import pytest

from helpers import MKDOCS, project, run, write
from project.folders import contents, differences, start
from rulewright.project.build import output

pytestmark = pytest.mark.slow

# Stops the build when MkDocs has written some of the pages.
HOOK = """
    import errno, os, signal

    # A test run that was started in the background passes on an ignored SIGINT.
    if os.environ.get("STOP_BY") == "SIGINT":
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def on_post_page(output, page, config):
        how = os.environ.get("STOP_BY")
        if how and page.title == "Last":
            if how == "disk":
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            signal.raise_signal(getattr(signal, how))
"""


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """A built project whose pages have changed since, with its old site and its next."""
    files = {"mkdocs.yml": MKDOCS + "hooks: [hook.py]", "hook.py": HOOK, "site/.gitignore": "*"}
    files |= {"content/index.md": "Old `calc: mean(d6)`", "content/last.md": "# Last"}
    folder = project(tmp_path_factory.mktemp("old"), files)
    assert run("build --no-pdf", folder).exit_code == 0
    write(folder, {"content/index.md": "New `calc: mean(d6)`"})
    clean = project(
        tmp_path_factory.mktemp("new"), files | {"content/index.md": "New `calc: mean(d6)`"}
    )
    assert run("build --no-pdf", clean).exit_code == 0
    return folder, contents(folder / "site"), contents(clean / "site")


@pytest.fixture
def folder(sites, tmp_path):
    return shutil.copytree(sites[0], tmp_path / "game")


def assert_next_build_is_right(folder, sites):
    assert differences(contents(folder / "site"), sites[1]) == []
    assert run("build --no-pdf", folder).exit_code == 0
    assert differences(contents(folder / "site"), sites[2]) == []
    assert (folder / "site/.gitignore").exists()


@pytest.mark.parametrize(
    ("how", "said"), [("SIGINT", "Aborted"), ("SIGTERM", ""), ("disk", "No space left on device")]
)
def test_a_build_stopped_halfway(folder, sites, how, said):
    process = start("build --no-pdf", folder, STOP_BY=how)
    printed, _ = process.communicate()
    assert process.returncode != 0
    assert said in printed
    assert "Traceback" not in printed
    assert_next_build_is_right(folder, sites)


def test_a_full_disk_while_staging(folder, sites, monkeypatch):
    def cut_short(path, data):
        path.write_text("{")
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    with monkeypatch.context() as patched:
        patched.setattr("pathlib.Path.write_bytes", cut_short)
        result = run("build --no-pdf", folder)
    assert result.exit_code == 1
    assert "No space left on device" in result.stderr
    assert_next_build_is_right(folder, sites)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:30] + b"?" + data[31:], bytes.upper]
)
def test_a_damaged_cache_and_damaged_staging(folder, sites, damage):
    for name, data in contents(folder / "build").items():
        (folder / "build" / name).write_bytes(damage(data))
    assert_next_build_is_right(folder, sites)


def test_two_builds_at_once(folder, sites):
    processes = [start("build --no-pdf", folder) for _ in range(2)]
    assert [(process.communicate(), process.returncode)[1] for process in processes] == [0, 0]
    assert differences(contents(folder / "site"), sites[2]) == []


def test_a_site_is_replaced_where_folders_cannot_be_exchanged(tmp_path, monkeypatch):
    write(tmp_path, {"new/b.html": "b", "site/a.html": "a", "site/.git/HEAD": "kept"})
    monkeypatch.setattr("sys.platform", "win32")
    output.replace_site(tmp_path / "new", tmp_path / "site")
    assert contents(tmp_path) == {"site/b.html": b"b", "site/.git/HEAD": b"kept"}
