"""Whatever was built before, a build and the preview give what a clean build would."""

import math
import random
import re
import shutil
import threading
from urllib.parse import quote

import pytest

from helpers import run, write
from project.folders import contents, differences, start
from project.serving import serving
from rulewright.pages.edition import Edition
from rulewright.pages.fences import PlacedBlock
from rulewright.project.build import drafting, publishing
from rulewright.project.preview.rebuilding import Preview
from rulewright.site import builders

pytestmark = pytest.mark.slow


def swap(name, first, second):
    def edit(folder):
        text = (folder / name).read_text(encoding="utf-8")
        old, new = (first, second) if first in text else (second, first)
        assert old in text
        write(folder, {name: text.replace(old, new)})

    return edit


def toggle(name, content):
    def edit(folder):
        (folder / name).unlink() if (folder / name).exists() else write(folder, {name: content})

    return edit


def rename(first, second):
    def edit(folder):
        old, new = (first, second) if (folder / first).exists() else (second, first)
        (folder / new).parent.mkdir(exist_ok=True)
        (folder / old).rename(folder / new)

    return edit


RULES, CAMPAIGN = "content/rules.yaml", "content/campaigns/first-descent.yaml"
EDITS = [
    swap(RULES, "success_at: 10", "success_at: 11"),
    swap(RULES, "How steady", "How calm"),
    swap("shared/more.yaml", "fee: 3", "fee: 4"),
    swap("shared/gear.csv", "Rope,2,no", "Rope,5,no"),
    swap("shared/gear.csv", "Axe,1,no", "Axe,1,yes"),
    swap("content/index.md", "long way", "short way"),
    swap("content/index.md", "nerve: 2", "nerve: 1"),
    swap("content/odds.md", "# The odds", "# Venturing, by nerve"),
    swap("content/plot.md", "secret: true", "secret: false"),
    swap("content/shop.md", "Mind the step", "Mind your head"),
    swap("content/shop.md", "{#old}", "{#new}"),
    swap("content/whisper.md", "secret: [wren]", "secret: false"),
    swap(CAMPAIGN, "[2, 4]", "[6, 6]"),
    swap(CAMPAIGN, "name: Wren", "name: Robin"),
    swap("content/logo.svg", "one.png", "map.png"),
    swap("mkdocs.yml", "# extra:", "extra: {rulewright: {colour: teal}}"),
    swap("mkdocs.yml", "# Your pages", "use_directory_urls: true # Its pages"),
    toggle("templates/words.yaml", "page.secret: Hush\nglossary.title: Words"),
    toggle("templates/figures/calc.html", "<b>{{ text }}</b>"),
    toggle("content/extra/index.md", "![[odds]]"),
    toggle("content/glossary.md", "# Our own words"),
    toggle("content/notes/Newt.md", "---\nprice: 1\n---\n"),
    toggle("content/picture.png", b"picture"),
    toggle("site/index.html", "By hand"),
    rename("content/aside.md", "content/moved/aside.md"),
    rename("content/one.png", "content/moved/one.png"),
    rename("content/campaigns/second.yaml", "content/campaigns/third.yaml"),
]
MISTAKES = [
    swap(RULES, "2d6 + delver.nerve", "2d6 + delver.verve"),
    swap(CAMPAIGN, "rule: venture", "rule: adventure"),
    swap("content/shop.md", "## Prices", "## Costs"),
    swap("shared/gear.csv", "Lamp,3", "Lamp,dear"),
    swap("mkdocs.yml", "site_name: [", "site_name: "),
    rename("shared/more.yaml", "shared/less.yaml"),
    toggle("templates/figures/odds.html", "{% if %}"),
]
ROUNDS = 3
NOT_COMPARED = re.compile(r"\.(pdf|epub|gz|map|ttf)$|offline-worker|404|/lunr/")
MORE_RULES = """
values: {fee: 3}
records:
  item:
    fields: {name: text, price: 0..9}
rules:
  rest:
    inputs: {delver: delver}
    outcomes: {calm: {when: delver.nerve + delver.oil > 4}, shaken: {}}
catalogues:
  gear: {record: item, from: gear.csv}
  pets: {record: item, from: ../content/notes}
"""
SHOP = """
# Shop

## Prices {#old}

Mind the step, and pay `calc: fee`. ![](logo.svg)

```catalogue
name: gear
```

```catalogue
name: pets
```
"""


def starter(folder):
    assert run(["new", folder]).exit_code == 0
    files = {
        "content/plot.md": "---\nsecret: true\n---\n![[map.png]]",
        "content/map.png": b"map",
        "content/aside.md": "```odds\ndice: 2d6\n```\n\n```explore\nrule: rest\n```",
        "content/campaigns/second.yaml": "cast: {ash: {type: delver, name: Ash}}",
        "content/shop.md": SHOP,
        "content/street.md": "See [[shop#Prices]], [[Rope]] and [[aside]].",
        "content/market.md": "![[shop]]",
        "content/whisper.md": "---\nsecret: [wren]\n---\n# A whisper",
        "content/logo.svg": '<svg><image href="one.png"/></svg>',
        "content/one.png": b"one",
        "content/notes/Toad.md": "---\nprice: 2\n---\n",
        "shared/more.yaml": MORE_RULES,
        "shared/gear.csv": "name,price,secret\nRope,2,no\nAxe,1,no\nLamp,3,no\n",
    }
    swap(RULES, "format: 1", "include: ../shared/more.yaml")(folder)
    return write(folder, files)


def built(folder, options="--no-pdf"):
    result = run(f"build {options}", folder)
    assert result.exit_code == 0, result.output
    return contents(folder / "site") | contents(folder / "build/pages")


def clean_copy(folder, copy):
    return shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("build", "site"))


def previewed(served, name):
    status, body, _ = served.response(f"/{quote(name)}")
    return re.sub(rb"(?s)<!--rw-preview-->.*-->", b"", body) if status == 200 else None


def test_the_preview_and_a_cached_build_equal_a_cold_build(tmp_path, monkeypatch):
    def unprinted(checked, progress):
        return {str(document.path): b"unprinted" for document in checked.documents}

    monkeypatch.setattr(publishing, "_print", unprinted)
    monkeypatch.setattr(drafting, "SECONDS_ALONE", math.inf)
    folder, chance = starter(tmp_path / "game"), random.Random(1)
    edits, mistakes = chance.sample(EDITS, len(EDITS)), chance.sample(MISTAKES, len(MISTAKES))
    built(folder, "")
    names = set(contents(folder / "site"))
    with serving(folder) as served:
        for step in range(ROUNDS):
            for mistake in mistakes[step::ROUNDS]:
                mistake(folder)
                assert "Something to mend" in served.get("/no-such-page.html")[1]
                mistake(folder)
            for edit in edits[step::ROUNDS]:
                # So that some edits find the last one half done, and others find it all done.
                served.get(chance.choice(["/street.html", "/market.html", "/no-such-page.html"]))
                edit(folder)
            page = chance.choice(["street", "market", "shop", "odds"])
            first = {
                each: previewed(served, each) for each in (f"{page}.html", f"{page}/index.html")
            }
            cold = clean_copy(folder, tmp_path / str(step))
            assert differences(built(folder, ""), built(cold, "")) == []
            site = contents(cold / "site")
            names |= site.keys()
            wanted = [name for name in sorted(names) if not NOT_COMPARED.search(name)]
            shown = {name: previewed(served, name) for name in wanted} | first
            assert [name for name, content in shown.items() if content != site.get(name)] == []


def test_only_what_changed_is_worked_out_again(tmp_path, monkeypatch):
    folder = starter(tmp_path / "game")
    built(folder)
    monkeypatch.setattr(PlacedBlock, "given", lambda _: pytest.fail("a block was rendered again"))
    swap("content/index.md", "long way", "short way")(folder)
    assert b"short way" in built(folder)["index.html"]
    monkeypatch.setitem(builders.BUILDERS, "mkdocs", lambda *_: pytest.fail("MkDocs ran again"))
    built(folder)


def test_the_preview_remakes_what_a_save_touched_and_the_open_page_first(tmp_path, monkeypatch):
    folder = starter(tmp_path / "game")
    scratch = write(tmp_path / "scratch", {"empty": ""})
    preview = Preview(folder, scratch, gm=True, lenient=False)
    monkeypatch.setattr(drafting, "SECONDS_ALONE", math.inf)
    outcomes, work, draft = preview.outcomes(), [], Edition.draft
    assert next(outcomes).errors == []

    def noted(edition, page, renderer):
        work.append(str(page.path))
        return draft(edition, page, renderer)

    def open_page():
        with preview.asking("index.html", 100) as (showing, _):
            work.append(b">11<" in showing.files["index.html"]())

    monkeypatch.setattr(Edition, "draft", noted)
    swap("content/shop.md", "Mind the step", "Mind your head")(folder)
    next(outcomes)
    assert work == ["market.md", "shop.md"]

    work.clear()
    swap(RULES, "success_at: 10", "success_at: 11")(folder)
    version, tab = preview.version, threading.Thread(target=open_page)
    tab.start()
    preview.wait_for_news(version, 100)
    monkeypatch.setattr(drafting, "check_game", lambda *_: tab.join())
    next(outcomes)
    # Whom a secret is shared with depends on the rules, so that page is never put off.
    assert work[:4] == ["index.md", "whisper.md", True, "aside.md"]


def test_two_clean_builds_are_the_same_byte_for_byte(tmp_path):
    """In other folders, on other days, with other hash seeds, and one with no UTF-8 locale."""
    first = starter(tmp_path / "game")
    write(
        first,
        {
            "content/Łucja.md": "# Día ✓",
            "mkdocs.yml": "site_name: Día\nsite_url: https://example.org/\ndocs_dir: build/pages",
        },
    )
    second = clean_copy(first, tmp_path / "elsewhere")
    processes = [
        start("build", first, PYTHONHASHSEED="1"),
        start("build", second, PYTHONHASHSEED="2", LC_ALL="C", TZ="Pacific/Kiritimati"),
    ]
    for process in processes:
        printed, _ = process.communicate()
        assert process.returncode == 0, printed
    site = contents(first / "site")
    assert "pdf/rulebook.pdf" in site
    assert b"lastmod" not in site["sitemap.xml"]
    assert differences(site, contents(second / "site")) == []
