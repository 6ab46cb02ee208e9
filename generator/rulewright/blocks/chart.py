"""The chart block: two results of a rule, crossed."""

from dataclasses import dataclass

from rulewright.blocks.block import Block, BlockInput, CaptionedFigure
from rulewright.figures.block_keys import FRAME, GIVEN, NOTE, SUBJECT, subject_of
from rulewright.figures.odds.chart import Chart, chart
from rulewright.figures.text.assumptions import conditions, cut_off_remarks
from rulewright.source.shapes import Key, Shape

_KEYS = Shape(
    "a chart block",
    {
        **SUBJECT,
        "rows": Key("The result down the side: an expression, or {Heading: expression}."),
        "columns": Key("The result along the top."),
        "cells": Key("Each cell's Markdown, by row and then by column."),
        **GIVEN,
        **NOTE,
        **FRAME,
    },
)


@dataclass(frozen=True)
class ChartFigure(CaptionedFigure):
    template = "figures/chart.html"

    chart: Chart
    remarks: list[str]


def _figure(given: BlockInput) -> ChartFigure:
    keys, words = given.keys, given.words
    subject = subject_of(given.game, keys, given.body.where)
    made = chart(subject, keys, words)
    remarks = conditions(subject, keys, words) + cut_off_remarks(made.cut_off, words)
    if made.varied and made.has_chances:
        remarks.append(words("chart.varied", inputs=words.listed(made.varied)))
    return ChartFigure(given.caption(subject.rule.title, subject.rule.name), made, remarks)


CHART = Block("chart", _KEYS, _figure)
