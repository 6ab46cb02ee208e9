"""What a project remembers of the rules under which each event was first seen.

It lies in build/, so it may be lost, and only `rulewright keep` and its advice rest on it.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from rulewright.campaign.file.reading import Event, Script
from rulewright.campaign.file.shapes import OLD_RULES
from rulewright.campaign.past.rules_copy import RulesCopy
from rulewright.game.model import Ruleset
from rulewright.language.values import Entries, as_json, as_text
from rulewright.source.project_root import project_around
from rulewright.source.yaml_reader import read_yaml
from rulewright.support.digests import digest
from rulewright.support.files import write_whole
from rulewright.support.problems import Problems, RulewrightError

# The keys that can be edited without making it another event.
_REMARKS = ("note", "secret", "public")


@dataclass
class _Journal:
    # Stands for the campaign's text when it last replayed without a problem.
    text: str = ""
    # The version of the rules then.
    latest: str = ""
    # Of each event but the marks, and the version that each was first seen under.
    fingerprints: list[str] = field(default_factory=list)
    versions: list[str] = field(default_factory=list)
    # Otherwise it has only found events that were there already.
    saw_play: bool = False
    # Stands for the starting cast and the events, and has the cast as they first left it.
    past: str = ""
    ending: object = field(default_factory=dict)


class Memory:
    """A campaign that is in no project has none."""

    def __init__(self, campaign_file: Path) -> None:
        self._folder, self._journal = None, _Journal()
        if root := project_around(campaign_file.parent):
            name = (campaign_file.parent.resolve() / campaign_file.name).relative_to(root)
            self._folder = root / "build" / "played" / digest(name.as_posix())[:12]
            with suppress(OSError, ValueError, TypeError):
                journal = _Journal(**json.loads((self._folder / "events.json").read_bytes()))
                if len(journal.fingerprints) == len(journal.versions):
                    self._journal = journal

    @property
    def saw_play(self) -> bool:
        return self._journal.saw_play

    @property
    def latest(self) -> str:
        return self._journal.latest

    def note(self, script: Script, game: Ruleset, cast: Mapping[str, Entries]) -> str:
        """After a replay with no error. An event that it knows keeps the rules that it has.

        If other rules have made the same events end otherwise, it says how.
        """
        old, now = self._journal, version_of(game, script)
        if self._folder and old.text != (text := digest(script.source.text.encode())):
            prints = fingerprints(script)
            versions = [version or now for version in self._aligned(prints)]
            saw_play = old.saw_play or bool(old.text and len(prints) > len(old.fingerprints))
            others = [*script.cast.values(), *(era[-1].node for era in script.eras[:-1])]
            past = digest(prints, [node.plain() for node in others])
            ending = old.ending if past == old.past else as_json(cast)
            self._journal = _Journal(text, now, prints, versions, saw_play, past, ending)
            self._save(self._folder, script, game)
        is_edited = script.has_unkept_events and self._journal.versions[-1:] != [now]
        return self.difference(cast) if is_edited and self.saw_play else ""

    def knows(self, script: Script) -> bool:
        return self._journal.fingerprints == fingerprints(script)

    def difference(self, cast: Mapping[str, Entries]) -> str:
        """The first, if there is any, from the cast as its events first left it."""
        return next(_differences(self._journal.ending, as_json(cast), ()), "")

    def _save(self, folder: Path, script: Script, game: Ruleset) -> None:
        now, versions = self._journal.latest, self._journal.versions
        # In a folder that is read-only, nothing is remembered.
        with suppress(RulewrightError, OSError):
            if not (file := folder / f"{now}.yaml").exists():
                write_whole(file, RulesCopy.of(game, script.values).text().encode())
            write_whole(folder / "events.json", json.dumps(asdict(self._journal)).encode())
            for file in folder.glob("*.yaml"):
                if file.stem != now and file.stem not in versions:
                    file.unlink()

    def versions(self, script: Script) -> list[str]:
        """For each event since the last mark. It is empty for those after all that are known."""
        aligned = self._aligned(fingerprints(script))
        return aligned[len(aligned) - len(script.eras[-1]) :]

    def rules(self, version: str) -> RulesCopy:
        assert self._folder
        return RulesCopy({}).changed_by(read_yaml(self._folder / f"{version}.yaml", Problems()))

    def _aligned(self, prints: list[str]) -> list[str]:
        """An event that was corrected, or put in later, belongs to the time of the next."""
        old, found = self._journal, [""] * len(prints)
        pairs = enumerate(zip(old.fingerprints, prints, strict=False))
        same = next((n for n, (a, b) in pairs if a != b), min(len(old.fingerprints), len(prints)))
        found[:same] = old.versions[:same]
        matcher = SequenceMatcher(None, old.fingerprints[same:], prints[same:], autojunk=False)
        for was, now, size in matcher.get_matching_blocks():
            found[same + now : same + now + size] = old.versions[same + was : same + was + size]
        for place in reversed(range(len(found) - 1)):
            found[place] = found[place] or found[place + 1]
        return found


def version_of(game: Ruleset, script: Script) -> str:
    return digest(game.digest, {name: node.plain() for name, node in script.values.items()})[:12]


def fingerprints(script: Script) -> list[str]:
    events = (event for _, events in script.sessions for event in events)
    return [_fingerprint(event) for event in events if event.kind != OLD_RULES]


def _fingerprint(event: Event) -> str:
    doing = {key: node.plain() for key, node in event.keys.items() if key not in _REMARKS}
    return digest(doing)[:8]


def _differences(was: object, now: object, path: tuple[str, ...]) -> Iterator[str]:
    """A field that the rules have added or dropped is no part of the past."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key in (key for key in was if key in now):
            yield from _differences(was[key], now[key], (*path, key))
    elif as_text(was) != as_text(now):
        yield f"{'.'.join(path)} was {as_text(was)[:60]}, and is {as_text(now)[:60]}"
