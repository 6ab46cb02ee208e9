"""Finding objects in a PDF that WeasyPrint has drawn and not yet written."""

import pydyf


def object_at(pdf: pydyf.PDF, reference: bytes) -> pydyf.Object:
    return pdf.objects[int(reference.split()[0])]


def pages_of(pdf: pydyf.PDF) -> list[pydyf.Dictionary]:
    return [object_at(pdf, reference) for reference in pdf.page_references]
