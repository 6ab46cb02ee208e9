"""Warnings of notes that players won't get, on events that don't say that they are secret.

Such a note may tell the secret, so it is shown only where the event has `public: note`.
"""

from collections.abc import Iterator
from functools import cache, partial

from rulewright.campaign.edition import CampaignEdition
from rulewright.campaign.replay.events import Campaign, Moment
from rulewright.campaign.secrets.censor import Censor
from rulewright.campaign.secrets.marks import Path, within
from rulewright.source.secrecy import Secrecy, ids_in
from rulewright.support.problems import Problem

_MOST_LINES = 12


def lost_notes(campaign: Campaign, first: int = 0) -> Iterator[Problem]:
    """From the event with that index on. The notes that one secret hides share a warning."""
    censor = cache(partial(Censor, campaign.cast, campaign.moments))
    wanted = set(campaign.moments[first:])
    by_secret: dict[Path, list[Moment]] = {}
    for heading, moments in campaign.sessions:
        readers = ids_in(heading.secret) or ids_in(campaign.heading.secret) or ("",)
        for moment in moments:
            event, marks = moment.event, moment.marks
            if not (event.note and moment in wanted):
                continue
            if heading.secret is True and marks.shows_note:
                message = "players won't see this note, since its whole session is secret"
                fix = "Move the note to a session that they see."
                yield Problem(event.keys["note"].key_where, message, fix, "warning")
            is_said = heading.secret is True or event.secret or marks.strays
            if not (is_said or any(censor(each).public(moment) for each in readers)):
                by_secret.setdefault(_cause(moment, censor(readers[0])), []).append(moment)
    if by_secret:
        gms = CampaignEdition(campaign, gm=True)
        for path, moments in by_secret.items():
            number = campaign.moments.index(moments[0]) + 1
            yield _warning(path, moments, number, next(gms.scenes(moments[:1])).secret)


def _cause(moment: Moment, censor: Censor) -> Path:
    """The outermost secret that the event names, if there is one."""
    hidden = sorted(censor.all_hidden(moment), key=lambda path: (len(path), path))
    named = (path for path in hidden if any(within(own, [path]) for own in moment.named))
    return next(named, ())


def _warning(path: Path, moments: list[Moment], number: int, secrecy: Secrecy) -> Problem:
    why = f"names {'.'.join(path)}, which is secret" if path else "shows them nothing else"
    ids = ids_in(secrecy)
    mark = f"[{', '.join(ids)}]" if ids else "true"
    option = f"--known-to {','.join(ids)}" if ids else "--secret"
    fix = f'If it is secret too, give the event "secret: {mark}". To show it, add "public: note".'
    fix += f"\nOr give {option} or --public note to: rulewright play --correct {number}"
    first, *others = (moment.event.keys["note"].key_where for moment in moments)
    if others:
        lines = ", ".join(str(where.line) for where in others[:_MOST_LINES])
        more = " and later" * (len(others) > _MOST_LINES)
        fix += f"\nThe same goes for line{'s' * (len(others) > 1)} {lines}{more}."
    return Problem(first, f"players won't see this note, since its event {why}", fix, "warning")
