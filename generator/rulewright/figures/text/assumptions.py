"""The lines under a figure that say what its numbers take for granted."""

from fractions import Fraction

from rulewright.figures.block_keys import Keys, entries_of
from rulewright.figures.text.facts import facts, overrides
from rulewright.figures.text.numbers import bound
from rulewright.figures.text.phrases import phrase
from rulewright.figures.text.words import Words
from rulewright.figures.variation import Subject


def conditions(subject: Subject, keys: Keys, words: Words) -> list[str]:
    """What the figure takes as fixed, where the author's own title or note doesn't say."""
    if "note" in keys:
        return []
    found = []
    fixed = facts(subject.rule, subject.inputs, words)
    fixed += overrides(subject.game, entries_of(keys, "values"), words)
    if fixed and "title" not in keys:
        found.append(" · ".join(words("figure.pair", name=n, value=v) for n, v in fixed))
    if "given" in keys:
        found.append(
            words("figure.given", test=phrase(subject.game, subject.rule, keys["given"], words))
        )
    return found


def cut_off_remarks(cut_off: Fraction, words: Words) -> list[str]:
    return [words("figure.cut_off", chance=bound(cut_off, words))] if cut_off else []
