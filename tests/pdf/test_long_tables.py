"""On paper, a long table of short results stands in columns."""

import re

from helpers import project
from pdf.paper import printed


def test_rows_run_down_each_column_in_turn(tmp_path):
    rules = f"tables: {{words: {{chance: false, rows: {[f'w{n}' for n in range(1, 26)]}}}}}"
    page = "# Words\n\n```table\nname: words\n```\n"
    folder = project(tmp_path, {"content/rules.yaml": rules, "content/index.md": page})
    text = "\n".join(printed(folder, "book").texts)
    across = [str(n) for first in range(1, 10) for n in range(first, 26, 9)]
    assert re.findall(r"(\d+) w\1\b", text) == across
