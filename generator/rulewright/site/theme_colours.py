"""The shades of an author's colour that stay readable on light and on dark pages."""

import colorsys

from tinycss2.color3 import parse_color

# The most demanding backgrounds that site.css puts coloured text on.
_LIGHT_TINT = "#f1e9d8"
_DARK_TINT = "#2c2723"
# A little over the 4.5 that WCAG asks of text, for backgrounds with a wash of the colour.
_CONTRAST = 5.5
_STEPS = 100


def as_code(colour: str) -> str | None:
    """Any CSS colour as #rrggbb."""
    parts = parse_color(colour)
    if not isinstance(parts, tuple):
        return None
    return _hex(tuple(min(1, max(0, part)) for part in parts[:3]))


def on_light(colour: str) -> str:
    return _readable(colour, _LIGHT_TINT, towards=0)


def on_dark(colour: str) -> str:
    return _readable(colour, _DARK_TINT, towards=1)


def _readable(colour: str, background: str, towards: int) -> str:
    """The colour, its lightness moved towards 0 or 1 no further than is needed."""
    hue, start, saturation = colorsys.rgb_to_hls(*_channels(colour))
    lightnesses = (start + (towards - start) * step / _STEPS for step in range(_STEPS + 1))
    shades = (_hex(colorsys.hls_to_rgb(hue, lightness, saturation)) for lightness in lightnesses)
    return next(shade for shade in shades if _contrast(shade, background) >= _CONTRAST)


def _contrast(first: str, second: str) -> float:
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else float(((part + 0.055) / 1.055) ** 2.4)
        for part in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]


def _hex(channels: tuple[float, ...]) -> str:
    return "#" + bytes(round(part * 255) for part in channels).hex()
