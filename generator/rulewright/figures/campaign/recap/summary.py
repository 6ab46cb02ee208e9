"""The recap of a campaign's last session."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.file.reading import Heading
from rulewright.campaign.secrets.censor import Played, VisibleEvent
from rulewright.campaign.secrets.marks import SECRET, value_at
from rulewright.engine.interpret.trace import Concluded
from rulewright.figures.campaign.arrivals import ARRIVAL
from rulewright.figures.campaign.chronicle import ChronicleEntry, EventSubject, entry, predecessors
from rulewright.figures.campaign.recap.net_changes import MemberChanges, net_changes
from rulewright.figures.campaign.recap.risks import Outlook, outlook
from rulewright.figures.campaign.ties import ties
from rulewright.figures.examples.effects import Effect
from rulewright.figures.text.labels import is_table, outcome_of
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.source.secrecy import Secrecy

_MOST_EFFECTS, _MOST_OUTCOMES = 3, 2

# From a table's row and any old rules: its plain text, and whether players see less of it.
RowText = Callable[[str, Ruleset | None], tuple[str, bool]]


@dataclass(frozen=True)
class Happening:
    """An event in brief, without its dice."""

    entry: ChronicleEntry
    note: str
    # An outcome's label, a table's row or a roll's total.
    result: str
    result_secret: Secrecy
    effects: tuple[Effect, ...]

    @property
    def subjects(self) -> tuple[EventSubject, ...]:
        """None where it only says that they join, leave or retire, which names them."""
        is_named = self.effects and not any(each.change.path[1:] for each in self.effects)
        return () if is_named and not self.entry.narration.title else self.entry.subjects


@dataclass(frozen=True)
class Recap:
    # Of the last session that has anything to tell, or 0 if none has.
    number: int
    heading: Heading
    happenings: tuple[Happening, ...]
    changes: tuple[MemberChanges, ...]
    outlook: Outlook | None
    # The sessions after it, with their numbers.
    unplayed: tuple[tuple[int, Heading], ...]
    # What a shortened recap says that it lacks, by part: happened, changed, risks or texts.
    left_out: dict[str, str] = field(default_factory=dict)


def recapped_session(edition: CampaignEdition, words: Words) -> int:
    """Its number, or 0. One that has only been started has nothing to recap."""
    for number in range(len(edition.sessions), 0, -1):
        session = edition.sessions[number - 1]
        told = (entry(scene, edition.records, words) for scene in session.scenes)
        if session.heading.note.strip() or not all(each.is_empty for each in told):
            return number
    return 0


def recap(edition: CampaignEdition, row_text: RowText, words: Words) -> Recap:
    number, sessions = recapped_session(edition, words), edition.sessions
    scenes = sessions[number - 1].scenes if number else []
    reused = predecessors(scenes)
    told = [
        (scene, entry(scene, edition.records, words).unlinked(reused[id(scene)]))
        for scene in scenes
    ]
    return Recap(
        number,
        sessions[number - 1].heading if number else Heading(),
        tuple(_happening(*each, row_text) for each in told if not each[1].is_empty),
        tuple(net_changes(scenes, edition.records, words)),
        outlook(edition, ties(edition, words), words),
        tuple((n, each.heading) for n, each in enumerate(sessions, 1) if n > number),
    )


def _happening(scene: VisibleEvent, told: ChronicleEntry, row_text: RowText) -> Happening:
    narration, played = told.narration, scene.played
    result, secret = narration.outcome, scene.secret_working
    effects = [each for each in narration.effects if not _is_detail(each, scene)]
    if played and is_table(played.rule):
        result, holds_secret = row_text(narration.text, told.old_game)
        secret = secret or holds_secret
    elif played and not result:
        result = _inner_outcomes(played)
    if not (result or effects) and narration.lines:
        result = narration.lines[-1].text
    # Changes have a heading of their own, so here a few stand in for a result.
    if result or (len(effects) > _MOST_EFFECTS and (played or told.note.strip())):
        effects = []
    note = " ".join(told.note.split())
    return Happening(told, note, result, bool(result) and secret, tuple(effects))


def _is_detail(effect: Effect, scene: VisibleEvent) -> bool:
    """What a new record comes with, or that it comes as a secret."""
    is_new = value_at(scene.before, effect.change.path) is None
    return effect.name in (ARRIVAL, SECRET) and is_new


def _inner_outcomes(played: Played) -> str:
    """A rule with no outcomes of its own often passes a roll or two on to others."""
    labels = [
        outcome.label
        for step in played.trace
        if isinstance(step, Concluded) and step.depth == 1
        if not is_table(step.rule)
        if (outcome := outcome_of(step.rule, step.outcome))
    ]
    return " / ".join(labels) if len(labels) <= _MOST_OUTCOMES else ""
