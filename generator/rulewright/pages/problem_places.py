"""Finding where a text that a figure quotes was typed, so that a problem can point there."""

from dataclasses import replace

from rulewright.pages.content import Content
from rulewright.renderers.page_context import PageContext
from rulewright.support.files import read_source
from rulewright.support.problems import Problem


def relocated(problem: Problem, content: Content, context: PageContext) -> Problem:
    """As it is, unless its line stands in the game's files, the page or a campaign."""
    if not (where := problem.where):
        return problem
    line = where.source_line.rstrip()
    files = [content.page_files.get(context.path), *content.campaign_files.values()]
    sources = [*context.game.sources, *(read_source(file) for file in files if file)]
    # YAML may have folded or escaped the line, so less of it is tried next.
    for start, end in ((0, len(line)), (where.column - 1, where.column + 15)):
        for source in sources:
            for number, typed in enumerate(source.lines, 1):
                if (found := typed.find(line[start:end])) >= 0:
                    return replace(problem, where=source.at(number, found + where.column - start))
    return problem
