"""`rulewright play` with no arguments: its questions, and a whole evening in a real terminal."""

import contextlib
import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from campaign.harbour import CAST, FILE, RULES, cast_of, harbour, with_events
from campaign.test_play import play, sessions, text
from helpers import project, write
from rulewright.cli import rulewright

START = with_events("- set: {ilsa.bonds.guild.rating: 1}\n")
DUEL = """
scales: {stance: [low, high, wild]}
records:
  fencer: {fields: {name: text, wind: {type: 0..3, default: 1}}}
catalogues:
  rivals: {record: fencer, items: {don: {name: The Don}}}
rules:
  lunge:
    inputs: {me: fencer, foe: fencer, stance: stance, effort: 0..3}
    aim: hits
    steps:
      - require: effort <= me.wind
      - require: stance != "wild" or me.wind > 1
      - hits = 2d6!
      - {choose: bonus, from: [2, 1, 10], text: Press on?}
      - hits += bonus
  rest:
    inputs: {me: fencer, why: text}
    steps: [die = d6, {require: me.wind == 0}]
  finish:
    inputs: {me: fencer, foe: fencer}
    steps: [require: foe.wind == 0]
  cheat:
    inputs: {me: fencer}
    steps: [{require: d2 == 2}]
"""


@pytest.fixture
def answer(monkeypatch):
    """Gives all that is shown, with each answer after its question. The input then ends."""
    monkeypatch.setattr("rulewright.cli.play.is_terminal", lambda: True)
    monkeypatch.setattr("rulewright.cli.play.finding.is_terminal", lambda: True)

    def answer(folder, answers):
        typed = answers.replace("|", "\n") + "\n"
        with contextlib.chdir(folder):
            result = CliRunner().invoke(rulewright, ["play"], typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return answer


def menu(output, question):
    lines = output.partition(question)[2].partition("\nWhich")[0].splitlines()[1:]
    return [line.split(maxsplit=1)[1] for line in lines]


def test_only_what_is_legal_is_offered(tmp_path, answer):
    campaign = "cast: {ann: {type: fencer}, bo: {type: fencer}, cy: {type: fencer}}\n"
    campaign += "sessions: [{events: [retire: cy]}]"
    folder = project(tmp_path, {"content/rules.yaml": DUEL, FILE: campaign})
    told = answer(folder, "ann|lunge|don|wild|high|2|1|7 1|6 2|3|3|1|Olé")
    assert menu(told, "Who acts?")[:2] == ["Ann (ann)", "Bo (bo)"] and "Cy" not in told
    assert menu(told, "Which move") == ["Lunge", "Cheat"]
    assert menu(told, "Foe?") == ["Bo", "The Don (rivals.don)", "A new one"]
    assert menu(told, "Stance?") == ["Low", "High"]
    assert "Effort (0 to 1)" in told and "can't show 7" in told and "And then" in told
    answer(folder, "ann|lunge|bo|low|0|1 1||")
    event, best = sessions(folder)[0]["events"][-2:]
    assert best["choices"] == [10]
    assert event["with"] == {"me": "ann", "foe": "rivals.don", "stance": "high", "effort": 1}
    assert (event["dice"], event["choices"], event["note"]) == ([6, 2, 3], [1], "Olé")


def test_a_campaign_is_made_and_run_by_answers_alone(tmp_path, answer):
    folder = project(tmp_path, {"content/rules.yaml": RULES})
    answer(
        folder,
        "Coast|add|character|Ilsa|0||||Oars, Knots|1|Odo|21|9||||"
        # Nobody may start out of luck, so it asks again, with those answers as they were.
        "||2|||||||||"
        "|secret||add|ilsa|bonds|Crown|4|warm|"
        "|session|One||"
        "|1|bond test|each|9|20|Spring."
        "|set|luck|5|"
        "|reveal|1||"
        "|retire|odo||roll|dice|2d6|||undo|remove|oars||quit",
    )
    ilsa = cast_of(folder)["ilsa"]
    assert (ilsa["luck"], ilsa["skills"]) == (5, ["Knots"])
    assert "name: Ilsa\n    luck: 2\n" in text(folder)
    assert [bond["rating"] for bond in ilsa["bonds"].values()] == [10, 3]
    assert "crown: {subject: Crown, rating: 4, mood: warm, secret: true}" in text(folder)
    kinds = [next(iter(event)) for event in sessions(folder)[0]["events"]]
    assert kinds == ["rule", "rule", "set", "set", "retire", "remove"]


def test_an_old_event_is_corrected_after_a_look_at_what_follows(tmp_path, answer):
    folder = harbour(tmp_path, CAST, **{"content/campaigns/other.yaml": "title: Other"})
    for die in 9, 13:
        play(folder, f"test bond=ilsa.bonds.tobin --dice {die}")
    before = text(folder)
    assert "ends in frays" in answer(folder, "coast|correct|1|dice|20|n")
    assert text(folder) == before
    answer(folder, "coast|correct|1|dice|20|y|correct||inputs|guild|y|correct|1|never")
    assert [bond["rating"] for bond in cast_of(folder)["ilsa"]["bonds"].values()] == [12, 1]


class Terminal:
    def __init__(self, folder):
        self._ours, theirs = os.openpty()
        # Opening its terminal makes that the one whose Ctrl-C reaches the new session.
        # Tests that run in the background inherit that it is ignored.
        script = (
            "import os, signal; os.open(os.ttyname(0), os.O_RDWR); "
            "signal.signal(signal.SIGINT, signal.default_int_handler); "
            "import rulewright.cli as c; c.main()"
        )
        command, ends = [sys.executable, "-c", script, "play"], ("stdin", "stdout", "stderr")
        self.process = subprocess.Popen(
            command, cwd=folder, start_new_session=True, **dict.fromkeys(ends, theirs)
        )
        os.close(theirs)
        self.shown, self._read = "", 0

    def at(self, prompt, keys):
        while (found := self.shown.find(prompt, self._read)) < 0:
            assert select.select([self._ours], [], [], 120)[0], self.shown
            self.shown += os.read(self._ours, 65536).decode(errors="replace")
        self._read = found + len(prompt)
        # Python misses a Ctrl-C that comes between its prompt and its read, as no finger can.
        status = Path(f"/proc/{self.process.pid}/status")
        while keys and re.search(r"State:\s+[RD]", status.read_text()):
            time.sleep(0.01)
        os.write(self._ours, keys.encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)


@pytest.mark.skipif(sys.platform != "linux", reason="It takes a pseudo-terminal of its own.")
@pytest.mark.parametrize("stop", ["\x03", "\x04"], ids=["ctrl-c", "end of input"])
def test_an_evening_in_a_terminal(tmp_path, stop):
    folder = harbour(tmp_path, START)
    with contextlib.closing(Terminal(folder)) as terminal:
        terminal.at("Which: ", "1\n")
        terminal.at("Which: ", "bond test\n")
        terminal.at("Roll d20 (Enter does it for you): ", "")
        # The file is not held meanwhile, and what is written now is not lost.
        play(folder, "--set ilsa.bonds.tobin.rating=15")
        terminal.at("", "14\n")
        terminal.at("Note (Enter for none): ", stop)
        terminal.at("Which: ", "")
        write(folder, {"content/rules.yaml": RULES.replace("Bond test", "Trial")})
        terminal.at("", "list\n")
        terminal.at("Which: ", "1\n")
        terminal.at("Trial", "")
        terminal.at("Which: ", stop)
        terminal.at("Which: ", "note\n")
        terminal.at("What happened: ", stop)
        terminal.at("Which: ", "undo\n")
        terminal.at("Which: ", stop)
        terminal.at("Everything is saved.", "")
        assert terminal.process.wait() == 0
    assert "Traceback" not in terminal.shown and "rises from 15 to 16" in terminal.shown
    assert "Took back" in terminal.shown and "dice: [14]" in terminal.shown
    assert cast_of(folder)["ilsa"]["bonds"]["tobin"]["rating"] == 15
