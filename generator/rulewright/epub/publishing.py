"""Making an edition's EPUBs, each of which is kept until something in it changes."""

import html
import re
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from rulewright.epub.ebook import cover_draft, ebook, is_ebook
from rulewright.pages.edition import Edition
from rulewright.pdf.documents.books import chapters_of
from rulewright.pdf.documents.draft import library_of
from rulewright.pdf.documents.manuscript import Manuscript
from rulewright.pdf.printing import print_one
from rulewright.site.theme_games import game_looks
from rulewright.support.cache import Cache
from rulewright.support.digests import digest, file_digest
from rulewright.support.problems import Problems, fail

_PICTURE = re.compile(r'src="(/[^"#]+)')


def with_ebooks(
    printed: Mapping[PurePosixPath, Path],
    manuscript: Manuscript,
    edition: Edition,
    folder: Path,
    problems: Problems,
) -> dict[PurePosixPath, Path]:
    """`printed` has only the cover of each EPUB. Here it has the whole, as a file in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    notes, files = Cache(folder / "notes.json.gz"), dict(printed)
    for path in filter(is_ebook, printed):
        binder = _Binder(manuscript, edition, str(path.parent.parent), printed[path].read_bytes())
        key = binder.key()
        file = files[path] = folder / f"{key}.epub"
        if not (file.is_file() and notes.get(key) == file_digest(file)):
            found = Problems()
            file.write_bytes(binder.bind(found))
            problems.add(*found)
            # A warning is given again by each build.
            notes.put(key, None if list(found) else file_digest(file))
    notes.save(whole_run=True)
    # An old one may hold what has since become a secret.
    for stale in {*folder.glob("*.epub")} - {*files.values()}:
        stale.unlink()
    return files


def one_ebook(manuscript: Manuscript, edition: Edition, game: str, problems: Problems) -> bytes:
    if not chapters_of(manuscript, game):
        fail(None, "this game has no pages to make a book of")
    cover = print_one(cover_draft(manuscript, game), manuscript, problems).pdf
    return _Binder(manuscript, edition, game, cover).bind(problems)


class _Binder:
    def __init__(self, manuscript: Manuscript, edition: Edition, game: str, cover: bytes) -> None:
        look = next((look for look in game_looks(edition) if look.folder == game), None)
        self.book, self.cover = ebook(manuscript, game, look), cover
        self.library, self.edition = library_of(manuscript), edition
        self.sources = [chapter.source for chapter in chapters_of(manuscript, game)]

    def key(self) -> str:
        texts = self.book.copyright, self.book.dedication, *(text.html for text in self.book.texts)
        named = _PICTURE.findall("".join(texts))
        files = (self.library.find(unquote(html.unescape(address))) for address in named)
        pictures = [file and file_digest(file) for file in files]
        tools = self.edition.fences.cache.basis, version("pillow"), version("pypdfium2")
        return digest(tools, self.book, self.cover, pictures)

    def bind(self, problems: Problems) -> bytes:
        # Slow to import, and a build that finds its EPUBs in the cache has no use for it.
        from rulewright.epub.binding import bound

        data, unread = bound(self.book, self.cover, self.edition.templates, self.library)
        for address in unread:
            name = PurePosixPath(address).name
            places = (
                source.at(number, line.index(name) + 1)
                for source in self.sources
                for number, line in enumerate(source.lines, 1)
                if name in line
            )
            message = f'the picture "{name}" can\'t be read, so the EPUB has only its description'
            problems.warn(next(places, None), message, "Save it again as PNG, JPEG or SVG.")
        return data
