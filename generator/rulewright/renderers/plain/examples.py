"""The figures that are told in sentences: examples, claims and rules."""

from collections.abc import Iterable

from rulewright.blocks.claim import ClaimFigure, TriedClaimFigure
from rulewright.blocks.example import ExampleFigure
from rulewright.blocks.rule import RuleFigure
from rulewright.figures.examples.narration import Narration, NarrationLine
from rulewright.figures.text.numbers import percent
from rulewright.renderers.page_context import PageContext
from rulewright.renderers.plain.markup import bold, bullets, italic, led, paragraphs, text
from rulewright.renderers.plain.prose import labelled, story


def example(figure: ExampleFigure, context: PageContext) -> str:
    made = figure.example
    pieces = [story(made.situation, context), _facts(made.facts, context)]
    for number, scene in enumerate(made.scenes, 1):
        pieces += [
            bold(f"{number}. {scene.title}" if made.in_order else scene.title) * bool(scene.title),
            story(scene.situation, context),
            _facts(scene.facts, context),
            _narration(scene.narration, context, scene.title != scene.narration.outcome),
            story(scene.story, context),
        ]
    return paragraphs(*pieces, story(made.story, context))


def claim(figure: ClaimFigure, context: PageContext) -> str:
    made, words = figure.claim, context.templates.words
    said = context.markdown(figure.text)
    if made.holds:
        return f"{said} ✓"
    if not made.counterexample:
        return paragraphs(said, text(words("claim.never_happens")))
    against = [words("claim.counterexample")]
    if made.chance:
        against.append(words("claim.chance", chance=percent(made.chance, words)))
    told = _narration(made.counterexample, context)
    return paragraphs(said, text(" ".join(against)), _facts(made.facts, context), told)


def tried_claim(figure: TriedClaimFigure, context: PageContext) -> str:
    made, words = figure.claim, context.templates.words
    verdict = italic(words("claim.tried" if made.published_true else "claim.thought_false"))
    reach = "; ".join(words("figure.pair", name=name, value=value) for name, value in made.reach)
    finding = text(f"{made.finding} {reach}." if reach else made.finding)
    return paragraphs(context.markdown(figure.text), f"{verdict} {finding}")


def rule(figure: RuleFigure, context: PageContext) -> str:
    told = (labelled(each.label, context.markdown(each.text), context) for each in figure.outcomes)
    return paragraphs(context.markdown(figure.rule.text), bullets(told))


def _facts(facts: Iterable[tuple[str, str]], context: PageContext) -> str:
    words = context.templates.words
    return italic(" · ".join(words("figure.pair", name=name, value=held) for name, held in facts))


def _narration(told: Narration, context: PageContext, names_outcome: bool = True) -> str:
    def line(each: NarrationLine) -> str:
        if each.kind == "row":
            return led(bold(each.lead), context.markdown(each.result))
        if each.kind == "outcome":
            return f"{text(each.lead)} {bold(each.result)}"
        return text(each.text)

    changes = "; ".join(
        led(text(each.lead), context.markdown(each.prose)) if each.prose else text(each.text)
        for each in told.effects
    )
    words = context.templates.words
    lead = italic(words("figure.pair", name=words("example.changes"), value=""))
    return paragraphs(
        bullets(map(line, told.lines)),
        labelled(told.outcome * names_outcome, context.markdown(told.text), context),
        bullets(map(line, told.aftermath)),
        changes and led(lead, changes),
    )
