"""The keys that a YAML mapping may have. One declaration checks files and describes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Schema = Mapping[str, object]

# YAML editors see `12` and `true` as typed values, while Rulewright reads each scalar as text.
SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
ANYTHING: Schema = {}


@dataclass(frozen=True)
class Key:
    description: str
    schema: Schema = field(default_factory=lambda: SCALAR)
    required: bool = False


class Shape:
    """`name` fits the sentence "... is not a key of <name>"."""

    def __init__(self, name: str, keys: Mapping[str, Key]) -> None:
        self.name = name
        self.keys = keys
        self.required = [name for name, key in keys.items() if key.required]

    @property
    def schema(self) -> Schema:
        return {
            "type": "object" if self.required else ["object", "null"],
            "properties": {
                name: {"description": key.description, **key.schema}
                for name, key in self.keys.items()
            },
            "required": self.required,
            "additionalProperties": False,
        }


def list_of(item: Schema) -> Schema:
    return {"type": ["array", "null"], "items": item}


def named(item: Schema) -> Schema:
    """A mapping whose keys the author chooses."""
    return {"type": ["object", "null"], "additionalProperties": item}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}
