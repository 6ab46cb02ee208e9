"""What Zensical has to say reaches the author."""

import pytest

from helpers import MKDOCS, project, run
from rulewright.project.build.staging import stage

pytestmark = pytest.mark.slow

BUILD = "build --no-pdf --builder zensical"


def test_its_warnings_are_reported_at_every_build(tmp_path):
    folder = project(tmp_path, {"content/index.md": "# A", "mkdocs.yml": MKDOCS + "colour: red"})
    for _ in range(2):
        result = run(BUILD, folder)
        assert result.exit_code == 0
        message = "mkdocs.yml:3:1: warning: Zensical: Unrecognised configuration name: 'colour'"
        assert message in result.stderr
        assert result.stderr.count("Zensical:") == 1


def test_a_warning_about_a_page_names_it_even_if_the_build_stops(tmp_path, monkeypatch):
    # Zensical is shown a dead link, which Rulewright's own checks would have caught.
    def with_dead_link(files, folder):
        stage(files | {"more.md": b"# More\n\nSee [it](gone.md).\n"}, folder)

    monkeypatch.setattr("rulewright.project.build.publishing.stage", with_dead_link)
    for settings, status in (("", 0), ("strict: true", 1)):
        files = {"content/index.md": "# A", "mkdocs.yml": MKDOCS + settings}
        result = run(BUILD, project(tmp_path, files))
        assert result.exit_code == status
        assert [line for line in result.stderr.splitlines() if "warning" in line] == [
            "rulewright: warning: Zensical: page does not exist, in more.md: See [it](gone.md)."
        ]


def test_a_clean_build_has_none(tmp_path):
    run("new .", tmp_path)
    result = run(BUILD, tmp_path)
    assert (result.exit_code, "Zensical" in result.stderr) == (0, False)
