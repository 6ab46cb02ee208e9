"""A claim: a sentence that the build proves true or false, or else has only tried."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rulewright.checks.claims import KINDS, prove
from rulewright.checks.counterexample import Counterexample, typed
from rulewright.checks.verdicts import Lengths, Reach, Tried
from rulewright.engine.action import find_rule
from rulewright.figures.block_keys import Keys, entries_of, one_of
from rulewright.figures.examples.narration import Narration, narrate
from rulewright.figures.text.facts import Fact, facts, input_label, overrides
from rulewright.figures.text.labels import shown
from rulewright.figures.text.numbers import number
from rulewright.figures.text.words import Words
from rulewright.game.inputs import field_at, flattened
from rulewright.game.model import Rule, Ruleset
from rulewright.language.types import Text, Type
from rulewright.language.values import Span
from rulewright.source.nodes import Node
from rulewright.support.locations import Location
from rulewright.support.problems import fail


@dataclass(frozen=True)
class Claim:
    """Proved, one way or the other."""

    holds: bool
    # A false `sometimes` has none.
    counterexample: Narration | None = None
    facts: list[Fact] = field(default_factory=list)
    # None for a counterexample that rolls no dice.
    chance: Fraction | None = None
    # Of one that holds, sentences that say what was proved.
    proof: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class TriedClaim:
    """`finding` says what came of trying, and `reach` how far each input was taken."""

    published_true: bool
    finding: str
    reach: list[Fact]


def claim(game: Ruleset, keys: Keys, where: Location, words: Words) -> Claim | TriedClaim:
    rule = find_rule(game, keys[one_of(keys, ("rule", "dice"), where)])
    kind = one_of(keys, KINDS, where)
    test = keys[kind]
    if not (sentence := " ".join(keys["text"].prose().split())):
        keys["text"].fail("this claim has no sentence")
    if kind == "refused" and not test.flag():
        test.fail('"refused" can only be true', 'Claim what happens with "sometimes".')
    published_true = keys["holds"].flag() if "holds" in keys else True
    verdict = prove(game, rule, entries_of(keys, "with"), kind, test, keys.get("given"))
    if isinstance(verdict, Tried):
        tried = _tried(verdict, rule, kind, published_true, words)
        if published_true != (kind == "sometimes"):
            return tried
        wanted = "makes it happen" if published_true else "is against it"
        fix = f'{in_a_line(tried, words)}\nName a case under "with", or reword the claim.'
        fail(test.key_where, f"no case was found that {wanted}: {sentence}", fix)
    case = verdict.example
    if verdict.holds and not published_true:
        fix = 'Take out "holds: false", and reword the page if it relies on it.'
        keys["holds"].fail("this claim is published as false, but it is true", fix)
    if verdict.holds:
        return Claim(True, proof=_proof(game, rule, kind, keys, words))
    if published_true:
        fix = f"{case or 'No dice make it happen, with any of these inputs.'}"
        fix += _how_to_narrow(case, entries_of(keys, "with")) if case else ""
        fail(test.key_where, f"this claim is false: {sentence}", fix)
    if not (case and case.resolution):
        return Claim(False)
    stated = facts(rule, case.unusual, words) + overrides(game, entries_of(keys, "values"), words)
    return Claim(False, narrate(case.resolution, words), stated, case.chance if case.dice else None)


def _proof(game: Ruleset, rule: Rule, kind: str, keys: Keys, words: Words) -> list[str]:
    """It names what the block fixes, but gives no values, which the sentence may not tell."""
    why = words(f"claim.why_{kind}" if kind in ("sometimes", "refused") else "claim.why")
    names = [input_label(rule, name, {}, words) for name in entries_of(keys, "with")]
    names += [fact.name for fact in overrides(game, entries_of(keys, "values"), words)]
    chosen = "; ".join(dict.fromkeys(names))
    return [why, words("claim.chosen", inputs=chosen)] if chosen else [why]


def _how_to_narrow(case: Counterexample, with_: Mapping[str, Node]) -> str:
    """An author may take an input that is left out to keep its default."""
    rule, stated = case.action.rule, flattened(case.action.rule, with_)
    defaults = {name: field_at(rule, name, None).default for name in case.unusual}
    pairs = [
        f"{name}: {typed(default) or json.dumps('')}"
        for name, default in defaults.items()
        if default is not None and name not in stated
    ]
    advice = 'What "with" leaves out can be anything. To claim this of the default alone, add:'
    return f"\n{advice} {', '.join(pairs)}" if pairs else ""


def _tried(verdict: Tried, rule: Rule, kind: str, published_true: bool, words: Words) -> TriedClaim:
    phrase = "claim.none_for" if kind == "sometimes" else "claim.none_against"
    reach = [
        Fact(
            input_label(rule, name, {}, words), _reach(each, field_at(rule, name, None).type, words)
        )
        for name, each in verdict.reach.items()
    ]
    return TriedClaim(published_true, words(phrase, cases=number(verdict.cases, words)), reach)


def _reach(reach: Reach, kind: Type, words: Words) -> str:
    if isinstance(reach, Lengths):
        return words("claim.lists", count=number(reach.longest, words))
    if isinstance(reach, Span):
        low, high = (number(end or 0, words) for end in (reach.low, reach.high))
        return words("claim.numbers", low=low, high=high)
    if isinstance(kind, Text) and reach[1:]:
        return words("claim.texts", count=number(len(reach), words))
    values = ", ".join(shown(each, kind, words) for each in reach)
    return words("claim.only", value=values or words("value.none"))


def in_a_line(tried: TriedClaim, words: Words) -> str:
    pairs = (words("figure.pair", name=name, value=value) for name, value in tried.reach)
    return f"{tried.finding} {'; '.join(pairs)}." if tried.reach else tried.finding
