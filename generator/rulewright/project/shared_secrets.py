"""Secret pages and passages that name who is in on them."""

from dataclasses import replace

from rulewright.campaign.player import Player, id_in
from rulewright.figures.text.words import Words
from rulewright.markdown.page import Page
from rulewright.markdown.reading.secret_parts import is_secret_box
from rulewright.markdown.tree import Part
from rulewright.project.players import Everyone, Person
from rulewright.source.nodes import Node
from rulewright.source.secrecy import knowers_in
from rulewright.support.problems import Problems


class SecretSharing:
    """Says on each such secret who is in on it or, in the edition of one who is, opens it.

    What is opened counts as public there, so all that keeps a secret out of a public page keeps
    the GM's secrets, and other players', out of it too.
    """

    def __init__(
        self,
        everyone: Everyone | None,
        player: Player | None,
        words: Words,
        problems: Problems,
    ) -> None:
        self._everyone = everyone
        self._player, self._words, self._problems = player, words, problems

    def shared(self, page: Page) -> Page:
        """A copy, since the preview keeps the page as it was read."""
        readers = self._named(page.knowers) if page.secret else None
        page = replace(page, parts=self._shared(page.parts, readers, is_kept=False))
        if readers is not None:
            page.secret, page.secret_label = not self._is_in(readers), self._label(readers)
        return page

    def _shared(self, parts: list[Part], around: list[Person] | None, is_kept: bool) -> list[Part]:
        """`around` are those who can read what holds the parts. None is everybody."""
        copies = [replace(part) for part in parts]
        for part in copies:
            readers, part.secret = around, is_kept
            if is_secret_box(part):
                named = self._named(part.knowers)
                readers = [one for one in named if around is None or one in around]
                part.secret, part.secret_label = not self._is_in(readers), self._label(readers)
            part.children = self._shared(part.children, readers, part.secret)
        return copies

    def _named(self, node: Node | None) -> list[Person]:
        found = []
        for text, item in knowers_in(node) if node else ():
            if everyone := self._everyone:
                with self._problems.collecting():
                    found.append(everyone.find(text, item))
        return [*dict.fromkeys(found)]

    def _is_in(self, readers: list[Person]) -> bool:
        return any(id_in(one.campaign, self._player) == one.id for one in readers)

    def _label(self, readers: list[Person]) -> str:
        if self._is_in(readers):
            return self._words("campaign.secret_own")
        names = self._words.listed(one.name for one in readers)
        return self._words("campaign.secret_known", names=names) if readers else ""
