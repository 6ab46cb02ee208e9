"""Values and inputs that nothing reads, which are often half of an unfinished edit."""

import re
from collections.abc import Iterable

from rulewright.engine.analysis.usage import usage_of
from rulewright.game.model import Ruleset
from rulewright.language.instructions import Procedure
from rulewright.support.problems import Problems

_CODE = re.compile(r"^[ >]*(`{3,}|~{3,}).*?^[ >]*\1|`[^`]+`", re.MULTILINE | re.DOTALL)
# What gives a block its inputs, which is not to read them.
_GIVEN = re.compile(r"^([ >-]*)with:.*(?:\n\1 .*)*|\w+ *=(?!=)", re.MULTILINE)


def warn_of_unread(games: Iterable[Ruleset], pages: list[str], problems: Problems) -> None:
    """Of what games share, as when one extends another, it is enough that one of them reads it."""
    unread, read = Problems(), set[str]()
    for game in games:
        _find_unread(game, pages, own := Problems())
        inputs = (field.where for rule in game.rules.values() for field in rule.inputs.values())
        read |= {*map(str, [*game.value_places.values(), *inputs])} - {str(p.where) for p in own}
        unread.add(*own)
    problems.add(*(each for each in unread if str(each.where) not in read))


def _find_unread(game: Ruleset, pages: list[str], problems: Problems) -> None:
    """A rule may read a value or an input, and so may a `calc:` or a block."""
    usages = [usage_of(each.body) for each in _procedures(game)]
    from_results = {pair for usage in usages for pair in usage.results}
    values = set(game.values).difference(*(usage.values for usage in usages))
    inputs = {
        (rule.name, name): field
        for rule in game.rules.values()
        for name, field in rule.inputs.items()
        if name not in usage_of(rule.body).names and (rule.name, name) not in from_results
    }
    for text in (*(source.text for source in game.sources), *pages) if values or inputs else ():
        for code in _CODE.finditer(text):
            values -= set(re.findall(r"\w+", code[0]))
            read = set(re.findall(r"\w+", _GIVEN.sub("", code[0])))
            inputs = {pair: field for pair, field in inputs.items() if not read.issuperset(pair)}
    for name in values:
        fix = "Use it in a rule or a page, or remove it."
        problems.warn(game.value_places[name], f'nothing reads the value "{name}"', fix)
    for (rule, name), field in inputs.items():
        message = f'nothing reads the input "{name}" of "{rule}"'
        problems.warn(field.where, message, "Use it in a step or a block, or remove it.")


def _procedures(game: Ruleset) -> list[Procedure]:
    requirements = [each for listed in game.requirements.values() for each in listed]
    conditions = [*game.secrecy.values(), *game.derivations.values(), *requirements]
    formulas = [f for t in game.tables.values() if t.entries for f in t.entries.formulas]
    return [*formulas, *game.names.procedures.values(), *conditions]
