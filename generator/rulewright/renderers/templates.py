"""Jinja templates: the project's own first, then the built-in ones."""

import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from jinja2 import FileSystemLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from rulewright.figures.text.numbers import exact, number, percent
from rulewright.figures.text.words import BUILT_IN_TEMPLATES, Words
from rulewright.language.types import MarkdownText
from rulewright.markdown.escaping import literal
from rulewright.renderers.html.symbol_names import spoken
from rulewright.support.files import read_source
from rulewright.support.problems import fail


class _Sandbox(SandboxedEnvironment):
    """Asks once for each class and name, since a long catalogue reads a million attributes."""

    _is_safe: ClassVar[dict[tuple[type, str], bool]] = {}

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        if (key := (type(obj), attr)) not in self._is_safe:
            self._is_safe[key] = super().is_safe_attribute(obj, attr, value)
        return self._is_safe[key]


class Templates:
    """Every template sees `words` and `lang`, and escapes what it prints."""

    def __init__(self, project_templates: Path | None = None, lang: str = "en") -> None:
        self.folders = [folder for folder in (project_templates, BUILT_IN_TEMPLATES) if folder]
        self.words = Words(project_templates, lang)
        self.lang = lang
        self.environment = _Sandbox(
            loader=FileSystemLoader(self.folders, encoding="utf-8-sig"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.environment.globals.update(words=self.words, lang=lang)
        self.environment.tests["markdown"] = lambda text: isinstance(text, MarkdownText)
        self.environment.filters["literal"] = literal
        self.environment.filters["exact"] = exact
        for worded in (number, percent, spoken):
            self.environment.filters[worded.__name__] = partial(worded, words=self.words)

    def find(self, name: str) -> Path | None:
        """The file that stands for a template, style sheet or font of this name."""
        return next((folder / name for folder in self.folders if (folder / name).is_file()), None)

    def macro(self, template: str, name: str) -> Callable[..., str]:
        found: Callable[..., str] = getattr(self.environment.get_template(template).module, name)
        return found

    def render(self, template: str, /, **context: object) -> str:
        try:
            return self.environment.get_template(template).render(context)
        except TemplateSyntaxError as error:
            where = read_source(Path(error.filename or template)).at(error.lineno)
            fail(where, f"this template can't be read: {error.message}")
        except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            # Jinja puts the template's own file and line into the traceback.
            for frame in reversed(traceback.extract_tb(error.__traceback__)):
                path = Path(frame.filename)
                if any(path.is_relative_to(folder) for folder in self.folders):
                    fail(read_source(path).at(frame.lineno or 1), f"this template failed: {error}")
            fail(None, f"the template {template} failed: {error}")
