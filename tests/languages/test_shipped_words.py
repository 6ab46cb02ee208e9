"""Each language has every English phrase, with the same holes."""

import re

import pytest
import yaml

from rulewright.figures.text.conventions import conventions_of
from rulewright.figures.text.words import BUILT_IN_TEMPLATES

every_language = pytest.mark.parametrize("lang", ["de", "es", "fr", "it", "pt"])


def phrases(name):
    return yaml.load((BUILT_IN_TEMPLATES / name).read_bytes(), yaml.CBaseLoader)


def holes(text):
    return set(re.findall(r"\{\w*\}?", text))


@every_language
def test_it_has_the_english_keys(lang):
    own = phrases(f"languages/{lang}.yaml") | conventions_of(lang).phrases
    assert own.keys() ^ phrases("words.yaml").keys() == set()


@every_language
def test_each_phrase_has_the_english_holes(lang):
    english = phrases("words.yaml")
    for key, phrase in phrases(f"languages/{lang}.yaml").items():
        forms = phrase if isinstance(phrase, dict) else {"other": phrase}
        assert holes(forms["other"]) == holes(english[key]), key
        # The form for one may spell its number out.
        assert holes(forms.get("one", forms["other"])) ^ holes(english[key]) <= {"{count}"}, key
