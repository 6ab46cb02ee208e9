"""A project that an earlier release saved opens whole. Never edit one: mend the code instead."""

import json
import shutil
from pathlib import Path

import pytest

from helpers import run
from pdf.paper import Pdf
from releases.recording import addresses, fingerprint
from rulewright.project.build.checking import check_project

RELEASE = Path(__file__).parent / "c5ff40c"
ANSWERS = json.loads((RELEASE / "answers.json").read_bytes())
CAMPAIGN = "content/campaigns/winter.yaml"
SECRETS = (
    *("Quillfeather", "Marrowgate", "Barnaby", "Drowned bells", "Forged deeds"),
    *("Hollowmere", "Crowfoot", "Gallowglass"),
)


def copy(folder):
    return shutil.copytree(RELEASE / "project", folder, dirs_exist_ok=True)


def succeed(arguments, folder):
    result = run(arguments, folder)
    assert result.exit_code == 0, result.output
    return result.stdout


def old_part(new, old):
    """`new` without the keys that were added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: old_part(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(old_part, new, old))
    return new


def lost(site):
    def flat(files):
        return {*files, *(f"{file}#{name}" for file in files for name in files[file])}

    return flat(ANSWERS[site.name]) - flat(addresses(site))


def texts(site):
    return {
        file.relative_to(site).as_posix(): (
            Pdf(file.read_bytes()).text if file.suffix == ".pdf" else file.read_text("utf-8")
        )
        for file in site.rglob("*")
        if file.suffix in (".html", ".json", ".csv", ".pdf")
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return copy(tmp_path_factory.mktemp("saved"))


@pytest.fixture(scope="module")
def site(folder):
    succeed("build", folder)
    return folder / "site"


def test_it_is_as_the_release_left_it():
    assert fingerprint(RELEASE) == ANSWERS["fingerprint"]


def test_it_passes_the_checks(folder):
    """A later release may check more fully, and so have other warnings and notes."""
    old, new = ANSWERS["check"], json.loads(succeed("check --json", folder))
    assert new.keys() >= old.keys()
    assert new["ok"] is True
    assert [problem for problem in new["problems"] if problem["severity"] != "warning"] == []
    for remark in (*new["problems"], *new["notes"]):
        assert remark.keys() >= old["notes"][0].keys()


@pytest.mark.parametrize("command", ANSWERS["json"])
def test_json_keeps_every_key_and_value(folder, command):
    old, new = ANSWERS["json"][command], json.loads(succeed(command, folder))
    # As text, since Python holds 1, 1.0 and true to be equal.
    assert json.dumps(old_part(new, old), indent=1) == json.dumps(old, indent=1)


def test_every_address_is_kept(site):
    assert lost(site) == set()


def test_its_own_templates_and_words_are_used_and_its_secrets_kept(site):
    found = texts(site)
    for name, words in (
        ("guide/Riding.html", "Likelihood"),
        ("guide/Riding.html", "Sworn by the postmaster"),
        ("guide/Riding.html", "Hearsay, at 16.7%"),
        ("campaigns/winter/index.html", "Route: The Winter Round"),
        ("campaigns/winter/chronicle.html", "A wax key"),
        ("pdf/cast/winter/isolde-a4.pdf", "Warrant of Isolde Vane, for Night Post"),
        ("pdf/cast/winter/isolde-a4.pdf", "Under seal"),
    ):
        assert words in found[name]
    everything = " ".join(found.values())
    assert [word for word in (*SECRETS, "Unsaid") if word in everything] == []
    assert not (site / "pictures/hideout.svg").exists()


def test_the_gms_edition_is_whole_with_a_copy_of_every_old_template(tmp_path):
    """An author may have copied any of them, so each must still be given what it reads."""
    shutil.copytree(RELEASE / "built-in-templates", tmp_path / "templates")
    succeed("build --gm --no-pdf", copy(tmp_path))
    assert lost(tmp_path / "site-gm") == set()
    everything = " ".join(texts(tmp_path / "site-gm").values())
    assert [word for word in SECRETS if word not in everything] == []
    documents = {str(each.path): each for each in check_project(tmp_path).documents}
    for name in filter(lambda name: name.endswith("a4.pdf"), ANSWERS["site"]):
        assert "<main" in documents[name].draft().job.html
    assert "Letters after dark" in documents["pdf/rulebook.pdf"].draft().job.front


def test_play_carries_on_and_leaves_the_old_lines_alone(tmp_path):
    file = copy(tmp_path) / CAMPAIGN
    before = file.read_bytes()
    succeed(f"play {CAMPAIGN} ride courier=isolde --dice 6,6", tmp_path)
    assert file.read_bytes().startswith(before) and file.read_bytes() != before
    succeed(f"play {CAMPAIGN} --undo", tmp_path)
    assert file.read_bytes() == before
