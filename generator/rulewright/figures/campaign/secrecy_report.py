"""What was just added to a campaign: the part that is hidden, and the part that players see."""

from collections.abc import Iterator

from rulewright.campaign.edition import CampaignEdition, edition
from rulewright.campaign.file.reading import Heading
from rulewright.campaign.replay.events import Campaign
from rulewright.campaign.secrets.censor import VisibleEvent
from rulewright.campaign.secrets.marks import Path, value_at
from rulewright.figures.campaign.chronicle import entry
from rulewright.figures.text.words import Words
from rulewright.language.values import Entries


def is_held_back(earlier: Campaign, now: Campaign) -> bool:
    """Whether players won't see a new event as one, in a campaign that they do see."""
    if not (players := edition(now, gm=False)):
        return False
    added = now.moments[len(earlier.moments) :]
    scenes = [] if now.sessions[-1][0].secret else list(players.scenes(added))
    rules = sum(bool(moment.resolution) for moment in added)
    return (len(scenes), sum(bool(scene.played) for scene in scenes)) != (len(added), rules)


def hidden_and_seen(earlier: Campaign, now: Campaign, words: Words) -> tuple[list[str], list[str]]:
    """Hidden is what only the GM's edition has gained. Seen is what the players' has."""
    whole, seen = (list(_gains(earlier, now, gm, words)) for gm in (True, False))
    return [line for line in whole if line not in seen], seen


def _gains(earlier: Campaign, now: Campaign, gm: bool, words: Words) -> Iterator[str]:
    old, new = edition(earlier, gm), edition(now, gm)
    if not (old and new):
        return
    heading = now.sessions[-1][0]
    if gm or not heading.secret:
        if len(now.sessions) > len(earlier.sessions):
            yield _session(heading)
        for scene in new.scenes(now.moments[len(earlier.moments) :]):
            if scene.played:
                yield f"The event {entry(scene, new.records, words).title}"
            if scene.note:
                yield f'The note "{" ".join(scene.note.split())}"'
    for name in old.cast | new.cast:
        before, after = (
            Entries({name: side.cast[name].values} if name in side.cast else {})
            for side in (old, new)
        )
        told = entry(VisibleEvent("", before, after, None), new.records | old.records, words)
        for effect in told.narration.effects:
            yield words("effect.owned", owner=told.title, name=effect.text)
    was, is_now = _retired(old), _retired(new)
    for path in sorted(was ^ is_now):
        if value_at({name: member.values for name, member in new.cast.items()}, path) is not None:
            yield f"{'.'.join(path)} is {'retired' if path in is_now else 'back in play'}"


def _retired(seen: CampaignEdition) -> set[Path]:
    members = {(member.id,) for member in seen.cast.values() if member.retired}
    return members.union(*(member.retired_entries for member in seen.cast.values()))


def _session(heading: Heading) -> str:
    title = f' called "{heading.title}"' if heading.title else ""
    return f"A new session{title}" + (f", dated {heading.date}" if heading.date else "")
