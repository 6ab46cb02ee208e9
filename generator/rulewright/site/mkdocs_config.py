"""Reading `mkdocs.yml` without running any of it, and writing the settings that builders get."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

import yaml
from mkdocs.utils.yaml import get_yaml_loader
from pathspec import GitIgnoreSpec

from rulewright.site.config_values import Config, merged
from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import parse_yaml
from rulewright.support.files import read_source
from rulewright.support.locations import Location
from rulewright.support.memory.steps import depends_on
from rulewright.support.problems import Problems, fail

# Written by each build, so it may not be there yet.
DEFAULTS_FILE = "build/defaults.yml"
EXCLUDING = ("exclude_docs", "draft_docs")

_TAG = re.compile(r"(?m)(?:^|(?<=: )|(?<=- )|(?<=\[)|(?<=, )) *(?:!![\w/:.]+|!ENV|!relative)(?!\w)")


@dataclass(frozen=True)
class Tagged:
    """A value such as `!ENV NAME` or `!!python/name:...`, which is the builder's to work out."""

    node: yaml.Node


class _ConfigLoader(yaml.SafeLoader):
    pass


class _Dumper(yaml.SafeDumper):
    pass


_ConfigLoader.add_multi_constructor("", lambda loader, tag, node: Tagged(node))
_Dumper.add_representer(Tagged, lambda dumper, tagged: tagged.node)


@dataclass(frozen=True)
class AuthorsConfig:
    values: Config
    # The file as nodes that know their lines, and then each file that it inherits.
    roots: list[Node]

    def nodes(self, *keys: str) -> list[Node]:
        found = self.roots
        for key in keys:
            found = [
                node.value[key]
                for node in found
                if isinstance(node.value, dict) and key in node.value
            ]
        return found

    def where(self, key: str = "") -> Location:
        return next((node.key_where for node in self.nodes(key)), self.roots[0].source.at())


def read_config(file: Path, problems: Problems, children: tuple[Path, ...] = ()) -> AuthorsConfig:
    source = read_source(file)
    root = parse_yaml(_TAG.sub(lambda tag: " " * len(tag[0]), source.text), source.at(), problems)
    parent = root.entries().get("INHERIT")
    try:
        values = yaml.load(source.text, _ConfigLoader) or {}
    except (yaml.YAMLError, ValueError) as error:
        fail(source.at(), f"YAML can't read this file: {error}", "Put that value in quotes.")
    values.pop("INHERIT", None)
    if not parent or Path(parent.text()) == Path(DEFAULTS_FILE):
        return AuthorsConfig(values, [root])
    path = (file.parent / parent.text()).resolve()
    depends_on(path)
    if path in children or not path.is_file():
        parent.fail(f'"{parent.text()}" is missing, or inherits from this file in its turn')
    inherited = read_config(path, problems, (*children, path))
    return AuthorsConfig(merged(inherited.values, values), [root, *inherited.roots])


def is_excluded(config: Config, path: PurePosixPath) -> bool:
    """Whether the author has told MkDocs to leave this off the site."""
    patterns = [text for key in EXCLUDING if isinstance(text := config.get(key), str)]
    return any(_spec(text).match_file(path) for text in patterns)


@cache
def _spec(patterns: str) -> GitIgnoreSpec:
    # MkDocs reports a pattern that can't be read.
    with suppress(ValueError):
        return GitIgnoreSpec.from_lines(patterns.splitlines())
    return GitIgnoreSpec.from_lines([])


def config_text(config: Config) -> str:
    return yaml.dump(config, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)


def site_url_of(config: Config) -> str:
    """As the builder takes it, which may be from `!ENV`."""
    text = config_text({"site_url": config.get("site_url")})
    return str(yaml.load(text, get_yaml_loader())["site_url"] or "")
