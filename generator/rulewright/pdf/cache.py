"""Finished PDFs, kept by all that they depend on. Beside each is a checksummed note."""

import json
from dataclasses import astuple, dataclass
from importlib.metadata import version
from pathlib import Path

from rulewright.pdf.allowed_files import AllowedFiles
from rulewright.pdf.job import Job, Printed, Remark
from rulewright.support.digests import digest, file_digest, folder_digest


@dataclass(frozen=True)
class CachedPdf:
    pdf: Path
    booklet: Path
    pages: int
    remarks: list[Remark]


class PdfCache:
    def __init__(self, folder: Path, library: AllowedFiles) -> None:
        self._folder = folder
        self._library = library
        self._digests: dict[str, str] = {}
        code = folder_digest(Path(__file__).parent, "*.py")
        fonts = [(font, self._file_digest(font)) for font in library.fonts]
        self._tools = [version("weasyprint"), version("pikepdf"), code, fonts]

    def key(self, job: Job) -> str:
        return digest(self._tools, astuple(job))

    def find(self, key: str) -> CachedPdf | None:
        """None if it was never made, is damaged, or read a file that has since changed."""
        try:
            checksum, _, text = (self._folder / f"{key}.note").read_bytes().partition(b"\n")
            if checksum != digest(key, text).encode():
                return None
            note = json.loads(text)
            made = {name: file_digest(self._folder / name) for name in note["made"]}
        except OSError:
            return None
        if made != note["made"] or note["read"] != self._read(list(note["read"])):
            return None
        return self._kept(key, note["pages"], [Remark(*remark) for remark in note["remarks"]])

    def keep(self, key: str, printed: Printed) -> CachedPdf:
        kept = self._kept(key, printed.pages, printed.remarks)
        self._folder.mkdir(parents=True, exist_ok=True)
        made = {}
        for path, pdf in ((kept.pdf, printed.pdf), (kept.booklet, printed.booklet)):
            if pdf:
                # A published file may be a link to the old one, which must stay whole.
                path.unlink(missing_ok=True)
                path.write_bytes(pdf)
                made[path.name] = file_digest(path)
        note = {"made": made, "read": self._read(printed.files)}
        text = json.dumps({**note, "pages": printed.pages, "remarks": printed.remarks}).encode()
        checksum = digest(key, text).encode()
        (self._folder / f"{key}.note").write_bytes(checksum + b"\n" + text)
        return kept

    def keep_only(self, keys: set[str]) -> None:
        """An old PDF may hold what has since become a secret."""
        for path in self._folder.glob("*.*"):
            if path.name.partition(".")[0] not in keys:
                path.unlink()

    def _kept(self, key: str, pages: int, remarks: list[Remark]) -> CachedPdf:
        folder = self._folder
        return CachedPdf(folder / f"{key}.pdf", folder / f"{key}.booklet.pdf", pages, remarks)

    def _read(self, addresses: list[str]) -> dict[str, str]:
        return {address: self._file_digest(address) for address in addresses}

    def _file_digest(self, address: str) -> str:
        if address not in self._digests:
            path = self._library.find(address)
            self._digests[address] = file_digest(path) if path else ""
        return self._digests[address]
