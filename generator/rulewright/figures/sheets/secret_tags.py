"""Values that carry the tags which mark their secrets on a sheet or a card."""

from collections.abc import Mapping

from rulewright.language.types import Record
from rulewright.language.values import Data, Entries

# The words of a tag, or True for the usual word. What is public has none.
Tag = str | bool


class TaggedEntries(Entries):
    """A record's values. They take their tags along wherever a layout puts them."""

    tag: Tag
    # Its own or else that of what holds it, for where it stands alone, as on a card.
    tag_alone: Tag
    field_tags: dict[str, Tag]


def tagged(
    record: Record,
    values: Entries,
    tags: Mapping[tuple[str, ...], Tag],
    path: tuple[str, ...] = (),
    around: Tag = False,
) -> Entries:
    """`tags` are by path from the outermost record, whose own is ()."""
    if not (around or any(each[: len(path)] == path for each in tags)):
        return values
    found = TaggedEntries(values)
    found.tag = tags.get(path, False)
    found.tag_alone = found.tag or around
    found.field_tags = {name: tags[*path, name] for name in values if (*path, name) in tags}
    for name, value in values.items():
        kind, place = record.all_fields[name].type, (*path, name)
        outer = found.field_tags.get(name) or found.tag_alone
        if isinstance(kind, Record):
            # The field's tag says it already.
            own = {each: tag for each, tag in tags.items() if each != place}
            found[name] = tagged(kind, value, own, place, outer)
        elif inner := kind.inner_record:
            held = value.items()
            found[name] = Entries((n, tagged(inner, v, tags, (*place, n), outer)) for n, v in held)
    return found


def tag_of(values: Mapping[str, Data] | None, *, alone: bool = False) -> Tag:
    return isinstance(values, TaggedEntries) and (values.tag_alone if alone else values.tag)


def field_tag(values: Mapping[str, Data] | None, name: str) -> Tag:
    """None where the field is blank, so that a tag is a sign of something to keep."""
    if not isinstance(values, TaggedEntries) or values.get(name) in ("", (), {}):
        return False
    return values.field_tags.get(name, False)
