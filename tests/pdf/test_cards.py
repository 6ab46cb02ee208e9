import pytest

from helpers import project, run
from pdf.lantern_game import CAST, RULES, game
from pdf.paper import MM, crop, ink, printed
from rulewright.figures.sheets.card import CardGrid
from rulewright.figures.sheets.layout import Size


def test_nine_poker_cards_are_centred_on_a4():
    grid = CardGrid(Size(63, 88), Size(210, 297))
    assert grid.cuts_across == [10.5, 73.5, 136.5, 199.5]
    assert grid.cuts_down == [16.5, 104.5, 192.5, 280.5]


def test_a_table_becomes_cards_with_cut_marks(tmp_path):
    cards = printed(project(tmp_path, game()), "cards omens")
    assert len(cards.texts) == 1
    assert cards.unseen(["1–2", "cold draught", "Moths gather", "turns blue"]) == []

    def margin_at(x):
        box = [edge * MM for edge in (x - 1, 282, x + 1, 285)]
        return crop(cards.picture(), box, 297 * MM).convert("L").getextrema()[0]

    assert [margin_at(x) < 220 for x in (10.5, 40, 73.5, 199.5)] == [True, False, True, True]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_backs_line_up_when_only_some_cards_have_one(tmp_path, paper):
    members = [f"t{n}: {{type: token, name: Token{n}}}" for n in range(9)]
    members += [
        "a: {type: charm, name: Amber, curse: Ague}",
        "t: {type: token, name: Plain}",
        "b: {type: charm, name: Beryl, curse: Boils}",
    ]
    cards = printed(project(tmp_path, game("\n".join(members))), f"{CAST} --paper {paper}")
    assert ["one side only" in text for text in cards.texts] == [False, False, True]
    assert ["both sides" in text for text in cards.texts] == [True, True, False]
    width = cards.document[0].get_width() / MM
    edge = (width - 3 * 63) / 2
    for front, back, column in (("Amber", "Ague", 0), ("Beryl", "Boils", 2)):
        [(front_page, front_box)], [(back_page, back_box)] = cards.places(front), cards.places(back)
        assert (front_page, back_page) == (0, 1)
        assert (front_box[0] / MM - edge) // 63 == column
        assert (width - back_box[0] / MM - edge) // 63 == column
        assert front_box[1] == pytest.approx(back_box[1], abs=5)


@pytest.mark.parametrize(
    ("keepers", "pages"),
    [(1, ["Amber", "Ague", "Keeper0"]), (2, ["Keeper0", "Keeper1", "Amber", "Ague"])],
)
def test_no_page_is_empty_and_fronts_are_on_odd_pages(tmp_path, keepers, pages):
    members = [f"k{n}: {{type: keeper, name: Keeper{n}}}" for n in range(keepers)]
    members.append("a: {type: charm, name: Amber, curse: Ague}")
    texts = printed(project(tmp_path, game("\n".join(members))), CAST).texts
    assert all(word in text for word, text in zip(pages, texts, strict=True))


def test_a_full_card_is_set_smaller_and_stays_within_its_cuts(tmp_path):
    words = [f"word{n:03}" for n in range(100)]
    folder = project(tmp_path, game(f"a: {{type: charm, name: Amber, power: {' '.join(words)}}}"))
    cards = printed(folder, f"{CAST} a")
    assert cards.unseen(words) == []
    below = [edge * MM for edge in (11, 150, 73, 297 - 104.5 - 1)]
    assert not ink(crop(cards.picture(), below, 297 * MM))


@pytest.mark.parametrize("field", ["power", "curse"])
def test_the_field_that_does_not_fit_on_a_decks_card_is_named(tmp_path, field):
    item = f"        - name: Amber\n          {field}: {'much too long ' * 300}\n"
    rules = RULES.replace(
        "decks:\n", f"decks:\n    gifts:\n      record: charm\n      items:\n{item}"
    )
    result = run("print cards gifts", project(tmp_path, game(rules=rules)))
    assert result.exit_code == 1
    message = f'rules.yaml:9:11: the field "{field}" doesn\'t fit on the card "Amber"'
    assert message in result.stderr
    assert not list(tmp_path.glob("*.pdf"))


def test_any_record_can_be_a_card(tmp_path):
    cards = printed(project(tmp_path, game()), "cards oath --card index")
    assert len(cards.places("SWORN TO")) == 3


def test_a_card_larger_than_the_paper_is_refused(tmp_path):
    result = run("print cards omens --card 300x300mm", project(tmp_path, game()))
    assert result.exit_code == 1
    assert "doesn't fit on A4" in result.stderr
