"""The files that an explore block loads, as scripts, since a page in a folder can't fetch."""

import json
from dataclasses import replace

from rulewright.pages.draft import Draft
from rulewright.pages.links.linker import Linker
from rulewright.pages.links.placeholders import PageLinks


def data_file(name: str, draft: Draft, linker: Linker) -> bytes:
    """One of `draft.context.data_files`, worked out now unless the cache has it."""
    data = json.loads(draft.context.data_files[name]())
    # No site builder rewrites the addresses in a script.
    linker, links = replace(linker, html_from_source=False), PageLinks()
    data["texts"] = [
        linker.linked(replace(draft, text=marked, links=links))
        for text in data["texts"]
        for marked in [links.marked_html(text, None, draft.path, linker.edition.gm)]
    ]
    return f"document.currentScript.cases={json.dumps(data, separators=(',', ':'))};\n".encode()
