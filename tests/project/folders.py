"""Comparing built folders, and running the command as a process of its own."""

import os
import subprocess
import sys


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def differences(first, second):
    return sorted(
        name for name in first.keys() | second.keys() if first.get(name) != second.get(name)
    )


def start(arguments, folder, **environment):
    return subprocess.Popen(
        [sys.executable, "-m", "rulewright", *arguments.split()],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
