"""Roll buttons, terms, ticks, plots and odds tables, on a phone and a desk, in light and dark."""

import pytest
from playwright.sync_api import expect

from browser.reading import SCREENS, on_screen, overflow, serious_findings

FINDS = "".join(f"| {n}-{n + 4} | *Thing* {n} | {n} marks |\n" for n in range(1, 100, 5))
ALMANAC = {
    "content/rules.yaml": """
        title: Almanac
        scales:
          weather: [flat_calm, rippling, freshening, blustering, whole_gale, tempestuous, hurricane]
          element: [fire, frost]
          size: [small, large]
        records:
          boat: {fields: {name: text, draught: 1..3}}
          beast: {fields: {name: text, size: size, weakness: element, draught: 1..3}}
        catalogues:
          beasts:
            record: beast
            items: {eel: {name: Eel, size: large, weakness: fire, draught: 1}}
        rules:
          sail:
            inputs: {crew: 4..18, weather: weather}
            steps: [total = 2d6 + crew - 3 * rank(weather)]
            outcomes: {lands: {when: total >= 5}, founders: }
        glossary:
          Draught: How deep a boat lies.
          State: {text: How the sea is running., except: ship of state}
    """,
    "content/sea.md": "# The sea\n\n## Reading the water\n\nThe **state** of the sea changes.\n",
    "content/index.md": f"""# Almanac

```sheet
record: boat
```

```catalogue
name: beasts
entry: eel
```

No ship of *state* has so deep a draught. Judge the states first.

```claim
text: A full crew always lands.
rule: sail
with: {{crew: 18, weather: flat_calm}}
always: outcome == "lands"
```

```odds
id: plot
title: Landing
rule: sail
rows: crew
columns: {{weather: [flat_calm, whole_gale]}}
of: {{Lands safely before the tide has turned: outcome == "lands"}}
show: plot
```

```odds
id: grid
rule: sail
rows: crew
columns: weather
of: total
```

```odds
id: bars
dice: 2d6
```

| d100 | Find | Worth |
|---|---|---|
{FINDS}""",
}
IS_IN_SIGHT = """() => {
  const boxOf = (name) => document.querySelector(name).getBoundingClientRect();
  const [header, roller, row] = [".md-header", ".rw-follows", ".rw-rolled"].map(boxOf);
  const isInOrder = header.bottom <= roller.top + 1 && roller.bottom <= row.top + 1;
  return isInOrder && row.bottom <= innerHeight;
}"""
IS_ON_TOP = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(scope="module", params=SCREENS, ids=str)
def screen(request, chromium, site_of):
    """One page serves all the tests of a screen. The dark ones ask for reduced motion."""
    width, scheme = request.param
    motion = "reduce" if scheme == "dark" else "no-preference"
    context = chromium.new_context(**on_screen(width, scheme), reduced_motion=motion)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto((site_of(ALMANAC, "mkdocs") / "index.html").as_uri())
    # As after a swap in the preview, which must double nothing.
    page.evaluate("document.dispatchEvent(new Event('rulewright:content'))")
    yield page
    context.close()
    assert errors == []


def popup(page):
    return page.locator(".rw-definition:visible")


def test_no_label_and_no_other_sense_takes_a_terms_mark(screen):
    assert screen.locator("p:has-text('so deep') > .rw-term").all_inner_texts() == [
        "draught",
        "states",
    ]
    assert screen.locator(".rw-term").count() == 2
    # The rule of the first is where the reader is already.
    assert screen.locator(".rw-source a").all_text_contents() == ["Reading the water"]


def test_a_second_tap_closes_a_term_and_its_rule_is_a_link_away(screen):
    term = screen.get_by_role("button", name="states")
    term.tap()
    expect(term).to_have_attribute("aria-expanded", "true")
    link = popup(screen).get_by_role("link", name="Reading the water")
    assert link.get_attribute("href") == "sea.html#reading-the-water"
    assert link.bounding_box()["height"] >= 44
    term.tap()
    expect(popup(screen)).to_have_count(0)
    screen.keyboard.press("Enter")
    screen.keyboard.press("Tab")
    expect(link).to_be_focused()
    screen.keyboard.press("Escape")
    expect(popup(screen)).to_have_count(0)
    expect(term).to_be_focused()


def test_a_tick_explains_itself(screen):
    tick = screen.get_by_role("button", name="Checked against the rules")
    tick.scroll_into_view_if_needed()
    box = tick.bounding_box()
    screen.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 21)
    expect(popup(screen)).to_contain_text("This is proved, not just tried")
    expect(popup(screen)).to_contain_text("chosen values of: Crew; Weather.")
    shown = popup(screen).bounding_box()
    assert 0 <= shown["x"] <= screen.viewport_size["width"] - shown["width"]
    tick.tap()
    expect(popup(screen)).to_have_count(0)
    tick.press("Space")
    expect(popup(screen)).to_have_count(1)
    screen.keyboard.press("Escape")


def test_a_plots_labels_are_whole_and_apart(screen):
    expect(screen.locator("#plot .rw-legend")).to_have_text("Weather: Flat calm Whole gale")
    assert screen.locator("#plot text[font-style]").all_text_contents() == [
        "Crew",
        "Chance: Lands safely before",
        "the tide has turned",
    ]
    boxes = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    drawing, *texts = screen.locator(".rw-drawing, .rw-drawing text").evaluate_all(boxes)
    for text in texts:
        assert drawing["left"] - 1 <= text["left"] and text["right"] <= drawing["right"]
        assert drawing["top"] - 1 <= text["top"] and text["bottom"] <= drawing["bottom"]
    assert texts[-1]["right"] <= min(text["left"] for text in texts[:-2])


def test_a_roll_brings_its_row_into_view_under_the_result(screen):
    figure = screen.locator("[data-rw-roll]")
    is_still = screen.evaluate("matchMedia('(prefers-reduced-motion)').matches")
    for share, face in [(0.995, 100), (0.001, 1)]:
        screen.evaluate(f"Math.random = () => {share}")
        figure.get_by_role("button", name="Roll").tap()
        if is_still:
            assert screen.evaluate(IS_IN_SIGHT)
            assert figure.evaluate("(figure) => figure.getAnimations({subtree: true})") == []
        screen.wait_for_function(IS_IN_SIGHT)
        expect(figure.locator(".rw-face")).to_have_text(str(face))
        expect(figure.locator(".rw-said")).to_contain_text(f"Find Thing {max(1, face - 4)} Worth")


def test_controls_are_a_thumb_high_and_axe_finds_nothing(screen):
    controls = screen.locator(".rw-roll, .rw-tools > :visible, .rw-more > summary")
    assert min(controls.evaluate_all("(all) => all.map((each) => each.offsetHeight)")) >= 44
    screen.get_by_role("button", name="states").tap()
    screen.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    assert overflow(screen) == 0
    assert serious_findings(screen) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_odds_table_fits_a_small_phone_or_scrolls_under_its_headers(site_of, visit, scheme):
    address = (site_of(ALMANAC, "mkdocs") / "index.html").as_uri()
    page = visit(address, viewport={"width": 320, "height": 480}, color_scheme=scheme)
    assert overflow(page) == 0
    box = page.locator("#grid .rw-scroll")
    box.evaluate("(box) => (box.scrollTo(9999, 9999), box.scrollIntoView({block: 'end'}))")
    assert min(box.evaluate("(box) => [box.scrollLeft, box.scrollTop]")) > 0
    for seen in ("thead tr:last-child th", "tbody th", "tbody td"):
        assert box.locator(seen).last.evaluate(IS_ON_TOP), seen
    bars = page.locator("#bars table")
    assert bars.bounding_box()["width"] <= 320 - 2 * bars.bounding_box()["x"]
    assert "Mean" not in bars.inner_text()
    expect(page.locator("#bars .rw-mean")).to_have_text("Mean: 7")
    expect(page.locator(".rw-stat-kinds")).to_have_text("Large · Weakness: Fire")
