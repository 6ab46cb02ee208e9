"""Where a language files its own letters. Babel knows nothing of that, and ICU needs a compiler."""

import re
import unicodedata
from functools import cache

# In each run the later letters follow all words with the first. Other accents are ignored.
_RUNS = {
    "cs": "c č, h ch, r ř, s š, z ž",
    "da nb nn no": "z æ=ä ø=ö å=aa",
    "es gl eu": "n ñ",
    "fi sv": "z å ä=æ ö=ø",
    "hr bs sl": "c č ć, d đ, s š, z ž",
    "hu": "c cs, g gy, l ly, n ny, o ö=ő, s sz, t ty, u ü=ű, z zs",
    "is": "a á, d ð, e é, i í, o ó, u ú, y ý, z þ æ ö",
    "pl": "a ą, c ć, e ę, l ł, n ń, o ó, s ś, z ź ż",
    "ro": "a ă â, i î, s ș=ş, t ț=ţ",
    "ru be bg": "и й",
    "sk": "a ä, c č, h ch, o ô, r ř, s š, z ž",
    "tr": "c ç, g ğ, h ı, o ö, s ş, u ü",
    "uk": "г ґ, е є, и і ї й",
}
# Unicode can't take these apart into a letter and an accent.
_JOINED = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d"}
# Private characters, which sort after every letter.
_LAST = 0x10FF00


def filed_as(text: str, language: str = "en") -> str:
    """Text that sorts plainly as the language's dictionaries would have it."""
    if language == "tr":
        text = text.replace("I", "ı")
    text = unicodedata.normalize("NFC", text.casefold())
    if language != "en":
        pattern, places = _own_letters(language)
        text = pattern.sub(lambda found: places[found[0]], text)
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _own_letters(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    places = dict(_JOINED)
    runs = next((runs for names, runs in _RUNS.items() if language in names.split()), "")
    for first, *later in (run.split() for run in runs.split(",") if run):
        for place, alike in enumerate(later):
            places |= dict.fromkeys(alike.split("="), first + chr(_LAST + place))
    return re.compile("|".join(places)), places
