"""Reading Zensical's standard error, which is the only place that it gives its warnings."""

import re
from collections.abc import Iterator

import click

from rulewright.site.mkdocs_config import AuthorsConfig
from rulewright.support.problems import Problem

# A report starts at the margin. Its other lines are indented, or are the foot of its frame.
_REPORT = re.compile(r"^[^\s─].*(?:\n[ ─].*)*", re.MULTILINE)
_LABEL = re.compile(r"(?:.*:\d+: \w*)?warning(?::| +-) *", re.IGNORECASE)
_PAGE = re.compile(r"─\[ ?(.+):\d+:\d+ ?\]")
_SOURCE_LINE = re.compile(r"^ *\d+ │ (.*)", re.MULTILINE)
_TOTAL = re.compile(r"(\d+|No) issues? found")


def warnings_in(said: str, config: AuthorsConfig) -> Iterator[Problem]:
    text = "\n".join(click.unstyle(said).splitlines()).partition("Traceback (most recent")[0]
    for report in _REPORT.findall(text):
        message = _LABEL.sub("", report.partition("\n")[0], count=1)
        if _TOTAL.fullmatch(message):
            continue
        # Its line numbers are those of the staged page, so the line itself is the better guide.
        if (page := _PAGE.search(report)) and (line := _SOURCE_LINE.search(report)):
            message += f", in {page[1]}: {line[1].strip()}"
        key = re.search(r"configuration name: '(.+)'", message)
        yield Problem(config.where(key[1]) if key else None, f"Zensical: {message}", "", "warning")
