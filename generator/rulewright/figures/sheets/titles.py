"""What a record is called on its sheet, card or page."""

from collections.abc import Mapping

from rulewright.language.types import Record
from rulewright.language.values import Data


def title_field(record: Record) -> str:
    """The field that names a record: `name`, or else its first text."""
    texts = [name for name, field in record.fields.items() if field.type.is_name]
    return "name" if "name" in texts else next(iter(texts), "")


def title_of(record: Record, values: Mapping[str, Data] | None) -> str:
    return str((values or {}).get(title_field(record), ""))
