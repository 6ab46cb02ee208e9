"""What each game's campaign has at risk, and whom its ties are with."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from helpers import CHECKOUT
from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.replay.events import load_campaign
from rulewright.figures.campaign.recap.risks import outlook
from rulewright.figures.campaign.ties import ties
from rulewright.figures.text.words import Words
from rulewright.game.load import load_game
from rulewright.support.problems import Problems

WORDS = Words()


@cache
def edition_of(name):
    folder = CHECKOUT / "content" / name
    (file,) = folder.glob("campaigns/*.yaml")
    game = load_game(folder / "rules.yaml", Problems())
    return CampaignEdition(load_campaign(file, game, Problems()), gm=False)


def share(sides, dice, holds):
    return Fraction(
        sum(holds(*roll) for roll in product(range(1, sides + 1), repeat=dice)), sides**dice
    )


def falls_after_a_test(test, season):
    """For a rating of 10 with a clean track. A 20 leaves two crosses, and the second adds one."""
    return test > 10 and season + (test == 20) > 20 - 10


@pytest.mark.parametrize(
    ("game", "names", "chance"),
    [
        ("spindrift", ("The Pilots' Guild", "House Veyl"), share(20, 2, falls_after_a_test)),
        ("bound", ("Corvin Ash", "The Creditor"), share(6, 3, lambda a, b, gm: gm > max(a, b))),
        ("winterpost", ("Marta Holm", "Pim Sallow"), share(8, 1, lambda rope: 4 + rope < 9 - 2)),
        # One die for his charm and one for the state. With no Favor to lose, any failure will do.
        ("favor", ("Dunstan Pike", "Osric Pell"), share(6, 2, lambda *dice: max(dice) < 4)),
        ("ideals", ("Belu the Loud", "Captain Zaggi"), 1),
    ],
)
def test_the_odds_of_a_bond_at_risk(game, names, chance):
    found = outlook(edition_of(game), ties(edition_of(game), WORDS), WORDS)
    stakes = [stake for table in found.tables for stake in table.stakes]
    assert [stake.chance for stake in stakes if stake.names == names] == [chance]
    assert found.notes == ()


@pytest.mark.parametrize("game", ["spindrift", "cohort", "ideals", "winterpost"])
def test_a_tie_under_a_members_id_is_with_that_member(game):
    edition = edition_of(game)
    named = [tie for tie in ties(edition, WORDS) if tie.path[-1] in edition.cast]
    assert named
    assert [tie.target.slug for tie in named] == [tie.path[-1] for tie in named]
