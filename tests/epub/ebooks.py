"""Reading an EPUB back, and putting several to EPUBCheck."""

import io
import re
import subprocess
import zipfile
from xml.etree.ElementTree import fromstring

SPACES = {"": "http://www.w3.org/1999/xhtml", "opf": "http://www.idpf.org/2007/opf"}
CONTAINER = """<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"
xmlns:rendition="http://www.idpf.org/2013/rendition"><rootfiles>{}</rootfiles></container>"""
ROOT = """<rootfile full-path="{0}/package.opf" media-type="application/oebps-package+xml"
rendition:label="{0}" rendition:language="en"/>"""
METADATA = """<metadata xmlns="http://www.idpf.org/2013/metadata" unique-identifier="all"
xmlns:dc="http://purl.org/dc/elements/1.1/" version="3.0">
<dc:identifier id="all">all</dc:identifier>
<meta property="dcterms:modified">2000-01-01T00:00:00Z</meta></metadata>"""


class Epub:
    def __init__(self, path):
        self.data = path.read_bytes()
        self.archive = zipfile.ZipFile(io.BytesIO(self.data))
        names = [name for name in self.archive.namelist() if name.startswith("EPUB/")]
        self.files = {name.removeprefix("EPUB/"): self.archive.read(name) for name in names}
        self.pages = {n: fromstring(data) for n, data in self.files.items() if n.endswith("html")}

    def all(self, path):
        return [each for page in self.pages.values() for each in page.iterfind(path, SPACES)]

    def link(self, words):
        """The element that the first link with these words leads to, outside the contents."""
        listed = self.all(".//nav//a")
        link = next(a for a in self.all(".//a") if text(a) == words and a not in listed)
        file, _, name = link.get("href").partition("#")
        return self.pages[file].find(f".//*[@id='{name}']" if name else ".//h1", SPACES)


def text(element):
    return " ".join("".join(element.itertext()).split())


def epubcheck(books, folder):
    """As renditions of one publication, since Java takes far longer to start than to check one."""
    with zipfile.ZipFile(folder / "all.epub", "w") as out:
        out.writestr("mimetype", "application/epub+zip")
        out.writestr("META-INF/container.xml", CONTAINER.format("".join(map(ROOT.format, books))))
        out.writestr("META-INF/metadata.xml", METADATA)
        for name, book in books.items():
            for file, data in book.files.items():
                # Renditions share one identifier.
                shared = (
                    re.sub(rb"urn:uuid:[\w-]+", b"all", data)
                    if file.endswith(("opf", "ncx"))
                    else data
                )
                out.writestr(f"{name}/{file}", shared)
    java = ["java", "-Xss4m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    command = [*java, "-jar", "/usr/share/java/epubcheck.jar", "--failonwarnings", "all.epub"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
