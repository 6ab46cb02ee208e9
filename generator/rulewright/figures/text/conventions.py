"""How a language writes numbers, lists, plurals and dates, from Babel.

Babel is slow to import, so only a project that is not in English imports this.
"""

from datetime import date

from babel import Locale, UnknownLocaleError, dates, lists, numbers


class Conventions:
    def __init__(self, locale: Locale) -> None:
        self._locale = locale
        self.is_right_to_left = locale.text_direction == "rtl"

    @property
    def phrases(self) -> dict[str, str]:
        """Those of words.yaml that need no translator."""
        locale, pair = self._locale, ["{first}", "{second}"]
        phrases = {
            "number.point": numbers.get_decimal_symbol(locale),
            "number.thousands": numbers.get_group_symbol(locale),
            "number.percent": numbers.format_percent(1, locale=locale).replace("100", "{value}"),
            "phrase.and": lists.format_list(pair, "standard", locale),
            "phrase.or": lists.format_list(pair, "or", locale),
        }
        # Many fonts lack the narrow space.
        return {name: text.replace("\u202f", "\u00a0") for name, text in phrases.items()}

    def plural_form(self, count: int) -> str:
        return self._locale.plural_form(count)

    def listed(self, items: list[str]) -> str:
        return lists.format_list(items, "standard", self._locale)

    def date(self, day: date) -> str:
        return dates.format_date(day, "long", self._locale)


def conventions_of(lang: str) -> Conventions | None:
    """An unknown region has its language's. An unknown language has none."""
    parts = lang.split("-")
    for length in range(len(parts), 0, -1):
        try:
            return Conventions(Locale.parse("_".join(parts[:length])))
        except (UnknownLocaleError, ValueError):
            continue
    return None
