"""The workflow of a new project, and the Rulewright that it installs.

tests/installed.sh installs that in a clean environment, and builds with it.
"""

import base64
import csv
import hashlib
import json
import os
import shlex
import subprocess
import sys
import zipfile
from importlib import metadata

import pytest
import yaml

from helpers import run, write

COMMIT = "0123456789abcdef0123456789abcdef01234567"
WORKFLOW = ".github/workflows/pages.yml"


def steps(folder):
    return yaml.safe_load((folder / WORKFLOW).read_text())["jobs"]["publish"]["steps"]


def command(folder, start):
    [step] = [step for step in steps(folder) if step.get("run", "").startswith(start)]
    return step, shlex.split(step["run"])


def requirement(folder):
    return command(folder, "pip install")[1][2]


def installed_from(monkeypatch, url):
    note = json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}})
    real = metadata.PathDistribution.read_text
    monkeypatch.setattr(
        metadata.PathDistribution,
        "read_text",
        lambda self, name: note if name == "direct_url.json" else real(self, name),
    )


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    assert run(["new", folder, "--wheel"]).exit_code == 0
    return folder


def test_a_copy_from_a_public_repository_is_installed_from_there(tmp_path, monkeypatch):
    installed_from(monkeypatch, "https://example.org/ann/rulewright.git")
    run("new a", tmp_path)
    assert requirement(tmp_path / "a") == f"git+https://example.org/ann/rulewright.git@{COMMIT}"
    assert not list(tmp_path.rglob("*.whl"))
    run("new b --wheel", tmp_path)
    assert (tmp_path / "b" / requirement(tmp_path / "b")).is_file()


@pytest.mark.parametrize(
    "url",
    [
        "https://ann:MARKER@example.org/rulewright",
        "https://${MARKER}@example.org/rulewright",
        "https://example.org/rulewright?token=MARKER",
        "ssh://git@example.org/MARKER",
        "file:///home/MARKER/rulewright",
        "https://localhost/MARKER",
        "https://192.168.0.2/MARKER",
        "https://nas.local/MARKER",
    ],
)
def test_a_place_that_a_runner_cannot_reach_is_never_named(tmp_path, monkeypatch, url):
    installed_from(monkeypatch, url)
    run("new .", tmp_path)
    assert "MARKER" not in (tmp_path / WORKFLOW).read_text()
    assert zipfile.is_zipfile(tmp_path / requirement(tmp_path))


def test_the_wheel_lists_its_files_and_holds_no_game(made):
    with zipfile.ZipFile(made / requirement(made)) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    [record] = [name for name in files if name.endswith(".dist-info/RECORD")]
    rows = list(csv.reader(files[record].decode().splitlines()))
    assert sorted(name for name, _, _ in rows) == sorted(files)
    for name, digest, size in rows[:-1]:
        written = base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
        assert (written, int(size)) == (hashlib.sha256(files[name]).digest(), len(files[name]))
    assert [name for name in files if "_games/" in name] == ["rulewright_games/__init__.py"]
    assert [name for name in files if name.endswith(".pyc")] == []


@pytest.mark.slow
def test_pip_installs_the_wheel_offline_and_it_makes_the_same_wheel(made, tmp_path):
    target = tmp_path / "installed"
    pip = ["pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", *pip, requirement(made)], cwd=made, check=True)
    [installed] = metadata.distributions(path=[str(target)])
    assert installed.requires == metadata.requires("rulewright")
    environment = os.environ | {"PYTHONPATH": str(target)}
    new = [target / "bin/rulewright", "new", tmp_path / "next"]
    subprocess.run(new, env=environment, check=True)
    again = tmp_path / "next" / requirement(tmp_path / "next")
    assert again.read_bytes() == (made / requirement(made)).read_bytes()


def test_the_actions_are_current_and_both_costs_are_stated(made):
    assert [step["uses"].removeprefix("actions/") for step in steps(made) if "uses" in step] == [
        *("checkout@v6", "setup-python@v6", "configure-pages@v6"),
        *("upload-pages-artifact@v5", "deploy-pages@v5"),
    ]
    text = (made / WORKFLOW).read_text()
    assert "public repository shows your secrets" in text
    assert "private repository needs a paid" in text


@pytest.mark.slow
@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_build_is_given_the_sites_address(tmp_path, builder):
    run("new .", tmp_path)
    step, words = command(tmp_path, "rulewright build")
    assert step["env"] == {"SITE_URL": "${{ steps.pages.outputs.base_url }}"}
    for address in ("https://example.org/old", "https://example.org/lantern"):
        arguments = [word.replace("$SITE_URL", address) for word in words[1:]]
        assert run([*arguments, "--no-pdf", "--builder", builder], tmp_path).exit_code == 0
    assert f"<loc>{address}/odds.html</loc>" in (tmp_path / "site/sitemap.xml").read_text()
    assert '"/lantern/assets/' in (tmp_path / "site/404.html").read_text(encoding="utf-8")


def test_half_an_address_is_refused(made):
    assert "whole address" in run("build --site-url example.org", made).stderr


def test_a_workflow_that_is_kept_gets_no_wheel(tmp_path):
    assert f"Kept your {WORKFLOW}" in run("new .", write(tmp_path, {WORKFLOW: "mine"})).output
    assert not list(tmp_path.rglob("*.whl"))
