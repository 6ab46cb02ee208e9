"""The look's settings, and how an author's own lie over them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import MKDOCS, project, run
from pages.rendering import messages
from rulewright.project.build.checking import check_project
from rulewright.site import theme_colours
from rulewright.site.theme import site_config


def contrast(first, second):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


@given(st.binary(min_size=3, max_size=3).map(lambda parts: f"#{parts.hex()}"))
def test_any_colour_gets_readable_shades(colour):
    assert contrast(theme_colours.on_light(colour), "#f3eddf") >= 4.5
    assert contrast(theme_colours.on_dark(colour), "#292420") >= 4.5


def test_a_readable_colour_is_kept_as_it_is():
    assert theme_colours.on_light("#1f5c7a") == "#1f5c7a"


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("colour: #1f5c7a", "without quotes, YAML takes # as a comment"),
        ("colour: reddish", '"reddish" is not a colour'),
        ("logo: ../mkdocs.yml", 'there is no picture "../mkdocs.yml"'),
        ("logo: lmap.svg", 'Did you mean "lamp.svg"?'),
        ("lang: German please", "is not a language tag"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, setting, expected):
    settings = f"{MKDOCS}extra:\n  rulewright:\n    {setting}\n"
    project(tmp_path, {"mkdocs.yml": settings, "content/index.md": "# A", "content/lamp.svg": ""})
    result = run("build --no-pdf", tmp_path)
    assert result.exit_code == 1
    assert "mkdocs.yml:5:" in result.stderr
    assert expected in result.stderr


def test_the_authors_lists_join_the_defaults_and_their_options_win():
    ours = {"plugins": {"search": {"lang": "en", "x": 1}, "offline": {}}, "extra_css": ["a.css"]}
    theirs = {"plugins": ["tags", {"search": {"lang": "de"}}], "extra_css": ["b.css"]}
    config = site_config(ours, theirs)
    assert config["plugins"] == [{"offline": {}}, {"tags": {}}, {"search": {"lang": "de", "x": 1}}]
    assert config["extra_css"] == ["a.css", "b.css"]


def test_a_projects_own_styles_replace_or_follow_the_built_in(tmp_path):
    files = {"templates/assets/navigation.css": ".mine {}", "templates/assets/a.css": ".last {}"}
    result = check_project(project(tmp_path, {"content/index.md": "# A", **files}), pdfs=False)
    styles = result.files["assets/rulewright/rulewright.css"].decode()
    assert messages(result) == []
    assert ".mine {}" in styles
    assert ".md-tabs__link" not in styles
    assert styles.endswith(".last {}")


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_the_language_reaches_the_html(tmp_path, builder):
    settings = f"{MKDOCS}extra: {{rulewright: {{lang: pt-BR}}}}\n"
    project(tmp_path, {"mkdocs.yml": settings, "content/index.md": "# Olá"})
    assert run(f"build --no-pdf --builder {builder}", tmp_path).exit_code == 0
    assert '<html lang="pt-BR"' in (tmp_path / "site" / "index.html").read_text(encoding="utf-8")
