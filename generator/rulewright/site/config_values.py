"""MkDocs' settings as plain values, which may have any shape until the builder checks them."""

Config = dict[str, object]
# Plugins or extensions: a mapping, or a list of names and one-entry mappings.
_Named = list[object] | Config

# Lists that the site can't work without, so the author's entries join ours.
_JOINED = ("extra_css", "extra_javascript", "polyfills")
_JOINED_BY_NAME = ("plugins", "markdown_extensions")


def merged(under: Config, over: Config, *, keep_needed: bool = False) -> Config:
    """Mappings are merged and other values replaced, as with MkDocs' `INHERIT`.

    With `keep_needed`, an empty value replaces nothing, and the lists that a site needs are joined.
    """

    def value(key: str, ours: object, theirs: object) -> object:
        match ours, theirs:
            case _, None if keep_needed:
                return ours
            case list() | dict(), list() | dict() if keep_needed and key in _JOINED_BY_NAME:
                return _joined_by_name(ours, theirs)
            case list(), list() if keep_needed and key in _JOINED:
                return [entry for entry in ours if entry not in theirs] + theirs
            case dict(), dict():
                return merged(ours, theirs, keep_needed=keep_needed)
        return theirs

    return under | {key: value(key, under.get(key), theirs) for key, theirs in over.items()}


def _joined_by_name(ours: _Named, theirs: _Named) -> list[object]:
    """The author's, with our options under theirs, after ours."""
    missing = {k: v for entry in _listed(ours) if isinstance(entry, dict) for k, v in entry.items()}
    kept = []
    for entry in _listed(theirs):
        if isinstance(entry, dict) and len(entry) == 1:
            [(name, options)] = entry.items()
            plain = str(name).removeprefix("material/").removeprefix("markdown.extensions.")
            under = missing.pop(plain, None) or {}
            entry = {name: under | (options or {}) if isinstance(options, dict | None) else options}
        kept.append(entry)
    return [*({name: options} for name, options in missing.items()), *kept]


def _listed(entries: _Named) -> list[object]:
    if isinstance(entries, dict):
        return [{name: options} for name, options in entries.items()]
    return [{entry: {}} if isinstance(entry, str) else entry for entry in entries]


def names_in(entries: object) -> list[str]:
    """The plugins or extensions that a setting names, in either of MkDocs' forms."""
    listed = entries if isinstance(entries, list | dict) else []
    return [
        str(name) for entry in listed for name in (entry if isinstance(entry, dict) else [entry])
    ]


def options_of(entries: object, plugin: str) -> Config:
    listed = _listed(entries) if isinstance(entries, list | dict) else []
    named = (pair for entry in listed if isinstance(entry, dict) for pair in entry.items())
    found = (options for name, options in named if name in (plugin, f"material/{plugin}"))
    return next((options for options in found if isinstance(options, dict)), {})


def theme_of(config: Config) -> Config:
    theme = config.get("theme") or {}
    return theme if isinstance(theme, dict) else {"name": theme}


def theme_overrides(config: Config) -> str | None:
    """The folder of the author's own theme files, from the project's root."""
    folder = theme_of(config).get("custom_dir")
    return folder if isinstance(folder, str) else None
