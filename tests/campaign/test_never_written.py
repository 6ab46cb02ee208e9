"""What a reader gets is, byte for byte, what they would get if no other secret had been written."""

import json
import random
import shutil

import pytest

from campaign.harbour import harbour, published
from rulewright.project.build.checking import check_project
from rulewright.project.players import find_player

HEROES = ("ilsa", "odo")
SECRECIES = (False, False, False, True, ["ilsa"], ["odo"], ["odo", "ilsa"])
NAMES = ("Ilsa", "Odo", "The Crown", "The Guild", "Wren")


class Twins:
    """Writes a random campaign twice: `whole`, and `plain` with only what the reader is in on.

    In `plain` nobody else is in on that, so the reader can't tell who is.
    """

    def __init__(self, seed, reader):
        self.random, self.reader, self.count = random.Random(seed), reader, 0
        self.pick = self.random.choice
        # By holder and id, each bond's secrecy. The holders who aren't heroes have one too.
        self.bonds, self.members, self.retired = {}, {}, set()
        self.whole, self.plain = ({"cast": {}, "sessions": []} for _ in range(2))
        for name in self.random.sample([*HEROES, "m0"], 3):
            self.whole["cast"][name], plain = self.member(name)
            self.plain["cast"] |= {name: plain} if plain else {}
        for _ in range(3):
            secrecy = self.pick(SECRECIES)
            pairs = [self.event(is_quiet=secrecy is not False) for _ in range(8)]
            self.whole["sessions"].append({"secret": secrecy, "events": [w for w, _ in pairs]})
            if self.knows(secrecy):
                events = [plain for _, plain in pairs if plain]
                self.plain["sessions"].append({"secret": self.own(secrecy), "events": events})

    def knows(self, *secrecies):
        return all(
            each is False or (each is not True and self.reader in each) for each in secrecies
        )

    def own(self, secrecy):
        return secrecy and [self.reader]

    def marked(self, keys, secrecy, plain=None):
        known = (plain or keys) | {"secret": self.own(secrecy)}
        return keys | {"secret": secrecy}, known if self.knows(secrecy) else None

    def number(self):
        self.count += 1
        return self.count

    def member(self, name):
        self.members[name] = False if name in HEROES else self.pick(SECRECIES[2:])
        self.bonds[name] = {}
        made = [self.bond(name) for _ in range(self.random.randint(0, 4))]
        keys = {"type": "character", "name": name.title() if name in HEROES else self.pick(NAMES)}
        whole = {id_: bond for id_, bond, _ in made}
        plain = {id_: bond for id_, _, bond in made if bond}
        return self.marked(keys | {"bonds": whole}, self.members[name], keys | {"bonds": plain})

    def bond(self, holder):
        """Its id may be a member's, or that of a bond that has gone."""
        free = [id_ for id_ in ("m0", "odo", "b1", "b2") if id_ not in self.bonds[holder]]
        id_ = self.pick([*free, f"c{self.number()}"])
        self.bonds[holder][id_] = secrecy = self.pick(SECRECIES)
        keys = {"subject": self.pick(NAMES), "rating": self.random.randint(17, 20)}
        return id_, *self.marked(keys, secrecy)

    def event(self, is_quiet):
        """In a secret session, `is_quiet`, it leaves nothing behind."""
        kinds = ["note", "member_joins", "add", "season", "bargain", "echo", "leave"]
        kinds += ["inherit"] * (not self.retired) + ["on_bond"] * 6
        whole, plain = getattr(self, "note" if is_quiet else self.pick(kinds))()
        if self.pick([True, False]):
            note = {"note": f"Note {self.number()}"}
            return whole | note, plain and plain | note
        return whole, plain

    def holder(self):
        return self.pick([name for name in self.members if name not in self.retired])

    def seen(self, holder, whole, plain):
        return whole, plain if self.knows(self.members[holder]) else None

    def note(self):
        return self.marked({"note": f"Story {self.number()}"}, self.pick(SECRECIES))

    def member_joins(self):
        whole, plain = self.member(name := f"m{self.number()}")
        return {"add": {name: whole}}, plain and {"add": {name: plain}}

    def leave(self):
        name = self.pick([name for name in self.members if name not in HEROES])
        event = {"unretire" if name in self.retired else "retire": name}
        self.retired ^= {name}
        return self.seen(name, event, event)

    def add(self):
        id_, whole, plain = self.bond(holder := self.holder())
        path = f"{holder}.bonds.{id_}"
        return self.seen(holder, {"add": {path: whole}}, plain and {"add": {path: plain}})

    def season(self):
        bonds = self.bonds[holder := self.holder()]
        event = {"rule": "season", "with": {"bonds": f"{holder}.bonds"}}
        playing = [id_ for id_ in bonds if f"{holder}.bonds.{id_}" not in self.retired]
        dice = {id_: self.random.randint(1, 20) for id_ in playing}
        shown = [face for id_, face in dice.items() if self.knows(bonds[id_])]
        return self.seen(holder, event | {"dice": dice}, event | {"dice": shown})

    def bargain(self):
        terms = {"entity": f"Spirit {self.number()}", "binding": "Never sleep"}
        given = {"hero": self.pick(HEROES), "id": f"d{self.count}"}
        terms["revealed"] = self.pick([True, False])
        pair = self.marked(terms, self.pick(SECRECIES))
        return [each and {"rule": "bargain", "with": given | {"terms": each}} for each in pair]

    def echo(self):
        return ({"rule": "echo", "with": {"hero": self.pick(HEROES)}},) * 2

    def inherit(self):
        hero, heir = self.random.sample(HEROES, 2)
        self.bonds[heir] = dict(self.bonds[hero])
        return ({"rule": "inherit", "with": {"hero": hero, "heir": heir}},) * 2

    def on_bond(self):
        if not (bonds := self.bonds[holder := self.holder()]):
            return self.note()
        id_ = self.pick(list(bonds))
        path, secrecy = f"{holder}.bonds.{id_}", bonds[id_]
        events = [{"unretire": path}]
        if path not in self.retired:
            events = [
                {"rule": "test", "with": {"bond": path}, "dice": self.random.randint(1, 20)},
                {"set": {f"{path}.mood": self.pick(["cool", "warm"])}},
                {"retire": path},
            ]
        event = self.pick([*events, {"remove": path}])
        self.retired -= {path}
        self.retired |= {path} if "retire" in event else set()
        if "remove" in event:
            del bonds[id_]
        return self.seen(holder, event, event if self.knows(secrecy) else None)


def texts(seed, reader):
    twins = Twins(seed, reader)
    return json.dumps(twins.whole, indent=1), json.dumps(twins.plain, indent=1)


@pytest.mark.parametrize("reader", ["", "ilsa"])
@pytest.mark.parametrize("seed", range(8))
def test_no_page_differs_by_a_byte(tmp_path, seed, reader):
    whole, plain = map(harbour, (tmp_path / "a", tmp_path / "b"), texts(seed, reader))
    assert published(whole, player=reader) == published(plain, player=reader) != {}


def test_the_twins_do_differ_for_the_gm(tmp_path):
    whole, plain = map(harbour, (tmp_path / "a", tmp_path / "b"), texts(0, "ilsa"))
    first, second = published(whole, gm=True), published(plain, gm=True)
    for name in ("chronicle", "map", "history", "sheets"):
        assert first[name] != second[name]


@pytest.mark.slow
@pytest.mark.parametrize("reader", ["", "ilsa"])
def test_nothing_that_is_staged_or_printed_differs_by_a_byte(tmp_path, reader):
    made = []
    for text in texts(100, reader):
        shutil.rmtree(tmp_path / "content", ignore_errors=True)
        player = find_player(harbour(tmp_path, text), "ilsa")
        checked = check_project(tmp_path, player=player if reader else None)
        checked.problems.raise_errors()
        printed = {str(each.path): each.draft().job for each in checked.documents}
        assert "pdf/cast/coast/odo-a4.pdf" in printed
        made.append((checked.files, checked.config, printed))
    assert made[0] == made[1]
