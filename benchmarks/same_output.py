"""Makes everything with an older checkout's code and with this one's, and compares the bytes.

Both read the older checkout's games. Lists each file that differs, and then exits with 1.
"""

import argparse
import difflib
import hashlib
import itertools
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import checkouts
import pypdfium2
from checkouts import HERE, KEPT, NEW, git
from filelock import FileLock
from outputs import PARTS
from pypdf import PdfReader

MAKER = HERE / "outputs.py"
MOST_EXCERPTS = 5


def make(checkout, part, sources, destination):
    """The destination appears only when it is whole."""
    shutil.rmtree(destination, ignore_errors=True)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        made = Path(scratch, part)
        command = [checkout.python, MAKER, part, sources, made]
        subprocess.run(command, env=checkout.environment, check=True)
        made.rename(destination)


def version(checkout):
    """Changes with the checkout's files, and with what is asked of it."""
    commit = git("rev-parse", "HEAD", folder=checkout.folder)
    edits = git("diff", "HEAD", folder=checkout.folder)
    return hashlib.sha256(commit + edits + MAKER.read_bytes()).hexdigest()[:12]


def links(reader):
    """Where each link is, and the address or the page and place that it leads to."""
    named = {name: each.dest_array for name, each in reader.named_destinations.items()}
    found = []
    for number, page in enumerate(reader.pages):
        for link in (each.get_object() for each in page.annotations or ()):
            if link["/Subtype"] == "/Link":
                action = link.get("/A", {})
                target = link.get("/Dest") or action.get("/D") or action.get("/URI")
                if isinstance(target, str):
                    target = named.get(target, target)
                if isinstance(target, list):
                    target = [reader.get_page_number(target[0].get_object()), *target[1:]]
                found.append((number, link["/Rect"], target))
    return found


def outline(reader, items):
    return [
        outline(reader, item)
        if isinstance(item, list)
        else (item.title, reader.get_destination_page_number(item), item.top)
        for item in items
    ]


def as_read(file):
    reader = PdfReader(file)
    with pypdfium2.PdfDocument(file) as pages:
        pages.init_forms()
        return {
            "pixels": [hashlib.sha256(page.render(scale=1.5).buffer).digest() for page in pages],
            "text": [page.get_textpage().get_text_range() for page in pages],
            "links": links(reader),
            "outline": outline(reader, reader.outline),
            "form fields": list(reader.get_fields() or ()),
        }


def how_pdfs_differ(old, new):
    before, after = as_read(old), as_read(new)
    same = ", ".join(name for name in before if before[name] == after[name])
    changed = ", ".join(name for name in before if before[name] != after[name])
    return f"DIFFERENT {changed}; same {same or 'nothing'}" if changed else f"same {same}"


def excerpt(old, new):
    texts = (file.read_text(encoding="utf-8", errors="replace").split("\n") for file in (old, new))
    lines = itertools.islice(difflib.unified_diff(*texts, n=0, lineterm=""), 2, 9)
    return "".join(f"\n      {line[:200]}" for line in lines)


def compare(old, new):
    """Prints each file that differs. Gives how many do, and how many there are."""
    files = {f.relative_to(side) for side in (old, new) for f in side.rglob("*") if f.is_file()}
    differing = 0
    for name in sorted(files):
        before, after = old / name, new / name
        if not (before.exists() and after.exists()):
            how = f"only in the {'old' if before.exists() else 'new'}"
        elif before.read_bytes() == after.read_bytes():
            continue
        elif name.suffix == ".pdf":
            how = f"other bytes; {how_pdfs_differ(before, after)}"
        else:
            how = "other bytes" + (excerpt(before, after) if differing < MOST_EXCERPTS else "")
        differing += 1
        print(f"  {name}: {how}", flush=True)
    return differing, len(files)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    checkouts.add_arguments(parser, PARTS)
    arguments = checkouts.parse(parser, PARTS)
    base, failed = checkouts.older(arguments.base, arguments.keep), False
    for part in arguments.parts:
        old, new = arguments.keep / version(base) / part, KEPT / "new" / part
        with FileLock(f"{old}.lock"):
            if not old.exists():
                make(base, part, base.folder, old)
        make(NEW, part, base.folder, new)
        differing, total = compare(old, new)
        if differing:
            failed = True
            print(
                f"{part}: {differing} of {total} files differ. See diff -r {old} {new}", flush=True
            )
        else:
            print(f"{part}: all {total} files are the same.", flush=True)
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
