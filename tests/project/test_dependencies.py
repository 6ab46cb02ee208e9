"""What the code imports is what pyproject.toml asks for."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from helpers import CHECKOUT

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = {canonicalize_name(one.name): one for one in map(Requirement, PROJECT["dependencies"])}
# These are loaded by name, as a theme and as extensions.
NAMED = {"material", "pymdownx"}


def imported():
    for file in (CHECKOUT / "generator").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_libraries_that_are_used_are_just_those_that_are_declared():
    modules = {name for name in imported() if not name.startswith("rulewright")}
    owners = packages_distributions()
    used = [
        {canonicalize_name(owner) for owner in owners[name]}
        for name in (modules | NAMED) - sys.stdlib_module_names
    ]
    assert [names for names in used if names.isdisjoint(DECLARED)] == []
    assert DECLARED.keys() - set().union(*used) == set()


def test_every_library_has_an_upper_bound():
    assert [name for name, one in DECLARED.items() if one.specifier.contains("9999")] == []
