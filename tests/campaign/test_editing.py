"""Adding to a campaign's text, changing it and taking back, in every layout that YAML allows."""

from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.campaign.file.editing import YamlText
from rulewright.campaign.file.rewriting import Rewrite, parsed
from rulewright.support.locations import Source, composed

EVENTS = ("sessions", 0, "events")
NEW = {"rule": "test", "with": {"bond": "a.b"}, "dice": [3, -1]}
NEW_READ = {"rule": "test", "with": {"bond": "a.b"}, "dice": ["3", "-1"]}

WITH_EVENTS = {
    "indented": "sessions:\n  - title: One\n    events:\n      - note: a\n",
    "not indented": "sessions:\n- title: One\n  events:\n  - note: a\n",
    "four spaces": "sessions:\n    -   events:\n            -   note: a\n",
    "no last newline": "sessions:\n  - events:\n      - note: a",
    "windows": "\ufefftitle: é😀\r\nsessions:\r\n  - events:\r\n      - note: a # b\r\n",
    "keys after": "sessions:\n  - events:\n      - note: a\n    title: One\n\n# Cast\ncast: {}\n",
    "comments": "sessions:\n  - events: # all\n      - note: a\n        # more\n\n# end\n",
    "block": "sessions:\n  - events:\n      - note: |\n          a\n\n          # b\n\ncast:\n",
    "folded plain text": "sessions:\n  - events:\n      - note: a\n          b\n",
    "dash alone": "sessions:\n  - events:\n      -\n        # c\n        note: a\n",
    "alias": "sessions:\n  - events:\n      - &again {note: a}\n      - *again\n",
    "anchor": "sessions:\n  - events:\n      - &again\n        note: a\n",
    "empty value": "sessions:\n  - events:\n      - note: a\n        with:\n\ncast:\n",
    "brackets": "sessions:\n  - events: [{note: a}]  # c\n",
    "brackets over lines": "sessions:\n  - events: [\n      {note: a},  # c\n    ]\n",
    "json": '{"sessions": [{"events": [{"note": "a"}]}]}',
    "document marks": "---\nsessions:\n  - events:\n      - note: a\n...\n",
    "line separator": 'title: "a\u2028b"\nsessions:\n  - events:\n      - note: e\u0301\n',
}
WITHOUT_EVENTS = {
    "no key": "sessions:\n  - title: One # c\n",
    "nothing": "sessions:\n  - events:\n    title: One\n",
    "nothing and a comment": "sessions:\n  - events:  # c\n      # - note: d\n",
    "null": "sessions:\n  - events: ~\n",
    "empty brackets": "sessions:\n  - events: [] # c\n    title: One\n",
    "comment in brackets": "sessions:\n  - events: [ # c\n    ]\n",
    "braces": "sessions:\n  - {title: One}\n",
    "empty braces": "sessions: [{}]\n",
    "nothing in braces": "sessions:\n  - {events: , title: One}\n",
    "brackets in braces": "sessions:\n  - {events: []}\n",
}


def read(text):
    return yaml.load(text, yaml.BaseLoader)


def appended(text, event=NEW):
    document = YamlText(text)
    return document.appended(document.root.items("sessions")[-1], "events", [event])


def rewrite_of(text):
    source = Source(Path("a.yaml"), composed(text.removeprefix("\ufeff").replace("\r\n", "\n")))
    return Rewrite(SimpleNamespace(text=text, source=source), parsed(source))


def undone(text):
    rewrite = rewrite_of(text)
    rewrite.erase(EVENTS, [len(read(text)["sessions"][0]["events"]) - 1])
    return rewrite.checked()[0]


@pytest.mark.parametrize("text", WITH_EVENTS.values(), ids=WITH_EVENTS)
def test_an_event_is_added_and_taken_back_to_the_byte(text):
    expected = read(text)
    expected["sessions"][-1]["events"].append(NEW_READ)
    assert read(appended(text)) == expected
    assert undone(appended(text)) == text


@pytest.mark.parametrize("text", WITH_EVENTS.values(), ids=WITH_EVENTS)
def test_an_event_written_by_hand_is_taken_back(text):
    expected, found = read(text), read(undone(text))
    events = expected["sessions"][-1].pop("events")
    assert list(found["sessions"][-1].pop("events")) == events[:-1]
    assert found == expected


@pytest.mark.parametrize("text", WITHOUT_EVENTS.values(), ids=WITHOUT_EVENTS)
def test_a_first_event_is_added_and_comments_stay(text):
    expected = read(text)
    expected["sessions"][-1]["events"] = [NEW_READ]
    assert read(appended(text)) == expected
    assert appended(text).count("#") == text.count("#")


@pytest.mark.parametrize("text", ["", "# c\n", "title: A", "sessions:\n", "sessions: []\n", "{}"])
def test_a_first_session_is_added(text):
    document = YamlText(text)
    added = document.appended(document.root, "sessions", [{"title": "One", "events": None}])
    assert read(added)["sessions"][0]["title"] == "One"
    assert read(appended(added))["sessions"][0]["events"] == [NEW_READ]


def test_new_lines_end_as_the_others_do():
    text = appended(WITH_EVENTS["windows"])
    assert text.count("\n") == text.count("\r\n") == 7


@settings(max_examples=300)
@given(st.text() | st.text("a1 :#-,'\"[]{}\n\\~?"), st.sampled_from(["indented", "brackets"]))
def test_any_text_is_written_so_that_it_reads_back(text, layout):
    event = {"note": text, "with": {"name": text}}
    assert read(appended(WITH_EVENTS[layout], event))["sessions"][-1]["events"][-1] == event
    rewrite = rewrite_of(WITH_EVENTS[layout])
    rewrite.change((*EVENTS, 0), event)
    (found,) = read(rewrite.checked()[0])["sessions"][-1]["events"]
    assert found == event


NOTES = st.sampled_from(["a", "b: #1", ["1", "2"], {"x": "1"}, {"y": {"z": "2"}, "x": "3"}])
KEYS = st.dictionaries(st.sampled_from(["note", "with", "dice", "rule"]), NOTES, min_size=1)
SEVERAL = {
    "lines": """\
sessions:
- events:  # c
    # c
  - note: a  # c
    with:  # c
      x: 1  # c
    dice:
      - 1  # c
      - 2
  # c
  - {rule: a, with: {x: 2, y: 3}}  # c
  -
    dice: [1,  # c
      2]
""",
    "brackets": """\
sessions:
- {events: [ {note: a,  # c
    with: {x: 1}, dice: [1, 2], },  # c
  {rule: a}, {note: "#"}, ]}  # c
""",
}


@settings(max_examples=150)
@given(
    st.sampled_from([*SEVERAL.values(), *(t for n, t in WITH_EVENTS.items() if n != "alias")]),
    st.lists(st.none() | st.just("erase") | KEYS, min_size=3, max_size=3),
)
def test_any_events_are_changed_or_erased_at_once(text, fates):
    rewrite, expected = rewrite_of(text), read(text)
    events = expected["sessions"][0]["events"]
    fates = fates[: len(events)]
    for place, fate in enumerate(fates):
        if isinstance(fate, dict):
            rewrite.change((*EVENTS, place), fate)
    rewrite.erase(EVENTS, [place for place, fate in enumerate(fates) if fate == "erase"])
    found = read(new := rewrite.checked()[0])
    kept = [fate or old for fate, old in zip(fates, events, strict=True) if fate != "erase"]
    assert list(found["sessions"][0].pop("events")) == kept
    del expected["sessions"][0]["events"]
    assert found == expected
    assert any(fates) or new == text


@pytest.mark.parametrize("text", SEVERAL.values(), ids=SEVERAL)
@given(value=NOTES)
def test_new_values_leave_every_comment(text, value):
    rewrite = rewrite_of(text)
    for place, event in enumerate(read(text)["sessions"][0]["events"]):
        keys = {key: value for key in event if key != "with"}
        rewrite.change((*EVENTS, place), event | keys | {"new": value})
    assert rewrite.checked()[0].count("# c") == text.count("# c")


@pytest.mark.parametrize("text", [*SEVERAL.values(), *WITH_EVENTS.values()])
def test_an_event_is_put_in_anywhere(text):
    for place in range(len(read(text)["sessions"][0]["events"]) + 1):
        rewrite, expected = rewrite_of(text), read(text)
        rewrite.insert(EVENTS, place, [NEW])
        expected["sessions"][0]["events"].insert(place, NEW_READ)
        new = rewrite.checked()[0]
        assert read(new) == expected
        rewrite = rewrite_of(new)
        rewrite.erase(EVENTS, [place])
        assert rewrite.checked()[0] == text
