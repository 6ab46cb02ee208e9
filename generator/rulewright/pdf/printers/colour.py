"""A finished file's colours: sRGB, or CMYK within a limit of ink as PDF/X-1a."""

import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from importlib.resources import files

from pikepdf import (
    Array,
    Dictionary,
    Name,
    Object,
    Page,
    Pdf,
    PdfImage,
    Stream,
    parse_content_stream,
    unparse_content_stream,
)
from PIL import Image, ImageMath

from rulewright.pdf.postprocess.editing import opened, saved
from rulewright.pdf.printers.ghostscript import ghostscript
from rulewright.pdf.printers.marks import Instruction, Mark, instruction, marks_on
from rulewright.pdf.printers.repainting import paint, repainted

_TO_CMYK = (
    "-sDEVICE=pdfwrite",
    "-dCompatibilityLevel=1.3",
    "-sColorConversionStrategy=CMYK",
    "-dAutoRotatePages=/None",
    # JPEG would put back some of the ink that is taken out.
    "-dPassThroughJPEGImages=false",
    "-dAutoFilterColorImages=false",
    "-dColorImageFilter=/FlateEncode",
    "-dAutoFilterGrayImages=false",
    "-dGrayImageFilter=/FlateEncode",
    "-dMaxInlineImageSize=0",
)
# Text is black if none of its red, green and blue is above this, and grey if they are this close.
_BLACK, _GREY = 0.25, 0.08
# Rows of a picture that are worked on at once, to bound the memory.
_ROWS = 256


def label_srgb(pdf: Pdf) -> None:
    profile = pdf.make_stream((files("weasyprint.pdf") / "sRGB2014.icc").read_bytes(), N=3)
    _intend(pdf, "sRGB IEC61966-2.1", Dictionary(S=Name.GTS_PDFA1, DestOutputProfile=profile))


def in_cmyk(pdf: Pdf, most_ink: int) -> Pdf:
    """`pdf` has no transparency, gradients or patterns left."""
    for page in pdf.pages:
        _blacken_text(pdf, page)
    converted = opened(ghostscript(saved(pdf), *_TO_CMYK))
    # A reader rounds each ink to a 255th.
    limit = most_ink / 100 - 0.01
    for page in converted.pages:
        page.obj.Contents = converted.make_stream(_limited_content(page.obj, limit))
    for stream in [item for item in converted.objects if isinstance(item, Stream)]:
        if stream.get("/Subtype") == Name.Form:
            stream.write(_limited_content(stream, limit))
        elif stream.get("/Subtype") == Name.Image:
            stream.Interpolate = False
            _limit_picture(stream, limit)
    _label_pdfx(converted)
    return converted


def _black_ink(colour: tuple[float, ...]) -> float | None:
    """How much black ink stands for the colour of some text, unless that has a hue."""
    if len(colour) not in (1, 3):
        return None
    if max(colour) <= _BLACK:
        return 1
    return 1 - sum(colour) / len(colour) if max(colour) - min(colour) <= _GREY else None


def most_ink_in(picture: Object) -> float:
    """As a share of one solid ink."""
    sums = (_total(strip.split()) for _, strip in _strips(_inks(picture)))
    return max(float(each.getextrema()[1]) for each in sums) / 255  # type: ignore[arg-type]


def _blacken_text(pdf: Pdf, page: Page) -> None:
    """A profile would mix black from four inks, which blurs small type on a press."""

    def in_black(mark: Mark, ink: float, step: Instruction) -> list[Instruction]:
        before = instruction("rg" if len(mark.colours[0]) == 3 else "g", *mark.colours[0])
        return [instruction("k", 0, 0, 0, ink), step, before]

    changes = {
        mark.path: partial(in_black, mark, ink)
        for mark in marks_on(page)
        # Cream text on a dark ground keeps its warmth.
        if mark.kind == "text" and (ink := _black_ink(mark.colours[0]) or 0) > 0.2
    }
    if changes:
        paint(pdf, page, repainted(pdf, page, changes))


def _limited_content(holder: Object, limit: float) -> bytes:
    """A colour with too much ink gets more black, so as to stay dark, and less of the others."""
    steps = parse_content_stream(holder)
    for place, step in enumerate(steps):
        if str(step.operator) in ("k", "K"):
            *colours, black = (float(each) for each in list(step.operands))
            if (excess := sum(colours) + black - limit) > 0:
                black = min(1, black + excess / 3)
                inks = [round(ink * (limit - black) / sum(colours), 4) for ink in colours]
                steps[place] = instruction(str(step.operator), *inks, round(black, 4))
    return unparse_content_stream(steps)


def _limit_picture(picture: Stream, limit: float) -> None:
    """As `_limited_content` does."""
    if most_ink_in(picture) <= limit:
        return
    whole, most = _inks(picture), int(limit * 255)
    for top, strip in _strips(whole):
        *colours, black = strip.split()
        total = _total(colours)
        black = ImageMath.lambda_eval(
            lambda a: a["k"] + a["max"](a["total"] + a["k"] - most, 0) / 3, total=total, k=black
        ).convert("L")
        share = ImageMath.lambda_eval(
            lambda a: a["min"]((most - a["float"](a["k"])) / a["max"](a["total"], 1), 1),
            total=total,
            k=black,
        )
        inks = [
            ImageMath.lambda_eval(lambda a: a["ink"] * a["share"], ink=ink, share=share)
            for ink in colours
        ]
        whole.paste(Image.merge("CMYK", (*(ink.convert("L") for ink in inks), black)), (0, top))
    picture.write(zlib.compress(whole.tobytes()), filter=Name.FlateDecode)
    picture.ColorSpace, picture.BitsPerComponent = Name.DeviceCMYK, 8
    if "/Decode" in picture:
        del picture.Decode


def _inks(picture: Object) -> Image.Image:
    assert isinstance(picture, Stream)
    return PdfImage(picture).as_pil_image().convert("CMYK")


def _strips(whole: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    for top in range(0, whole.height, _ROWS):
        yield top, whole.crop((0, top, whole.width, min(top + _ROWS, whole.height)))


def _total(inks: Sequence[Image.Image]) -> Image.Image:
    named = {str(number): ink for number, ink in enumerate(inks)}
    total: Image.Image = ImageMath.lambda_eval(lambda a: sum(a[name] for name in named), **named)
    return total


def _label_pdfx(pdf: Pdf) -> None:
    """Ghostscript's CMYK is SWOP, which is registered under this name and so needs no profile."""
    _intend(pdf, "CGATS TR 001", Dictionary(S=Name.GTS_PDFX, RegistryName="http://www.color.org"))
    pdf.docinfo.GTS_PDFXVersion = "PDF/X-1:2001"
    pdf.docinfo.GTS_PDFXConformance = "PDF/X-1a:2001"
    pdf.docinfo.Trapped = Name("/False")
    if "/Metadata" in pdf.Root:
        del pdf.Root.Metadata


def _intend(pdf: Pdf, condition: str, intent: Dictionary) -> None:
    intent.Type = Name.OutputIntent
    intent.OutputConditionIdentifier = intent.Info = condition
    pdf.Root.OutputIntents = Array([intent])
