"""The words that Rulewright itself prints on pages and sheets, in the project's language."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import rulewright_templates

from rulewright.source.nodes import Node
from rulewright.source.yaml_reader import read_yaml
from rulewright.support.problems import Problems

if TYPE_CHECKING:
    from rulewright.figures.text.conventions import Conventions

BUILT_IN_TEMPLATES = Path(rulewright_templates.__file__).parent
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
# The holes that a plural form goes by.
_COUNTS = ("count", "cases", "number", "value")
_DIE_LETTER = re.compile(r"(?<![^\W\d])[dD](?=[0-9%(]|F\b)")


class Words:
    """Called as `words("odds.mean", value="3.5")`; gives plain text.

    The project's own words win over the language's, and those over the English.
    """

    def __init__(self, project_templates: Path | None = None, lang: str = "en") -> None:
        self.language = lang.lower().partition("-")[0]
        problems = Problems()
        built_in = read_yaml(BUILT_IN_TEMPLATES / "words.yaml", problems).entries()
        self._english = {name: node.text() for name, node in built_in.items()}
        self._phrases = dict(self._english)
        self._plurals: dict[str, dict[str, str]] = {}
        self._conventions: Conventions | None = None
        if self.language != "en":
            from rulewright.figures.text.conventions import conventions_of

            self._conventions = conventions_of(lang)
            self._phrases |= self._conventions.phrases if self._conventions else {}
        # A phrase that has fallen behind the English gives way to it. That is no author's fault.
        self._override(BUILT_IN_TEMPLATES / "languages" / f"{self.language}.yaml", Problems())
        self._standard = dict(self._phrases)
        if project_templates:
            self._override(project_templates / "words.yaml", problems)
        problems.raise_errors()

    def _override(self, path: Path, problems: Problems) -> None:
        if not path.exists():
            return
        root = read_yaml(path, problems)
        for name, node in root.entries().items():
            if name not in self._phrases:
                problems.add(root.unknown_key(name, "one of Rulewright's words", [*self._phrases]))
                continue
            forms = _forms(node)
            known = _PLACEHOLDER.findall(self._english[name])
            unknown = [
                (form.where, placeholder)
                for form in forms.values()
                for placeholder in set(_PLACEHOLDER.findall(form.prose())) - set(known)
            ]
            for where, placeholder in unknown:
                fix = f"The built-in text is: {self._english[name]}"
                problems.error(where, f"{{{placeholder}}} has no value here", fix)
            if unknown:
                continue
            self._phrases[name] = forms.pop("other").text()
            self._plurals[name] = {count: form.text() for count, form in forms.items()}

    def rewords(self, start: str) -> bool:
        """Whether the project has its own text for any phrase whose name starts so."""
        names = (name for name in self._phrases if name.startswith(start))
        return any(self._phrases[name] != self._standard[name] for name in names)

    def __call__(self, phrase: str, /, **values: object) -> str:
        text = self._phrases[phrase]
        if forms := self._plurals.get(phrase):
            text = forms.get(self._plural_form(values), text)
        if "dice" in values:
            values["dice"] = self.dice(str(values["dice"]))
        return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), text)

    def _plural_form(self, values: Mapping[str, object]) -> str:
        # "Keep the highest" leaves a count of one unsaid.
        count = next((str(values[name]) or "1" for name in _COUNTS if name in values), "other")
        if not re.fullmatch(r"[0-9]{1,18}", count := count.replace(self("number.thousands"), "")):
            return "other"
        if self._conventions:
            return self._conventions.plural_form(int(count))
        return "one" if count == "1" else "other"

    @property
    def direction(self) -> str:
        """As HTML's `dir` has it."""
        return "rtl" if self._conventions and self._conventions.is_right_to_left else "ltr"

    def dice(self, notation: str) -> str:
        """2d6 is 2W6 in German."""
        letter = self._phrases["dice.letter"]
        return notation if letter == "d" else _DIE_LETTER.sub(lambda _: letter, notation)

    def listed(self, items: Iterable[str]) -> str:
        return self._conventions.listed(list(items)) if self._conventions else ", ".join(items)

    def date(self, text: str) -> str:
        """Any but a day such as 2026-03-14 stays as it is, since it may be of another calendar."""
        if not (self._conventions and re.fullmatch(r"\d{4}-\d\d-\d\d", text)):
            return text
        try:
            return self._conventions.date(date.fromisoformat(text))
        except ValueError:
            return text


def _forms(node: Node) -> dict[str, Node]:
    """A phrase is one text, or one for each of the language's plural forms."""
    if not (isinstance(node.value, dict) and node.value.keys() & set(_PLURAL_FORMS)):
        return {"other": node}
    for form in node.value.values():
        (form.key or form).choice(_PLURAL_FORMS)
    if "other" not in node.value:
        node.fail('these plural forms need an "other"', "Add the text for any other number.")
    return dict(node.value)
