"""Loading and replaying 10,000 events, beside PyYAML loading that file. Prints a Markdown table.

Usage: python benchmarks/replay.py [--runs N]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import yaml
from builds import CHECKOUT, row, timed

GAME = CHECKOUT / "content/spindrift"
MEMBERS, BONDS, SESSIONS, EVENTS = 20, 5, 200, 10_000
FILE, CLOCK = Path("long.yaml"), Path("seconds.txt")


def write_campaign(members=MEMBERS, sessions=SESSIONS, events=EVENTS):
    """As `rulewright play` writes it: every event has its dice, and its results pinned."""
    from rulewright.campaign.event_writing import TypedCall, resolve
    from rulewright.campaign.file.editing import YamlText
    from rulewright.campaign.replay.events import load_campaign
    from rulewright.game.load import game_at
    from rulewright.source.nodes import Node
    from rulewright.support.problems import Problems

    lines = ["cast:"]
    for member in range(members):
        lines += [f"  m{member}:", "    type: character", f"    name: M{member}", "    bonds:"]
        lines += [f"      b{n}: {{subject: B{n}, rating: {8 + n}}}" for n in range(BONDS)]
    text = "\n".join([*lines, "sessions:\n"])
    FILE.write_text(text, encoding="utf-8")
    cast = load_campaign(FILE, game_at(GAME), Problems()).cast
    played = []
    for number in range(events):
        inputs = {"bond": Node.typed(f"m{number % members}.bonds.b{number // members % BONDS}")}
        rule = ("bond_test", "paired_test", "appeal", "end_season")[number // (members * BONDS) % 4]
        if rule == "paired_test":
            inputs["skill"] = Node.typed("12")
        played += resolve(cast, TypedCall(Node.typed(rule), inputs, seed=number))
    size = events // sessions
    for session in range(sessions):
        empty = YamlText(f"sessions:\n  - title: Session {session}\n")
        own = played[session * size : (session + 1) * size]
        text += empty.appended(empty.root.items("sessions")[0], "events", own).partition("\n")[2]
    FILE.write_text(text, encoding="utf-8")


def replay():
    """Loading the rules counts too."""
    from rulewright.campaign.replay.events import load_campaign
    from rulewright.game.load import game_at
    from rulewright.support.problems import Problems

    started = time.perf_counter()
    campaign = load_campaign(FILE, game_at(GAME), Problems())
    CLOCK.write_text(str(time.perf_counter() - started))
    assert sum(len(moments) for _, moments in campaign.sessions) == EVENTS


def load():
    started = time.perf_counter()
    campaign = yaml.load(FILE.read_text(encoding="utf-8"), yaml.CSafeLoader)
    CLOCK.write_text(str(time.perf_counter() - started))
    assert sum(len(session["events"]) for session in campaign["sessions"]) == EVENTS


def measured(step, folder):
    """The step's own time, without Python's start, and the peak memory of its process."""
    cost = timed([sys.executable, __file__, "--step", step.__name__], folder)
    return cost._replace(seconds=float((folder / CLOCK).read_text()))


def main():
    steps = {step.__name__: step for step in (write_campaign, replay, load)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--step", choices=steps, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.step:
        steps[arguments.step]()
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed([sys.executable, __file__, "--step", "write_campaign"], folder)
        pairs = [(measured(replay, folder), measured(load, folder)) for _ in range(arguments.runs)]
    print("| Work | Time, peak memory | Beside | Time, peak memory | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    row(f"Load and replay {EVENTS:,} events", "`yaml.load` with `CSafeLoader`", pairs, 3)


if __name__ == "__main__":
    main()
