"""The blocks that become figures, and `calc:`, as HTML."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from urllib.parse import quote

from markupsafe import Markup

from rulewright.checks.verdicts import TriedNote
from rulewright.figures.block_keys import FRAME, Keys, entries_of, subject_of
from rulewright.figures.examples.example import EXAMPLE, example
from rulewright.figures.examples.story import Story, Verbatim
from rulewright.figures.odds.as_csv import as_csv
from rulewright.figures.odds.block import ODDS, odds_table
from rulewright.figures.odds.chart import CHART, chart
from rulewright.figures.odds.claim import CLAIM, TriedClaim, claim, in_a_line
from rulewright.figures.odds.plot import Plot, plot
from rulewright.figures.odds.table import OddsTable
from rulewright.figures.text.calc import worked_out
from rulewright.figures.text.facts import facts, overrides
from rulewright.figures.text.phrases import phrase
from rulewright.figures.variation import Subject
from rulewright.markdown.escaping import literal
from rulewright.pages.blocks.figure_frame import (
    FigureFrame,
    cut_off_remarks,
    frame,
    markdown,
    render,
    reworded,
)
from rulewright.pages.blocks.table_blocks import dice_table, table_block
from rulewright.pages.context import PageContext
from rulewright.source.nodes import Node
from rulewright.source.shapes import Key, Shape
from rulewright.support.problems import did_you_mean

__all__ = ["BLOCKS", "calc", "dice_table", "odds_html"]

Block = Callable[[Node, PageContext], str]

_RULE = Shape(
    "a rule block",
    {
        "name": Key("The rule's name.", required=True),
        "outcomes": Key("The outcomes to show; left out, all."),
        **FRAME,
    },
)


def calc(node: Node, context: PageContext) -> str:
    found = worked_out(context.game, node, context.templates.words)
    details = [found.exact] * bool(found.exact) + cut_off_remarks(found.cut_off, context)
    return render("calc", context, text=found.text, details=details).strip()


def _odds(node: Node, context: PageContext) -> str:
    keys, words = node.section(ODDS), context.templates.words
    subject = subject_of(context.game, keys, node.where)
    show = keys["show"].choice(["table", "plot", "heat_map"]) if "show" in keys else "table"
    table = odds_table(subject, keys, words)
    title = words("odds.title", rule=subject.rule.title)
    name = " ".join([subject.rule.name, *table.row_headings[: "rows" in keys]])
    framed = frame(keys, title, context, "odds", name=name)
    remarks = _conditions(subject, keys, context) + cut_off_remarks(table.cut_off, context)
    drawn = plot(table, words, keys["show"]) if show == "plot" else None
    # The author's title says what the cells hold better than an expression does.
    measured = "title" not in keys or ("of" in keys and isinstance(keys["of"].value, dict))
    heat = show == "heat_map"
    return odds_html(table, framed, remarks, context, heat=heat, drawn=drawn, measured=measured)


def odds_html(
    table: OddsTable,
    framed: FigureFrame,
    remarks: Sequence[str],
    context: PageContext,
    *,
    heat: bool = False,
    drawn: Plot | None = None,
    measured: bool = True,
) -> str:
    address = ""
    if framed.on_site:
        file = context.path.with_name(f"{context.path.stem}.{framed.id}.csv").as_posix()
        context.assets[file] = as_csv(table, context.templates.words)
        address = f"/{quote(file)}"
    look = {"heat": heat, "plot": drawn, "measure": table.measure * measured}
    return render("odds", context, table=table, frame=framed, remarks=remarks, csv=address, **look)


def _conditions(subject: Subject, keys: Keys, context: PageContext) -> list[str]:
    """What the figure takes as fixed, where the author's own title or note doesn't say."""
    if "note" in keys:
        return []
    words, found = context.templates.words, []
    fixed = facts(subject.rule, subject.inputs, words)
    fixed += overrides(subject.game, entries_of(keys, "values"), words)
    if fixed and "title" not in keys:
        found.append(" · ".join(words("figure.pair", name=n, value=v) for n, v in fixed))
    if "given" in keys:
        found.append(words("figure.given", test=phrase(subject.rule, keys["given"], words)))
    return found


def _chart(node: Node, context: PageContext) -> str:
    keys, words = node.section(CHART), context.templates.words
    subject = subject_of(context.game, keys, node.where)
    made = chart(subject, keys, words)
    remarks = _conditions(subject, keys, context) + cut_off_remarks(made.cut_off, context)
    if made.varied and made.has_chances:
        remarks.append(words("chart.varied", inputs=", ".join(made.varied)))
    framed = frame(keys, subject.rule.title, context, "chart", name=subject.rule.name)
    return render("chart", context, chart=made, frame=framed, remarks=remarks)


def _example(node: Node, context: PageContext) -> str:
    keys, words = node.section(EXAMPLE), context.templates.words
    made = example(context.game, keys, node.where, words)
    context.shown_outcomes.update(made.outcomes)

    def story(told: Story) -> Markup:
        text = "".join(literal(p) if isinstance(p, Verbatim) else p for p in told.parts)
        return markdown(reworded(told.node, text), context)

    framed = frame(keys, made.title, context, "example", words("example.kind"))
    return render("example", context, example=made, frame=framed, story=story)


def _claim(node: Node, context: PageContext) -> str:
    keys, words = node.section(CLAIM), context.templates.words
    made = claim(context.game, keys, node.where, words)
    name = " ".join(keys["text"].text().split()[:8])
    framed = frame(keys, words("claim.false"), context, "claim", words("claim.kind"), name)
    if isinstance(made, TriedClaim):
        sentence = " ".join(keys["text"].text().split())
        message = f"this claim is tried, not proved: {sentence}"
        context.problems.add(TriedNote(node.where, message, in_a_line(made, words)))
    # A template of its own, so that no project's older claim.html can give it a tick.
    template = "claim-tried" if isinstance(made, TriedClaim) else "claim"
    return render(template, context, claim=made, frame=framed, text=markdown(keys["text"], context))


def _rule(node: Node, context: PageContext) -> str:
    keys = node.section(_RULE)
    rules, name = context.game.rules, keys["name"].text()
    if name not in rules:
        keys["name"].fail(f'there is no rule called "{name}"', did_you_mean(name, rules))
    rule = rules[name]
    names = list(rule.outcomes)
    if picked := keys.get("outcomes"):
        items = [picked] if isinstance(picked.value, str) else picked.items()
        names = [item.choice(names) for item in items]
    framed = frame(keys, rule.title, context, "rule", name=rule.name)
    outcomes = [rule.outcomes[name] for name in names]
    return render("rule", context, rule=rule, outcomes=outcomes, frame=framed)


def _under_its_values(block: Block) -> Block:
    """A block's `values` hold for the `calc:` in its texts too."""

    def run(node: Node, context: PageContext) -> str:
        game = context.game.with_values(entries_of(node.entries(), "values"))
        return block(node, replace(context, game=game))

    return run


BLOCKS = {
    name: _under_its_values(block)
    for name, block in {
        "odds": _odds,
        "chart": _chart,
        "example": _example,
        "claim": _claim,
        "table": table_block,
        "rule": _rule,
    }.items()
}
