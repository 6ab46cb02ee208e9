"""Writes down what one version of Rulewright makes: `outputs.py PART SOURCES DESTINATION`.

same_output.py runs it with each version's Python, so it uses nothing but the command line.
SOURCES is the checkout whose games are read.
"""

import contextlib
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import yaml
from click.testing import CliRunner

from rulewright.cli import rulewright

# These lines come and go with the machine's load.
PROGRESS = re.compile(r"^(Checking|Making PDFs|Building the site)(: \d+ of \d+)?\n", re.MULTILINE)
DICE = ["2d6", "4d6kh3", "2d20kl1 + 3", "3d6!", "d10!!", "count(5d10, 8..)", "matches(5d6)", "2d"]


class Recorder:
    """Runs commands in the current folder, and keeps what they print and write."""

    def __init__(self, sources, destination):
        self.sources, self.destination = sources, destination

    def run(self, *words, after=""):
        words = [str(word) for word in words]
        result = CliRunner().invoke(rulewright, words, prog_name="rulewright")
        line = shlex.join(words) + (after and f"  # after {after}")
        name = re.sub(r"[^\w=.]+", "-", line)[:80].strip("-")
        stderr = PROGRESS.sub("", result.stderr)
        if not isinstance(result.exception, SystemExit | None):
            stderr += repr(result.exception)
        told = f"$ {line}\n{result.stdout}--- stderr\n{stderr}--- exit {result.exit_code}\n"
        file = self._place(f"{name}-{zlib.crc32(line.encode()):08x}.txt")
        file.write_bytes(told.replace(str(Path.cwd()), ".").encode())
        return result.stdout

    def run_both(self, *words):
        self.run(*words)
        return self.run(*words, "--json")

    def keep(self, made):
        if Path(made).exists():
            shutil.move(made, self._place(made))

    def _place(self, name):
        path = self.destination / Path.cwd().name / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def projects(self):
        """Goes into a fresh copy of each project in turn."""
        shutil.copytree(self.sources / "content", "showcase/content")
        shutil.copy(self.sources / "mkdocs.yml", "showcase")
        for saved in self.sources.glob("tests/releases/*/project"):
            shutil.copytree(saved, saved.parent.name)
        for folder in sorted(Path().iterdir()):
            with contextlib.chdir(folder):
                yield folder.name


def games():
    return sorted(file.parent for file in Path("content").rglob("rules.yaml"))


def exported(recorder, game):
    return json.loads(recorder.run("export", "--game", game))


def typed(inputs):
    return [f"{k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in inputs.items()]


def rules(recorder):
    """export, and the odds and seeded rolls of every rule and table."""
    for _ in recorder.projects():
        for game in games():
            found = exported(recorder, game)
            for name, rule in (found["rules"] | found["tables"]).items():
                surveyed = [each["inputs"] for each in rule.get("odds", ())] or [{}]
                action = [name, *typed(surveyed[len(surveyed) // 2]), "--game", game]
                recorder.run_both("odds", *action)
                recorder.run("roll", *action, "--seed", 1)
                recorder.run(
                    "roll", name, *typed(surveyed[-1]), "--game", game, "--seed=2", "--json"
                )


def cases(recorder):
    """The questions in tests/cases, and plain dice."""
    with contextlib.chdir(shutil.copytree(recorder.sources / "tests/cases", "cases")):
        for case in yaml.safe_load(Path("expected.yaml").read_bytes()):
            game = ["--game", case["game"]] if "game" in case else []
            recorder.run_both("odds", *shlex.split(case["run"]), *game)
            action = re.split(" --(?:of|given) ", case["run"])[0]
            recorder.run_both("roll", *shlex.split(action), *game, "--seed", 3)
        for dice in DICE:
            recorder.run_both("odds", dice)
            recorder.run_both("roll", dice, "--seed", 4)


def commands(recorder):
    """Help, schema, state, play and new."""
    for _ in recorder.projects():
        for file in sorted(Path("content").rglob("campaigns/*.yaml")):
            recorder.run_both("state", file)
            sessions = yaml.safe_load(file.read_bytes())["sessions"]
            events = [event for each in sessions for event in each.get("events") or ()]
            recorder.run("play", file, "--session", "Again", "--note", "Once more.")
            for seed, event in enumerate([each for each in events if "rule" in each][-4:]):
                flags = ["--seed", seed, *["--secret"] * (seed % 2)]
                recorder.run("play", file, event["rule"], *typed(event.get("with", {})), *flags)
            recorder.run("play", file, "--undo")
            recorder.keep(file)
    Path("empty").mkdir()
    with contextlib.chdir("empty"):
        recorder.run("--help")
        for name in rulewright.list_commands(None):
            recorder.run(name, "--help")
        recorder.run("schema")
        recorder.keep("schemas")
        recorder.run("new", "starter")
        for name in ("content", "mkdocs.yml", "schemas"):
            recorder.keep(f"starter/{name}")


def checks(recorder):
    """check, files and diff."""
    for _ in recorder.projects():
        recorder.run_both("check", "--coverage")
        recorder.run("check")
        recorder.run_both("files")
        recorder.run("files", "--gm")
        for git in ("init --quiet", "add content mkdocs.yml", "commit --quiet --message First"):
            author = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
            subprocess.run(["git", *author, *git.split()], check=True)
        for game in games():
            file = game / "rules.yaml"
            text = file.read_text(encoding="utf-8")
            name, value = re.search(r"^  (\w+): (\d+)$", text, re.MULTILINE).groups()
            edited = text.replace(f"  {name}: {value}\n", f"  {name}: {int(value) + 1}\n", 1)
            file.write_text(edited, encoding="utf-8")
        recorder.run("diff")
        recorder.run("diff", "--game", games()[-1], "--markdown", "--gm", "--all")


def mistyped(text, place, chance):
    """The text with a word or sign near that place changed for another of the file's own."""
    words = list(re.finditer(r"\w+|[^\w\s:]", text))
    word = next((each for each in words if each.start() >= place), words[-1])
    alike = [each[0] for each in words if each[0].isalnum() == word[0].isalnum()]
    return text[: word.start()] + chance.choice(alike) + text[word.end() :]


def mistakes(recorder):
    """The messages for seeded slips in rules, campaigns and blocks."""
    chance = random.Random(0)

    def slips(file, times, *command):
        text = file.read_text(encoding="utf-8")
        for place in chance.sample(range(len(text)), times):
            file.write_text(mistyped(text, place, chance), encoding="utf-8")
            recorder.run(*command, after=f"a slip at {place}")
        file.write_text(text, encoding="utf-8")

    def slip_in_block(block):
        return block[1] + mistyped(block[2], chance.randrange(len(block[2])), chance)

    for name in recorder.projects():
        small = name != "showcase"
        for game in games():
            slips(game / "rules.yaml", 300 if small else 40, "odds", "1", "--game", game)
        for file in sorted(Path("content").rglob("campaigns/*.yaml")):
            slips(file, 100 if small else 10, "state", file)
        pages = {file: file.read_text(encoding="utf-8") for file in sorted(Path().rglob("*.md"))}
        for number in range(10 if small else 1):
            for file, text in pages.items():
                slipped = re.sub(r"(?m)^(```\w+\n)([^`]+)", slip_in_block, text)
                file.write_text(slipped, encoding="utf-8")
            recorder.run("check", after=f"slips in blocks, round {number}")


def _editions(recorder, *flags):
    for _ in recorder.projects():
        recorder.run("build", *flags)
        recorder.run("build", "--gm", *flags)
        recorder.keep("site")
        recorder.keep("site-gm")


def site(recorder):
    """Both editions, without PDFs."""
    _editions(recorder, "--no-pdf")


def pdfs(recorder):
    """Both editions, whole."""
    _editions(recorder)


def printing(recorder):
    """The options of `print` that a build doesn't use."""
    for name in recorder.projects():
        if name == "showcase":
            continue
        orders = [["book", "--paper", "6x9", "--bleed", "3mm"], ["booklet", "--ink-saving", "--gm"]]
        found = exported(recorder, games()[0])
        orders += [["sheet", record, "--fillable"] for record in found["records"]]
        orders += [["cards", table, "--card", "tarot"] for table in found["tables"]]
        orders += [["cast", file] for file in sorted(Path("content").rglob("campaigns/*.yaml"))]
        orders += [["aid", "content/index.md", "--columns", "2"]]
        for number, order in enumerate(orders):
            recorder.run("print", *order, "--output", f"{order[0]}-{number}.pdf")
            recorder.keep(f"{order[0]}-{number}.pdf")


PARTS = {
    part.__name__: part for part in (rules, cases, commands, checks, mistakes, site, printing, pdfs)
}

if __name__ == "__main__":
    part, sources, destination = sys.argv[1:]
    # The sitemap has the day's date otherwise.
    os.environ["SOURCE_DATE_EPOCH"] = "1700000000"
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        PARTS[part](Recorder(Path(sources), Path(destination)))
