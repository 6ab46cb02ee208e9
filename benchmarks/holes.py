"""The pages of each game's book that are over a quarter empty, or that end with a heading.

Usage: python benchmarks/holes.py [--paper PAPER] [--keep FOLDER] [GAME ...]

It reads the finished PDFs, with pdfium, and exits 1 if it finds any.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import ImageChops

CHECKOUT = Path(__file__).parent.parent
# In points: the running head and the page's number lie within this of the edge on any paper.
EDGE = 48
MOST_EMPTY = 0.25


def share_empty(page):
    """How much of the room for text is blank, under the lowest ink."""
    picture = page.render().to_pil().convert("L")
    body = picture.crop((0, EDGE, picture.width, picture.height - EDGE))
    ink = ImageChops.invert(body).point(lambda value: 255 * (value > 30)).getbbox()
    return 1 - (ink[3] if ink else 0) / body.height


def last_line(page):
    text = page.get_textpage()
    lines = [text.get_rect(number) for number in range(text.count_rects())]
    _, bottom, _, top = min((box for box in lines if box[1] > EDGE), key=lambda box: box[1])
    return "".join(text.get_text_bounded(bottom=bottom, top=top).casefold().split())


def faults(pdf):
    """Gives the largest gap, and a line for each fault."""
    book = pypdfium2.PdfDocument(pdf)
    marks = [(m.level, m.get_dest().get_index(), m.get_title()) for m in book.get_toc()]
    starts = {page for level, page, _ in marks if level == 0}
    first = next(page for _, page, title in marks if title == "Contents")
    largest, found = 0, []
    for number in range(first, len(book) - 1):
        page, after = book[number], book[number + 1]
        # A blank page or a whole-page picture may come between two chapters.
        is_last = number + 1 in starts or (
            number + 2 in starts and not has_number(after, number + 2)
        )
        if not is_last and has_number(page, number + 1):
            largest = max(largest, empty := share_empty(page))
            found += [f"page {number + 1} is {empty:.0%} empty"] * (empty > MOST_EMPTY)
        headings = {"".join(title.casefold().split()) for _, at, title in marks if at == number}
        if has_number(page, number + 1) and last_line(page) in headings:
            found.append(f"page {number + 1} ends with a heading")
    return largest, found


def has_number(page, number):
    return str(number) in page.get_textpage().get_text_bounded(top=EDGE).split()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--paper", default="A5")
    parser.add_argument("--keep", type=Path)
    asked, failed = parser.parse_args(), False
    games = asked.games or sorted(
        path.parent.name for path in CHECKOUT.glob("content/*/rules.yaml")
    )
    print("| Game | Pages | Largest gap | Faults |\n|---|--:|--:|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for game in games:
            pdf = (asked.keep or Path(scratch)).resolve() / f"{game}.pdf"
            # Alone in a project, since printing checks every game that is there.
            folder = Path(scratch, game)
            shutil.copytree(CHECKOUT / "content" / game, folder / "content" / game)
            shutil.copy(CHECKOUT / "mkdocs.yml", folder)
            options = ["--lenient", "--paper", asked.paper, "-o", pdf]
            command = [sys.executable, "-m", "rulewright", "print", "book", *options]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            largest, found = faults(pdf)
            pages = len(pypdfium2.PdfDocument(pdf))
            print(f"| {game} | {pages} | {largest:.0%} | {'; '.join(found) or 'None'} |")
            failed |= bool(found)
    sys.exit(failed)


if __name__ == "__main__":
    main()
