"""This copy of Rulewright as a wheel, made with no network and no build tools."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

from rulewright.figures.text.words import BUILT_IN_TEMPLATES
from rulewright.support.files import visible_files

_HEADERS = ("Name", "Version", "Summary", "Requires-Python", "Provides-Extra", "Requires-Dist")
_WHEEL = "Wheel-Version: 1.0\nGenerator: rulewright\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its content."""
    installed = metadata.distribution("rulewright")
    stem = f"rulewright-{installed.version}"
    files = _packages() | {
        f"{stem}.dist-info/{name}": text.encode() for name, text in _about(installed).items()
    }
    record = f"{stem}.dist-info/RECORD"
    files[record] = _record(files, record)
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", wheel.getvalue()


def _packages() -> dict[str, bytes]:
    """The games stay behind: in a checkout their folder may hold an author's own, with secrets."""
    folders = {"rulewright": Path(__file__).parents[2], "rulewright_templates": BUILT_IN_TEMPLATES}
    return {"rulewright_games/__init__.py": b""} | {
        f"{package}/{name}": content
        for package, folder in folders.items()
        for name, content in visible_files(folder).items()
    }


def _about(installed: metadata.Distribution) -> dict[str, str]:
    headers = [
        f"{key}: {text}\n" for key in _HEADERS for text in installed.metadata.get_all(key, [])
    ]
    return {
        "METADATA": "".join(["Metadata-Version: 2.1\n", *headers]),
        "WHEEL": _WHEEL,
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
    }


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    rows = csv.writer(text := io.StringIO(), lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        rows.writerow([name, f"sha256={digest.decode()}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()
