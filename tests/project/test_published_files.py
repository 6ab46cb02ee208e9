"""A file is published if something public leads to it, or if nothing at all names it."""

import json
import random

import pytest

from helpers import MKDOCS, project, run, write
from pages.rendering import checked, messages
from project.folders import contents

SECRET = "---\nsecret: true\n---\n"


def svg(inside=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{inside}</svg>'


def published(folder, files, **options):
    result = checked(folder, {"index.md": "# Home", **files}, **options)
    assert messages(result) == []
    return {name for name in files if name in result.files and not name.endswith(".md")}


@pytest.mark.parametrize(
    "hiding",
    [
        {"plot.md": SECRET + "![](<art/The Lair_1.svg>)"},
        {"plot.md": SECRET + "![[the lair_1.SVG|200]]"},
        {"plot.md": SECRET + '<img srcset="art/The%20Lair_1.svg 2x">'},
        {"plot.md": "---\nsecret: true\ncover: art/The Lair_1.svg\n---\n"},
        {"plot.md": "---\npublished: No\n---\n![[THE LAIR_1.svg]]"},
        {"index.md": "%% ![](art/the%20lair\\_1.SVG) %%"},
        {"index.md": "<!-- ![[The Lair_1.svg]] -->"},
        {"index.md": "The Lair_1.svg is lost.\n\n%% ![[The Lair_1.svg]] %%"},
        {"index.md": '`<img src="art/The Lair_1.svg">`\n\n!!! secret\n    ![[The Lair_1.svg]]'},
        {"index.md": "---\n# cover: art/The Lair_1.svg\ntitle: Home\n---\n"},
        {"index.md": "---\nsecret: false\nsecrets: [art/The Lair_1.svg]\n---\n"},
        {"rules.yaml": "title: Fen\n# See art/The Lair_1.svg"},
        {
            "rules.yaml": "title: Fen",
            "campaigns/fen.yaml": "sessions:\n- events:\n  - note: '![[The Lair_1.svg]]'\n"
            "    secret: true",
        },
        {"open.css": "/* a { background: url(art/The%20Lair_1.svg) } */"},
        {"open.svg": svg('<!-- <image href="art/The Lair_1.svg"/> -->')},
    ],
)
def test_what_only_hidden_text_leads_to_is_kept_out(hiding, tmp_path):
    files = {
        "art/The Lair_1.svg": svg('<image href="../inset.svg"/><style>@import "ink.css";</style>'),
        "art/ink.css": "a { background: url('deep/Trap.png') }",
        "art/deep/trap.png": b"picture",
        "inset.svg": svg(),
        "unnamed.png": b"picture",
    }
    assert published(tmp_path, files | hiding) & files.keys() == {"unnamed.png"}


@pytest.mark.parametrize(
    "using",
    [
        {"index.md": "![[inset.svg]]"},
        {"index.md": "![[open.svg]]", "open.svg": svg('<use xlink:href="art/inset.svg#door"/>')},
        {"index.md": '<img src="open.svg" srcset="art/inset.svg 2x">', "open.svg": svg()},
        {"index.md": '<object data="art/inset.svg"></object>'},
        {"index.md": "Text\n{: style='background: url(art/inset.svg)' }"},
        {"index.md": "<style>\nh1 { background: url(art/inset.svg) }\n</style>"},
        {"index.md": "---\nimage: art/inset.svg\n---\n"},
        {"index.md": "[Play](app.html)", "app.html": '<script>load("art/inset.svg")</script>'},
        {"rules.yaml": "layout: {style: ink.css}", "ink.css": "a{background:url(art/inset.svg)}"},
        {"rules.yaml": "layout: {cover: art/inset.svg}"},
    ],
)
def test_what_something_public_leads_to_is_in_though_a_secret_uses_it_too(using, tmp_path):
    files = {"plot.md": SECRET + "![](art/inset.svg)", "art/inset.svg": svg()}
    assert "art/inset.svg" in published(tmp_path, files | using)


def test_the_settings_lead_to_files_too(tmp_path):
    settings = MKDOCS + "extra_css: [ink.css]\nextra: {rulewright: {logo: logo.png}}\n"
    files = {"content/ink.css": "a { background: url(paper.png) }", "content/index.md": "# Home"}
    files |= {f"content/{name}.png": b"picture" for name in ("paper", "logo", "lair")}
    files["content/plot.md"] = SECRET + "![](paper.png) ![](logo.png) ![](lair.png) ink.css"
    found = json.loads(
        run("files --json", project(tmp_path, files | {"mkdocs.yml": settings})).stdout
    )
    assert {each["path"]: each["why"] for each in found["files"] if each["kind"] == "used"} == {
        "ink.css": "used by mkdocs.yml",
        "logo.png": "used by mkdocs.yml",
        "paper.png": "used by ink.css",
    }
    assert [each["path"] for each in found["withheld"]] == ["lair.png", "plot.md"]


def test_a_name_alone_leads_nowhere(tmp_path):
    files = {
        "index.md": "![](town/map.svg) ![](https://example.org/lair/map.svg) lair/map.svg",
        "plot.md": SECRET + "![](lair/map.svg) ![](gm.svg) ![[old_key.png]] by license",
        "town/map.svg": svg('<g sodipodi:docname="gm.svg"><title>From gm.svg</title></g>'),
        "lair/map.svg": svg(),
        "gm.svg": svg(),
        "unnamed.svg": svg('<image href="gm.svg"/>'),
        **dict.fromkeys(["old_key.png", "key.png", "LICENSE"], b"data"),
    }
    assert published(tmp_path, files) == {"town/map.svg", "unnamed.svg", "key.png", "LICENSE"}


@pytest.mark.parametrize("seed", range(20))
def test_any_web_of_pictures(seed, tmp_path):
    chance = random.Random(seed)
    names = [f"p{number}.svg" for number in range(12)]
    uses = {name: chance.sample(names, chance.choice([0, 0, 1, 2])) for name in names}
    public, secret = chance.sample(names, 2), chance.sample(names, 3)

    def reached(roots):
        found = set(roots)
        for _ in names:
            found |= {each for name in found for each in uses[name]}
        return found

    files = {name: svg("".join(f'<image href="{n}"/>' for n in uses[name])) for name in names}
    files["index.md"] = " ".join(f"![]({name})" for name in public)
    files["plot.md"] = SECRET + " ".join(f"![]({name})" for name in secret)
    assert published(tmp_path, files) == set(names) - (reached(secret) - reached(public))
    assert published(tmp_path, files, gm=True) == set(names)


@pytest.mark.slow
def test_the_list_has_every_file_of_the_site_but_the_builders_own(tmp_path):
    assert run("new fen", tmp_path).exit_code == 0
    folder = tmp_path / "fen"
    files = {"plot.md": SECRET + "![](lair.svg)", "lair.svg": svg(), "notes.txt": "Buy dice."}
    write(folder / "content", files | {"draft.md": "---\npublished: false\n---\n"})
    assert run("build", folder).exit_code == 0
    found = json.loads(run("files --json", folder).stdout)
    theirs = ("assets/images", "assets/javascripts", "assets/stylesheets", "sitemap.xml")
    ours = {name for name in contents(folder / "site") if not name.startswith(theirs)}
    assert {each["path"] for each in found["files"]} == ours - {"404.html", ".rulewright"}
    assert [each["path"] for each in found["withheld"]] == ["draft.md", "lair.svg", "plot.md"]
    assert "though no page uses them\n  notes.txt\n" in run("files", folder).stdout
