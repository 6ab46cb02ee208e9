"""Warnings of notes that players won't get, on events that don't say that they are secret.

Such a note may tell the secret, so it is shown only where the event has `public: note`.
"""

from collections.abc import Iterator

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.replay.events import Campaign, Moment
from rulewright.campaign.secrets.censor import Censor
from rulewright.campaign.secrets.marks import Path, within
from rulewright.source.secrecy import Secrecy
from rulewright.support.problems import Problem

_MOST_LINES = 12


def lost_notes(campaign: Campaign, first: int = 0) -> Iterator[Problem]:
    """From the event with that index on. The notes that one secret hides share a warning."""
    censor, wanted = Censor(campaign.cast, campaign.moments), set(campaign.moments[first:])
    by_secret: dict[Path, list[Moment]] = {}
    for heading, moments in campaign.sessions:
        for moment in moments:
            event, marks = moment.event, moment.marks
            if not (event.note and moment in wanted):
                continue
            if heading.secret and marks.shows_note:
                message = "players won't see this note, since its whole session is secret"
                fix = "Move the note to a session that they see."
                yield Problem(event.keys["note"].key_where, message, fix, "warning")
            elif not (heading.secret or event.secret or marks.strays or censor.public(moment)):
                by_secret.setdefault(_cause(moment, censor), []).append(moment)
    gms = CampaignEdition(campaign, gm=True) if by_secret else None
    for path, moments in by_secret.items():
        assert gms
        yield _warning(path, moments, next(gms.scenes(moments[:1])).secret)


def _cause(moment: Moment, censor: Censor) -> Path:
    """The outermost secret that the event names, if there is one."""
    fields = censor.hidden(moment.before) | censor.hidden(moment.after)
    hidden = sorted(fields.union(*censor.hidden_at(moment)), key=lambda path: (len(path), path))
    named = (path for path in hidden if any(within(own, [path]) for own in moment.named))
    return next(named, ())


def _warning(path: Path, moments: list[Moment], secrecy: Secrecy) -> Problem:
    why = f"names {'.'.join(path)}, which is secret" if path else "shows them nothing else"
    mark = f"[{', '.join(secrecy)}]" if isinstance(secrecy, tuple) else "true"
    fix = f'If it is secret too, give the event "secret: {mark}". To show it, add "public: note".'
    first, *others = (moment.event.keys["note"].key_where for moment in moments)
    if others:
        lines = ", ".join(str(where.line) for where in others[:_MOST_LINES])
        more = " and later" * (len(others) > _MOST_LINES)
        fix += f"\nThe same goes for line{'s' * (len(others) > 1)} {lines}{more}."
    return Problem(first, f"players won't see this note, since its event {why}", fix, "warning")
