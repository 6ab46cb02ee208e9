"""The two checkouts that a comparison runs: this one, and an older one."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

HERE = Path(__file__).resolve().parent
KEPT = HERE.parent / "build" / "compared"


class Checkout(NamedTuple):
    folder: Path
    python: Path

    @property
    def environment(self):
        """Bytecode is kept, as an install's is. PYTHONPATH could give the old side the new code."""
        unset = ["PYTHONDONTWRITEBYTECODE"] + ([] if self is NEW else ["PYTHONPATH"])
        return {name: value for name, value in os.environ.items() if name not in unset}


NEW = Checkout(HERE.parent, Path(sys.executable))


def git(*arguments, folder=NEW.folder):
    return subprocess.check_output(["git", "--no-optional-locks", *arguments], cwd=folder)


def add_arguments(parser, parts):
    parser.add_argument("base", help="a git revision, or the folder of a checkout with a .venv")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument(
        "--keep", type=Path, default=KEPT, help="where the old side is kept between runs"
    )


def parse(parser, parts):
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in parts]:
        parser.error(f"there is no part {unknown[0]}; there are {', '.join(parts)}")
    arguments.parts = arguments.parts or list(parts)
    arguments.keep = arguments.keep.resolve()
    return arguments


def older(base, kept):
    """A revision is cloned and installed the first time that it is asked for."""
    folder = Path(base).resolve()
    if not (folder / "pyproject.toml").is_file():
        commit = git("rev-parse", "--verify", f"{base}^{{commit}}").decode().strip()
        folder = kept / "checkouts" / commit[:12]
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                git("clone", "--quiet", "--no-checkout", NEW.folder, folder)
            git("checkout", "--quiet", "--detach", commit, folder=folder)
            install = ["make", "--silent", f"PYTHON={NEW.python}", "VENV=.venv", ".venv/.ready"]
            subprocess.run(install, cwd=folder, check=True)
    if not (python := folder / ".venv/bin/python").exists():
        sys.exit(f"{folder} has no .venv. Run `make .venv/.ready` in it.")
    return Checkout(folder, python)
