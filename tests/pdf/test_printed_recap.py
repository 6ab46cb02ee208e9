"""A campaign's recap on paper: one page, and an honest word on what that leaves out."""

import re

import pytest

from campaign.harbour import FILE
from campaign.test_recap import CAST, RULES, SECRET_SESSIONS, one_session
from helpers import project, run
from pdf.paper import printed, tags
from rulewright.project.build.checking import check_project

RECAP = "pdf/recaps/coast-recap-a4.pdf"


def game(folder, campaign, **files):
    return project(folder, {"content/rules.yaml": RULES, FILE: campaign, **files})


def jobs(folder, **edition):
    checked = check_project(folder, **edition)
    assert [str(problem) for problem in checked.problems.errors] == []
    return {
        str(each.path): each.draft().job for each in checked.documents if each.path.suffix == ".pdf"
    }


@pytest.mark.slow
def test_a_session_of_any_length_takes_one_page_and_counts_what_is_left_out(tmp_path):
    bonds = ", ".join(f"b{n}: {{who: Friend{n}, rating: 9}}" for n in range(90))
    notes = [*(f"Story{n}" for n in range(89)), "Story89" + " and on" * 200]
    events = [
        f"{{set: {{ren.bonds.b{n}.rating: {2 + n % 7}}}, note: {note}}}"
        for n, note in enumerate(notes)
    ]
    rules = RULES.replace("  bond:\n", "  bond:\n    risks: [lean]\n", 1)
    cast = f"cast: {{ren: {{type: drifter, bonds: {{{bonds}}}}}}}\n"
    project(tmp_path, {"content/rules.yaml": rules, FILE: cast + one_session(*events)})
    pdf = printed(tmp_path, f"recap {FILE}")
    text = " ".join(pdf.text.split())
    assert len(pdf.reader.pages) == 1
    assert {"/H1", "/H2", "/H3", "/L", "/Table", "/TH"} <= {tag["/S"] for _, tag in tags(pdf)}
    left_out = dict(re.findall(r"(\w+) left out for room: (\d+) of 90", text))
    story, _, rest = text.partition("What changed")
    changes, _, risks = rest.partition("At risk")
    shown = {
        "Events": story.count("Story"),
        "Changes": changes.count("Friend"),
        "Risks": risks.count("Friend"),
    }
    assert {name: 90 - int(count) for name, count in left_out.items()} == shown
    assert min(shown.values()) >= 10
    assert "Story89" in story
    assert "[…] is cut short" in text


@pytest.mark.slow
def test_each_edition_prints_its_own_secrets_and_marks_them(tmp_path):
    game(tmp_path, CAST + SECRET_SESSIONS.rpartition("  - {title")[0])
    players, gm = (jobs(tmp_path, gm=gm)[RECAP] for gm in (False, True))
    assert "MARKER" not in "".join((players.html, *players.shorter))
    assert re.search(r'MARKER note <span class="rw-gm-only">Secret<', gm.html)
    text = " ".join(printed(tmp_path, f"recap {FILE} --player mara").text.split())
    assert set(re.findall(r"MARKER (\w+)", text)) == {"spy"}
    assert "FOR YOUR EYES ONLY" in text


def test_a_play_changes_only_the_recap_and_the_sheets_that_it_touches(tmp_path):
    campaign = CAST + one_session("note: They set out.")
    game(tmp_path, campaign, **{"content/campaigns/other.yaml": campaign})
    before = jobs(tmp_path)
    assert run(f"play {FILE} lean bond=ren.bonds.mara --dice 6,6", tmp_path).exit_code == 0
    changed = {name for name, job in jobs(tmp_path).items() if job != before[name]}
    assert {name for name in changed if "a4" in name} == {
        RECAP,
        "pdf/cast/coast-a4.pdf",
        "pdf/cast/coast/ren-a4.pdf",
    }


@pytest.mark.parametrize("sessions", ["", "sessions: [{secret: true, note: MARKER}]"])
def test_with_no_session_there_is_no_pdf(tmp_path, sessions):
    assert RECAP not in jobs(game(tmp_path, CAST + sessions))
    result = run(f"print recap {FILE}", tmp_path)
    assert result.exit_code == 1
    assert "has no session to recap" in result.output


def test_no_page_or_link_of_an_authors_is_taken_over(tmp_path):
    files = {
        "content/campaigns/coast/Recap.md": "# My own",
        "content/campaigns/other.yaml": CAST,
        "content/notes/deep/down/recap.md": "# Notes",
        "content/index.md": "[the notes](down/recap.md) and [ours](campaigns/other/recap.md)",
        "content/campaigns/about.md": "[[recap]]",
    }
    campaign = CAST + "  recap: {type: drifter}\n" + one_session("note: They set out.")
    checked = check_project(game(tmp_path, campaign, **files))
    pages = {name: file.decode() for name, file in checked.files.items() if name.endswith(".md")}
    assert "My own" in pages["campaigns/coast/Recap.md"]
    assert "They set out." in pages["campaigns/coast/recap-2.md"]
    assert "recap-2." in pages["campaigns/coast/index.md"]
    assert "Drifter" in pages["campaigns/coast/cast/recap.md"]
    assert "coast/Recap.md" in pages["campaigns/about.md"]
    assert "campaigns/other/recap.md" in pages["index.md"]
    assert RECAP in pages["downloads.md"]
    assert RECAP in pages["campaigns/coast/recap-2.md"]
