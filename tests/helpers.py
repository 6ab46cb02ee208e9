"""What many tests share: writing a small project and running the command in it."""

import contextlib
import math
import shlex
import textwrap
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from rulewright.cli import rulewright

CHECKOUT = Path(__file__).parent.parent
CASES = CHECKOUT / "tests" / "cases"
MKDOCS = "site_name: Test\ndocs_dir: build/pages\n"


def write(folder, files):
    """Writes {relative path: text or bytes}; text is dedented. Returns the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
    return folder


def project(folder, files):
    return write(folder, {"mkdocs.yml": MKDOCS, **files})


def run(arguments, folder=CHECKOUT, quiet_seconds=math.inf):
    """Runs `rulewright ARGUMENTS` in the folder. A traceback fails the test."""
    if isinstance(arguments, str):
        arguments = shlex.split(arguments)
    # Progress is reported when work is slow, which would tie the output to the machine's load.
    with contextlib.chdir(folder), patch("rulewright.cli.reporting._QUIET_SECONDS", quiet_seconds):
        return CliRunner().invoke(rulewright, list(map(str, arguments)), catch_exceptions=False)
