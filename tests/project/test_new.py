"""`rulewright new`."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from helpers import run, write
from project.folders import contents
from rulewright.project.starter.files import built_in_games


@pytest.mark.slow
@pytest.mark.parametrize("game", [None, *built_in_games()])
def test_a_new_project_links_only_to_what_it_has(tmp_path, game):
    assert run(["new", "my: game", *(["--from", game] if game else [])], tmp_path).exit_code == 0
    folder = tmp_path / "my: game"
    for file in folder.glob("content/**/*.yaml"):
        schema = re.match(
            r"# yaml-language-server: \$schema=(\S+)", file.read_text(encoding="utf-8")
        )
        assert (file.parent / schema[1]).is_file()
    assert "/site-gm/" in (folder / ".gitignore").read_text()
    assert (folder / ".github/workflows/pages.yml").is_file()
    # The sample campaign is the first thing that a game master deletes.
    shutil.rmtree(folder / "content/campaigns")
    result = run("check --strict", folder)
    assert result.exit_code == 0, result.output


def test_a_link_to_a_deleted_campaign_names_the_cause(tmp_path):
    run("new game", tmp_path)
    write(tmp_path / "game", {"content/a.md": "[Us](campaigns/first-descent/index.md)"})
    assert run("check --strict", tmp_path / "game").exit_code == 0
    shutil.rmtree(tmp_path / "game/content/campaigns")
    assert 'no campaign called "first-descent"' in run("check", tmp_path / "game").output


def test_it_never_overwrites(tmp_path):
    write(tmp_path, {"a/.gitignore": "mine", "b/content/index.md": "mine"})
    assert "Kept your .gitignore" in run("new a", tmp_path).output
    assert (tmp_path / "a/.gitignore").read_text() == "mine"
    assert run("new b", tmp_path).exit_code == 1
    assert contents(tmp_path / "b") == {"content/index.md": b"mine"}


def test_the_shell_completes_games(tmp_path):
    words = {
        "_RULEWRIGHT_COMPLETE": "bash_complete",
        "COMP_WORDS": "rulewright new a --from sp",
        "COMP_CWORD": "4",
    }
    command = [sys.executable, "-m", "rulewright"]
    assert (
        b"spindrift" in subprocess.run(command, env=os.environ | words, capture_output=True).stdout
    )
