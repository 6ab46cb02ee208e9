"""Finding the member of a cast whom `--player` or a page names."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from rulewright.campaign.edition import CampaignEdition, slugs
from rulewright.campaign.player import Player
from rulewright.campaign.replay.events import Campaign
from rulewright.figures.campaign.member import name_of
from rulewright.game.load import load_game
from rulewright.game.model import Ruleset
from rulewright.language.types.appearance import label_of
from rulewright.pages.content import Content, scan_content
from rulewright.pages.generated.campaigns import replayed_once
from rulewright.project.settings import open_project
from rulewright.source.nodes import Node
from rulewright.support.problems import Problems, did_you_mean, fail


class Person(NamedTuple):
    """Someone who is or was in a cast."""

    campaign: Path
    id: str
    # As the GM knows it.
    name: str
    # What may stand before the id: nothing, the campaign's name, or its path.
    prefixes: tuple[str, ...]


class Everyone:
    """The casts of all of a project's campaigns."""

    def __init__(self, content: Content, games: Mapping[str, Ruleset], problems: Problems) -> None:
        self.campaigns: dict[Path, Campaign] = {}
        self.people: list[Person] = []
        for path, file in content.campaign_files.items():
            game = games.get(content.game_folder_of(path) or "")
            if game and (campaign := replayed_once(file, game, problems)):
                self.campaigns[file], cast = campaign, campaign.cast
                prefixes = "", f"{path.stem}/", f"{path.with_suffix('')}/"
                for id_, role in cast.roles.items():
                    values = cast.members.get(id_)
                    name = name_of(role.record, values, id_) if values else label_of(id_)
                    self.people.append(Person(file, id_, name, prefixes))
        self._uses = Counter(prefix + one.id for one in self.people for prefix in one.prefixes)

    def find(self, text: str, node: Node, *, by_name: bool = False) -> Person:
        """Two groups may each have an Ilsa, so what fits more than one is refused."""
        found = [one for one in self.people if text in (each + one.id for each in one.prefixes)]
        if by_name and not found:
            found = [
                one
                for one in self.people
                for own in dict.fromkeys((one.name.casefold(), one.id.casefold()))
                if text.casefold() in (each.casefold() + own for each in one.prefixes)
            ]
        if len(found) > 1:
            fix = f"Write one of: {', '.join(map(self.shortest, found))}."
            fail(node.where, f'"{text}" could be more than one member of a cast', fix)
        if not found:
            known = [*map(self.shortest, self.people), *(p.name for p in self.people if by_name)]
            fix = did_you_mean(text, known) or "Only a member of a campaign's cast can be named."
            what = "the id or name" if by_name else "the id"
            fail(node.where, f'"{text}" is not {what} of anyone in a cast', fix)
        return found[0]

    def shortest(self, person: Person) -> str:
        """The least that names them alone."""
        return min((each + person.id for each in person.prefixes), key=self._uses.__getitem__)


def find_player(folder: Path, name: str) -> Player:
    problems, project = Problems(), open_project(folder, Problems())
    content = scan_content(project.content, project.root, problems)
    played = {content.game_folder_of(path) for path in content.campaign_files}
    files = {own: file for own, file in content.rules_files.items() if own in played}
    games = {own: game for own, file in files.items() if (game := load_game(file, problems))}
    everyone = Everyone(content, games, problems)
    # A campaign that can't be read might have a namesake in it.
    problems.raise_errors()
    node = Node.typed(name, "--player")
    person = everyone.find(" ".join(node.text().split()), node, by_name=True)
    own = CampaignEdition(everyone.campaigns[person.campaign], False, person.id).cast.get(person.id)
    shown = name_of(own.record, own.values, person.id) if own else label_of(person.id)
    folders = [*slugs(map(everyone.shortest, everyone.people))]
    return Player(person.campaign, person.id, shown, folders[everyone.people.index(person)])
