"""What a new member or entry comes with, in a few short lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

from rulewright.campaign.secrets.knowing import SecretPaths
from rulewright.campaign.secrets.marks import Path
from rulewright.figures.campaign.change_words import Trail
from rulewright.figures.campaign.member import is_hidden, is_stock, main_field, name_of
from rulewright.figures.examples.effects import Effect
from rulewright.figures.sheets.titles import title_field
from rulewright.figures.text.labels import shown
from rulewright.figures.text.words import Words
from rulewright.language.types import Record, Roster
from rulewright.language.values import Change, Data, Entries

# The `name` of each of its effects.
ARRIVAL = "arrival"
# A longer text is left to the member's page.
_LONGEST_FACT = 80


def arrival(
    change: Change, trail: Trail, secrets: SecretPaths, words: Words, *, with_member: bool = True
) -> Iterator[Effect]:
    """Nothing, unless the change is such an arrival."""
    is_listed = not trail.fields or isinstance(trail.fields[-1].type, Roster)
    if change.before is None and isinstance(trail.end, Record) and is_listed:
        names = [trail.names[-1]] * (with_member or bool(trail.fields))
        newcomer = _Newcomer(secrets, words)
        for line in newcomer.lines(trail.end, change.after, change.path, names, is_named=True):
            yield replace(line, secret=line.secret or trail.secrecy(secrets))


@dataclass(frozen=True)
class _Newcomer:
    secrets: SecretPaths
    words: Words

    def lines(
        self,
        record: Record,
        values: Entries,
        path: Path,
        names: list[str],
        *,
        is_named: bool = False,
    ) -> Iterator[Effect]:
        """One for the record, one for each field that may be secret, and those of its entries."""
        main, facts, apart = main_field(record), list[str](), []
        for field in record.fields.values():
            value, place = values.get(field.name), (*path, field.name)
            if is_hidden(field) or value in ("", ()) or field.type.inner_record:
                continue
            text = (
                self.words("cast.face_down")
                if value is None
                else shown(value, field.type, self.words)
            )
            pair = self.words("figure.pair", name=field.label, value=text)
            is_news = value != field.default and field.name != title_field(record)
            if field.secret or value is None or place in self.secrets:
                if value is None or value != field.default or field is main:
                    apart.append(self._line([*names, pair], place, value))
            elif field is main:
                facts.insert(0, pair)
            elif is_news and len(text) <= _LONGEST_FACT and not is_stock(record):
                facts.append(pair)
        if facts or not is_named:
            line = self._line([*names, *facts], path, values)
            yield replace(line, secret=self.secrets.at((*path, title_field(record))))
        yield from apart
        yield from self._entries(record, values, path, names)

    def _entries(
        self, record: Record, values: Entries, path: Path, names: list[str]
    ) -> Iterator[Effect]:
        for name, field in record.fields.items():
            kind = field.type
            if isinstance(kind, Roster) and not is_hidden(field) and not is_stock(kind.record):
                for key, entry in values.get(name, {}).items():
                    own = name_of(kind.record, entry, key)
                    own = self.words("figure.pair", name=kind.record.label, value=own)
                    yield from self.lines(kind.record, entry, (*path, name, key), [*names, own])

    def _line(self, parts: list[str], path: Path, value: Data | None) -> Effect:
        text = reduce(lambda owner, name: self.words("effect.owned", owner=owner, name=name), parts)
        sentence = (
            text if text.endswith((".", "!", "?")) else self.words("narration.value", value=text)
        )
        change, secret = Change(path, None, value), self.secrets.at(path)
        return Effect(text, text, change, ARRIVAL, sentence=sentence, secret=secret)
