"""Runs that must take turns say so, and their lock files harm nothing."""

import subprocess

import pytest
from filelock import FileLock

from helpers import run
from project.folders import contents, start

LOCK = "content/campaigns/.first-descent.yaml.lock"
PLAY = "play content/campaigns/first-descent.yaml --note Rain"


@pytest.fixture
def folder(tmp_path):
    assert run("new .", tmp_path).exit_code == 0
    return tmp_path


@pytest.mark.parametrize(
    ("command", "lock", "rival"),
    [
        ("build --no-pdf", "build/lock", "another build of this project"),
        (PLAY, LOCK, "another change to first-descent.yaml"),
    ],
)
def test_a_run_says_that_it_waits_and_leaves_the_lock_file(folder, command, lock, rival):
    with FileLock(folder / lock):
        before = contents(folder)
        process = start(command, folder)
        assert process.stdout.readline() == f"Waiting for {rival} to finish.\n"
        assert contents(folder) == before
    process.communicate()
    assert process.returncode == 0
    assert (folder / lock).exists()


def test_a_lock_file_is_neither_published_nor_committed(folder):
    assert run(PLAY, folder).stderr == ""
    assert (folder / LOCK).exists()
    assert run("build --no-pdf", folder).exit_code == 0
    assert [name for name in contents(folder / "site") if name.endswith("lock")] == []
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    listed = subprocess.check_output(["git", "add", "--dry-run", "."], cwd=folder, text=True)
    assert ".lock" not in listed
    assert ".whl" in listed
