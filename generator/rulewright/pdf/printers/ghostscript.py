"""Running Ghostscript, and how to install it if it is missing."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rulewright.support.problems import fail

_PROGRAM = "gswin64c" if sys.platform == "win32" else "gs"
_HOW_TO_INSTALL = {
    "darwin": "Install it with Homebrew: brew install ghostscript",
    "win32": "Install it from ghostscript.com/releases, and add its bin folder to PATH.",
}
_ELSEWHERE = 'Install the package "ghostscript", as with: sudo apt-get install ghostscript'


def require_ghostscript(purpose: str) -> None:
    if not shutil.which(_PROGRAM):
        message = f"{purpose} needs Ghostscript, which can't be found on this computer"
        fail(None, message, _HOW_TO_INSTALL.get(sys.platform, _ELSEWHERE))


def ghostscript(pdf: bytes, *options: str) -> bytes:
    """The one file that it makes of a PDF."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.pdf").write_bytes(pdf)
        command = [_PROGRAM, "-q", "-dSAFER", "-dPDFSTOPONERROR", *options, "-o", "out", "in.pdf"]
        run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        if run.returncode:
            said = (run.stdout + run.stderr).decode(errors="replace").strip()
            fail(None, "Ghostscript could not convert the book", f"It says: {said[:500]}")
        return Path(folder, "out").read_bytes()
