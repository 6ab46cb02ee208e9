"""The words that Rulewright itself prints on pages and sheets, which a project can replace."""

import re
from pathlib import Path

import rulewright_templates

from rulewright.source.yaml_reader import read_yaml
from rulewright.support.problems import Problems

BUILT_IN_TEMPLATES = Path(rulewright_templates.__file__).parent
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Words:
    """Called as `words("odds.mean", value="3.5")`; gives plain text."""

    def __init__(self, project_templates: Path | None = None) -> None:
        problems = Problems()
        built_in = read_yaml(BUILT_IN_TEMPLATES / "words.yaml", problems).entries()
        self._phrases = {name: node.text() for name, node in built_in.items()}
        self._reworded: set[str] = set()
        if project_templates and (project_templates / "words.yaml").exists():
            self._override(project_templates / "words.yaml", problems)
        problems.raise_errors()

    def _override(self, path: Path, problems: Problems) -> None:
        root = read_yaml(path, problems)
        for name, node in root.entries().items():
            if name not in self._phrases:
                problems.add(root.unknown_key(name, "one of Rulewright's words", [*self._phrases]))
                continue
            known = _PLACEHOLDER.findall(self._phrases[name])
            for placeholder in set(_PLACEHOLDER.findall(node.prose())) - set(known):
                fix = f"The built-in text is: {self._phrases[name]}"
                problems.error(node.where, f"{{{placeholder}}} has no value here", fix)
            if self._phrases[name] != node.text():
                self._reworded.add(name)
            self._phrases[name] = node.text()

    def rewords(self, start: str) -> bool:
        """Whether the project has its own text for any phrase whose name starts so."""
        return any(name.startswith(start) for name in self._reworded)

    def __call__(self, phrase: str, /, **values: object) -> str:
        return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), self._phrases[phrase])
