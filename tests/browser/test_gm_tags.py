"""What the GM is shown without opening its page is tagged too: results, rolls and picks."""

import pytest
from playwright.sync_api import expect

from browser.reading import SCREENS, findings, on_screen, overflow, search

WRECKS = {
    "content/rules.yaml": """
        title: Wrecks
        records:
          debt: {fields: {subject: text, weight: 1..6}}
          diver: {fields: {name: text, debts: {list: debt}}}
          beast: {fields: {name: text, bulk: 0..3}}
        catalogues:
          beasts:
            record: beast
            items: {eel: {name: Eel, bulk: 1}, king: {name: Drowned king, bulk: 3, secret: true}}
        tables:
          deep: {from: beasts}
          omen: {text: "A {lower(beasts)} passes."}
        rules:
          repay: {inputs: {debt: debt, foe: beast}, steps: [result = d6 > debt.weight + foe.bulk]}
    """,
    "content/campaigns/bay.yaml": """
        cast:
          ann:
            type: diver
            name: Ann
            debts: {a: {subject: Guild, weight: 1}, b: {subject: Crown, weight: 2, secret: true}}
          odo: {type: diver, name: Odo, secret: true, debts: {a: {subject: Inn, weight: 3}}}
        sessions: []
    """,
    "content/index.md": """
        # Wrecks

        ## Brass

        It lies off the point.

        ## The bell

        !!! secret
            It is brass.

        ## Dice

        ```table
        name: deep
        ```

        ```table
        name: omen
        ```

        ```explore
        rule: repay
        ```
    """,
    "content/plot.md": "---\nsecret: true\n---\n# Plot\n\nThe mayor sells the brass.\n",
}


@pytest.fixture
def address(site_of):
    return (site_of(WRECKS, "mkdocs", gm=True) / "index.html").as_uri()


@pytest.mark.parametrize(("width", "scheme"), SCREENS)
def test_search_results(address, visit, width, scheme):
    page = visit(address, **on_screen(width, scheme))
    assert len(search(page, "brass")) == 3
    assert {
        link.locator("strong").text_content(): link.locator(".rw-secret-tag").all_text_contents()
        for link in page.locator(".rw-search a").all()
    } == {"Brass": [], "The bell": ["Contains secrets"], "Plot": ["Secret"]}
    assert (overflow(page), findings(page)) == (0, [])


def test_rolls_and_picks(address, visit):
    page = visit(address)
    for draw, deep, omen in (
        (0.01, "Eel", "An eel passes."),
        (0.99, "Drowned king Secret", "A drowned king secret passes."),
    ):
        page.evaluate("(draw) => { Math.random = () => draw }", draw)
        for name, said in (("deep", deep), ("omen", omen)):
            page.locator(f"#table-{name} .rw-roll").click()
            result = page.locator(f"#table-{name} .rw-said")
            expect(result).to_have_text(said)
            expect(result.locator(".rw-secret-tag")).to_have_count(round(draw))
    assert page.locator("optgroup option").all_text_contents() == [
        *("Ann: Guild", "Ann: Crown (secret)", "Odo: Inn (secret)"),
        *("Eel", "Drowned king (secret)"),
    ]
