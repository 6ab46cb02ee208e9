"""Opening a written PDF to change it, and writing it again."""

import io
from collections.abc import Iterator

from pikepdf import Dictionary, Object, ObjectStreamMode, Pdf


def opened(pdf: bytes) -> Pdf:
    return Pdf.open(io.BytesIO(pdf))


def saved(pdf: Pdf) -> bytes:
    """The same PDF always gives the same bytes."""
    pdf.save(
        output := io.BytesIO(),
        object_stream_mode=ObjectStreamMode.generate,
        deterministic_id=True,
        fix_metadata_version=False,
    )
    return output.getvalue()


def dictionaries(pdf: Pdf) -> Iterator[Dictionary]:
    """Tags are found this way, since those of running heads hang from no tree."""
    return (item for item in pdf.objects if isinstance(item, Dictionary))


def destinations(pdf: Pdf) -> list[Object]:
    """Each name and then its place, in the one list that WeasyPrint writes."""
    return list(pdf.Root.Names.Dests.Names.as_list()) if "/Names" in pdf.Root else []
