"""Where this copy of Rulewright came from, if another machine can install it from there."""

import json
import re
from importlib import metadata

# No user or password, no bare address or one-word host, and nothing that a shell would act on.
_PUBLIC = re.compile(r"https://(?:[a-z\d-]+\.)+([a-z]+)(?::\d+)?/[\w./~%+-]+", re.ASCII | re.I)
_PRIVATE_DOMAINS = ("arpa", "corp", "home", "internal", "lan", "local", "localdomain", "localhost")


def git_requirement() -> str | None:
    """For pip, from the installer's own note of the repository and the commit."""
    origin = json.loads(metadata.distribution("rulewright").read_text("direct_url.json") or "{}")
    if origin.get("vcs_info", {}).get("vcs") != "git" or "subdirectory" in origin:
        return None
    found = _PUBLIC.fullmatch(origin["url"])
    if not found or found[1].lower() in _PRIVATE_DOMAINS:
        return None
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
