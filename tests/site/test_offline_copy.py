"""What a first visit keeps."""

import json
import re

import pytest

from helpers import project, run
from rulewright.site.offline import too_large_to_keep


def test_the_smallest_explorers_are_kept_whole_until_the_limit():
    megabytes = {"a.explore-1-0.js": 9, "a.explore-1-1.js": 4, "a.explore-2-0.js": 8, "b-0.js": 12}
    sizes = {name: size * 10**6 for name, size in megabytes.items()}
    assert too_large_to_keep(sizes) == {"a.explore-1-0.js", "a.explore-1-1.js"}


@pytest.mark.slow
def test_past_the_limit_the_worker_lists_all_but_the_explorers_files(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.support.limits.OFFLINE_EXPLORER_BYTES", 0)
    files = {
        "content/rules.yaml": """
            title: Fen
            rules: {wade: {inputs: {n: 0..9}, steps: [result = d4 + n]}}
        """,
        "content/index.md": "# Fen\n\n```explore\nrule: wade\n```\n",
    }
    assert run("build --no-pdf", project(tmp_path, files)).exit_code == 0
    worker = (tmp_path / "site" / "offline-worker.js").read_text(encoding="utf-8")
    kept = json.loads(re.search("const FILES = (.*);", worker)[1])
    assert list((tmp_path / "site").glob("*.explore-*.js"))
    assert [name for name in kept if name.startswith("index")] == ["index.html"]
