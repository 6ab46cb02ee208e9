"""What is at risk now, as a table for each rule that threatens something."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.secrets.marks import Path, value_at, without
from rulewright.figures.campaign.change_words import trail_in
from rulewright.figures.campaign.member import is_hidden
from rulewright.figures.campaign.recap.risk_odds import Forecaster, NoOdds, RiskOdds
from rulewright.figures.campaign.recap.risk_rules import Risk, found_risks, listed_risks
from rulewright.figures.campaign.retirements import retired_now
from rulewright.figures.campaign.ties import Tie
from rulewright.figures.text.assumptions import cut_off_remarks
from rulewright.figures.text.facts import facts
from rulewright.figures.text.labels import shown
from rulewright.figures.text.numbers import percent
from rulewright.figures.text.phrases import heading
from rulewright.figures.text.words import Words
from rulewright.game.model import Ruleset
from rulewright.language.instructions import Choose
from rulewright.language.types import Graded, Record
from rulewright.language.values import Entries
from rulewright.source.secrecy import Secrecy


@dataclass(frozen=True)
class Stake:
    """A member or entry that a rule puts at risk."""

    member: str
    # Of the member, and then of each record down to this one.
    names: tuple[str, ...]
    now: str
    chance: Fraction
    remarks: tuple[str, ...]
    secret: Secrecy


@dataclass(frozen=True)
class RiskTable:
    title: str
    # The label of the field that `now` shows, if there is one.
    measure: str
    # The likeliest first.
    stakes: tuple[Stake, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Outlook:
    tables: tuple[RiskTable, ...]
    # Which rules are left out, and why.
    notes: tuple[str, ...]


class _Exposure(NamedTuple):
    path: Path
    # The id of the member whom it is toward, if any.
    target: str


def outlook(edition: CampaignEdition, ties: list[Tie], words: Words) -> Outlook | None:
    """None where no rule bears on anything in the cast."""
    return _Assessor(edition, ties, words).outlook()


class _Assessor:
    def __init__(self, edition: CampaignEdition, ties: list[Tie], words: Words) -> None:
        self.edition, self.words = edition, words
        self.game = edition.game if edition.gm else edition.game.for_players
        ids = {member.slug: name for name, member in edition.cast.items()}
        self.targets = {tie.path: ids.get(tie.target.slug, "") for tie in ties}
        cast = Entries({name: member.values for name, member in edition.cast.items()})
        self.state = without(cast, retired_now(edition))

    def outlook(self) -> Outlook | None:
        exposures = self._exposures(self.game)
        forecaster = Forecaster(self.edition, self.game, self.state, gm=self.edition.gm)
        left_out: dict[NoOdds, dict[str, None]] = {"unknown": {}, "unworked": {}}
        kept: dict[Risk, dict[_Exposure, RiskOdds]] = {}
        for risk, exposed in exposures.items():
            found = {}
            for each in exposed:
                odds = forecaster.odds(risk, each.path, each.target)
                if isinstance(odds, str):
                    left_out[odds][risk.label or risk.rule.title] = None
                elif odds.chance:
                    found[each] = odds
            if found and not any(_repeats(risk, r) and found == kept[r] for r in kept):
                kept[risk] = found
        notes = [
            self.words(f"risk.{why}", rules=self.words.listed(rules))
            for why, rules in left_out.items()
            if rules
        ]
        tables = tuple(self._table(*each) for each in kept.items())
        return Outlook(tables, tuple(notes)) if exposures else None

    def _exposures(self, game: Ruleset) -> dict[Risk, list[_Exposure]]:
        """Where a game lists no risks, only a tie has any. Gear is there to be used up."""
        risks: dict[tuple[Record, Record], list[Risk]] = {}
        found: dict[tuple[object, ...], tuple[Risk, list[_Exposure]]] = {}
        for name, values in self.state.items():
            holder = game.records[self.edition.records[name].name]
            for path, record in _records_in(holder, values, (name,)):
                if (record, holder) not in risks:
                    listed = listed_risks(game, record)
                    own = found_risks(game, record, holder) if listed is None else listed
                    risks[record, holder] = list(own)
                for risk in risks[record, holder]:
                    if risk.listing or path in self.targets:
                        exposure = _Exposure(path, self.targets.get(path, ""))
                        found.setdefault(risk.identity, (risk, []))[1].append(exposure)
        return dict(found.values())

    def _table(self, risk: Risk, found: dict[_Exposure, RiskOdds]) -> RiskTable:
        words, rule = self.words, risk.rule
        stakes = sorted(
            (self._stake(risk, *each) for each in found.items()), key=lambda stake: -stake.chance
        )
        assumed = self._assumed(risk)
        notes = [words("risk.assumed", inputs=words.listed(assumed))] if assumed else []
        notes += [words("risk.best_play")] * (Choose in rule.kinds)
        notes += cut_off_remarks(max(odds.cut_off for odds in found.values()), words)
        measure = risk.field.label if risk.field else ""
        if risk.when:
            event = heading(self.game, rule, risk.when, words)
        else:
            falls = risk.field and isinstance(risk.field.type, Graded)
            event = words("risk.falls" if falls else "risk.flips", name=measure)
        title = risk.label or words("figure.pair", name=rule.title, value=event)
        return RiskTable(title, measure, tuple(stakes), tuple(notes))

    def _assumed(self, risk: Risk) -> list[str]:
        """The inputs that no sheet gives. Of a risk that the game lists, those that it sets."""
        rule, words = risk.rule, self.words
        inputs = dict(risk.given)
        pairs = []
        for name, each in rule.inputs.items() if not risk.listing else ():
            if name not in risk.parts and each.default is not None:
                inputs[name] = each.default
            elif risk.parts.get(name) == "holder" and len(risk.parts) > 1:
                pairs.append((each.label, words("risk.holder")))
        pairs += facts(rule, inputs, words)
        return [words("risk.input", name=name, value=value) for name, value in pairs]

    def _stake(self, risk: Risk, exposure: _Exposure, odds: RiskOdds) -> Stake:
        words, path, field = self.words, exposure.path, risk.field
        member, now, remarks = self.edition.cast[path[0]], "", []
        if field:
            value = value_at(self.state, (*path, field.name))
            now = words("cast.face_down") if value is None else shown(value, field.type, words)
        if field and odds.lowest:
            foot = shown(field.type.plainest, field.type, words)
            phrase = "risk.lowest" if odds.lowest == odds.chance else "risk.to_lowest"
            remarks.append(words(phrase, chance=percent(odds.lowest, words), value=foot))
        if odds.lost:
            remarks.append(words("risk.lost", chance=percent(odds.lost, words)))
        trail = trail_in(path, member.record, self.state)
        secret = member.secret_fields.at((*path, field.name)) if field else False
        secret = secret or trail.secrecy(member.secret_fields) or member.secret
        secret = secret or self._is_unknown_to_players(risk, exposure, odds)
        return Stake(member.id, trail.names, now, odds.chance, tuple(remarks), secret)

    def _is_unknown_to_players(self, risk: Risk, exposure: _Exposure, odds: RiskOdds) -> bool:
        """A public bond's odds may still turn on a secret, and so give it away if read aloud."""
        if not (self.edition.gm or self.edition.player):
            return False
        forecaster, risks = self._for_players
        return forecaster.odds(risks[risk.identity], exposure.path, exposure.target) != odds

    @cached_property
    def _for_players(self) -> tuple[Forecaster, dict[tuple[object, ...], Risk]]:
        game, cast = self.edition.game.for_players, self.edition.cast.values()
        hidden = [path for member in cast for path in member.secret_fields]
        public = without(self.state, [*hidden, *((member.id,) for member in cast if member.secret)])
        risks = {risk.identity: risk for risk in self._exposures(game)}
        return Forecaster(self.edition, game, public, gm=False), risks


def _records_in(record: Record, values: Entries, path: Path) -> Iterator[tuple[Path, Record]]:
    """Itself and the entries of its lists, at any depth, as far as pages show them."""
    yield path, record
    for name, field in record.fields.items():
        if (inner := field.type.inner_record) and inner is not field.type and not is_hidden(field):
            for key, entry in values.get(name, {}).items():
                yield from _records_in(inner, entry, (*path, name, key))


def _repeats(risk: Risk, other: Risk) -> bool:
    """Whether it may be the same rule again, inside one that only passes the record on."""
    is_akin = risk.rule in other.rule.reached or other.rule in risk.rule.reached
    return is_akin and risk.field == other.field and not risk.listing
