"""The source stays easy to find one's way in."""

import ast
from collections import Counter, defaultdict

from helpers import CHECKOUT

SOURCE = CHECKOUT / "generator" / "rulewright"
FILES = sorted(file.relative_to(SOURCE) for file in SOURCE.rglob("*.py"))
MOST_FILES = 13
# It has a file for each command.
LARGER = {"cli": 17}


def test_no_folder_is_a_heap():
    sizes = Counter(file.parent.as_posix() for file in FILES)
    assert sizes
    assert [name for name, size in sizes.items() if size > LARGER.get(name, MOST_FILES)] == []


def test_no_class_name_is_used_twice():
    homes = defaultdict(list)
    for file in FILES:
        for node in ast.walk(ast.parse((SOURCE / file).read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.as_posix())
    assert homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_every_folder_is_a_package():
    """Import-linter passes over one that isn't."""
    folders = {folder for file in FILES for folder in file.parents}
    assert {folder for folder in folders if folder / "__init__.py" not in FILES} == set()
