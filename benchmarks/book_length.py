"""What a book of 300 pages costs beside one of 30. Prints a Markdown table.

Usage: python benchmarks/book_length.py [PAGES ...]

Each chapter has prose, tables, examples, terms of the glossary, and links to chapters far away.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2

PAGES_PER_CHAPTER = 5
RULES = """
title: Lantern
rules:
  search:
    steps: [roll = 2d6]
    outcomes: {found: {when: sum(roll) >= 7, text: You find it.}, missed: {text: It stays lost.}}
glossary: {Wick: What burns., Stair: The way down.}
"""
PROSE = "The wick is low and the stair is long, and nobody has come to ask about either. " * 4


def chapter(number, chapters):
    text = f"# Chapter {number}\n\n"
    for section in range(5):
        other = (number * 7 + section * 11 + 1) % chapters
        rows = "".join(f"| Shelf {row} | {PROSE[:50]} |\n" for row in range(4))
        text += f"## Room {number}.{section}\n\n{PROSE}\n\n"
        text += f"{PROSE} See [chapter {other}]({other}.md).\n\n"
        text += f"| Place | Holds |\n|-|-|\n{rows}\n{PROSE}\n\n"
        text += f"```example\nrule: search\ndice: [{section + 1}, 4]\nstory: {PROSE[:150]}\n```\n\n"
    return text


def measure(pages, folder):
    chapters = max(round(pages / PAGES_PER_CHAPTER), 2)
    (folder / "content").mkdir()
    (folder / "mkdocs.yml").write_text("site_name: Lantern\ndocs_dir: build/pages\n")
    (folder / "content/rules.yaml").write_text(RULES)
    for number in range(chapters):
        (folder / f"content/{number}.md").write_text(chapter(number, chapters))
    command = [sys.executable, "-m", "rulewright", "print", "book"]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The book could not be made.")
    book = pypdfium2.PdfDocument(folder / "rulebook.pdf")
    starts = {mark.get_title(): mark.get_dest().get_index() + 1 for mark in book.get_toc()}
    text = "\n".join(page.get_textpage().get_text_bounded(bottom=45, top=550) for page in book)
    found = re.findall(r"chapter\s+(\d+)\s+\(p\.\s(\d+)\)", text)
    right = sum(starts[f"Chapter {number}"] == int(page) for number, page in found)
    return len(book), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, right, len(found)


def main():
    print("| Pages | CPU | Times the first | Memory | Right references |\n|--:|--:|--:|--:|--:|")
    first = None
    for wanted in map(int, sys.argv[1:] or (30, 300)):
        with tempfile.TemporaryDirectory() as folder:
            pages, seconds, megabytes, right, found = measure(wanted, Path(folder))
        first = first or seconds
        cost = f"{seconds:.1f} s | {seconds / first:.1f} | {megabytes:.0f} MB"
        print(f"| {pages} | {cost} | {right} of {found} |", flush=True)


if __name__ == "__main__":
    main()
