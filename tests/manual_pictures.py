"""Makes the manual's pictures, each from the files that its doc shows above it.

Run it with `make manual-pictures`. The examples are games of one project, so they share a build.
"""

import io
import math
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from helpers import CHECKOUT, project, run, write
from test_manual import PAGES, file_of, tokens

IMAGES = CHECKOUT / "docs" / "images"
# By the picture's name, the pages that it shows side by side. {} is the example's folder.
SCREENS = {
    "tutorial-start": ["site/{}/index.html"],
    "tutorial-fleeing": ["site/{}/fleeing.html"],
    "pages": ["site/{}/index.html"],
    "blocks": ["site/{}/index.html"],
    "site": ["site/{}/index.html"],
    "secrets": ["site/{}/quay.html", "site-gm/{}/quay.html"],
    "tables": ["site/{}/index.html"],
    "catalogues": ["site/{}/index.html"],
    "campaigns": ["site/{}/campaigns/saltglass/chronicle.html"],
    "existing-site": ["site/{}/index.html"],
    "languages": ["de/site/index.html"],
}
# What to print, and how many pages of it to show. Less than one is the top of the first.
PRINTS = {
    "print": ("sheet keeper --paper A5", 0.45),
    "playbooks": ("sheet scout --paper A5", 0.35),
    "books": ("book", 4),
    "printers": ("cover --for kdp --paper 6x9", 1),
}


def write_examples(folder):
    for doc in PAGES:
        files, from_starter = {}, False
        for token in tokens(doc):
            from_starter |= token.info == "console" and "$ rulewright new" in token.content
            if file := file_of(token):
                files[file] = token.content
            for child in token.children or ():
                name = Path(child.attrGet("src") or "").stem
                if name == "languages":
                    # A project has one language, so this example needs its own.
                    write(folder / "de", files)
                elif name in SCREENS | PRINTS:
                    game = folder / "content" / name
                    if from_starter:
                        shutil.copytree(CHECKOUT / "templates/starter/content", game)
                    own = (file for file in files if file.startswith("content/"))
                    write(game, {file.removeprefix("content/"): files[file] for file in own})


def must(command, folder):
    result = run(command, folder)
    assert result.exit_code == 0, result.output


def screenshot(page, file, width):
    page.set_viewport_size({"width": width, "height": 2000})
    page.goto(file.as_uri())
    page.evaluate("document.fonts.ready")
    picture = Image.open(io.BytesIO(page.locator("article").screenshot())).convert("RGB")
    return ImageOps.expand(picture, 20, picture.getpixel((0, 0)))


def save(name, parts, gap=6):
    size = sum(part.width + gap for part in parts) + gap, max(p.height for p in parts) + 2 * gap
    whole, left = Image.new("RGB", size, "#c9c5bd"), gap
    for part in parts:
        whole.paste(part.getpixel((0, 0)), (left, gap, left + part.width, size[1] - gap))
        whole.paste(part, (left, gap))
        left += part.width + gap
    small = whole.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(IMAGES / f"{name}.png", optimize=True)


def main(folder):
    write_examples(project(folder, {}))
    must("build --no-pdf", folder)
    must("build --no-pdf --gm", folder)
    must("build --no-pdf", folder / "de")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, files in SCREENS.items():
            width = 640 // len(files)
            save(name, [screenshot(page, folder / file.format(name), width) for file in files])
    for name, (what, most) in PRINTS.items():
        # The printer's example is too short to pass preflight, but its file is still written.
        result = run(f"print {what} --game content/{name} -o {name}.pdf", folder)
        assert (folder / f"{name}.pdf").exists(), result.output
        leaves = list(pypdfium2.PdfDocument(folder / f"{name}.pdf"))[: math.ceil(most)]
        width = 640 if len(leaves) == 1 else 900 / len(leaves)
        drawn = [leaf.render(scale=width / leaf.get_width()).to_pil() for leaf in leaves]
        save(name, [leaf.crop((0, 0, leaf.width, leaf.height * min(most, 1))) for leaf in drawn])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
