"""Give a place to each string in nested mappings and lists, be they data or Python's literals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trainium_lookup.inputs.lists.shell import command_values
from trainium_lookup.inputs.lists.values import Place, Record, Value, place_under
from trainium_lookup.inputs.lists.vocabulary import looks_like, says


@dataclass(frozen=True, slots=True)
class Text:
    """A string, and the line that it starts on."""

    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Pairs:
    """A mapping's keys and values. A key that is written twice is there twice."""

    pairs: Sequence[tuple[Text, "Node"]]


# A number, or anything else that holds no string, is an empty list.
Node = Text | Pairs | list["Node"]


def tree_values(node: Node, elsewhere: Place, key: str = "") -> list[Value]:
    """Return the values of a tree. `elsewhere` is the place of those whose key says nothing."""
    return list(_Walk(elsewhere).values(node, key, place_under(key, elsewhere), Record()))


@dataclass(frozen=True, slots=True)
class _Walk:
    elsewhere: Place

    def values(self, node: Node, key: str, place: Place, record: Record) -> Iterator[Value]:
        """Yield the values of a node that stands under a key, which gives it this place."""
        if isinstance(node, Text):
            yield Value(node.text, node.line, place, key, record, may_be_label=says(key, "label"))
        elif isinstance(node, Pairs):
            yield from self._mapping(node, key, place, Record(record))
        else:
            yield from self._list(node, key, place, record)

    def _list(self, items: list[Node], key: str, place: Place, record: Record) -> Iterator[Value]:
        texts = [item for item in items if isinstance(item, Text)]
        is_command = key.lower() in ("command", "args", "entrypoint", "cmd") or any(
            text.text.startswith("--") for text in texts
        )
        if is_command and not any("\n" in text.text for text in texts):
            yield from command_values([_as_word(item) for item in items], Record(record))
            items = [item for item in items if not isinstance(item, Text)]
        for item in items:
            if isinstance(item, Pairs):
                # An item of `models` describes one model, as the value of `model` does.
                item_key = "model" if place is Place.MODEL else key
                yield from self.values(item, item_key, place, record)
            elif isinstance(item, list) and place is Place.MODEL:
                # In a pair such as ("chat", "owner/name"), the other strings are labels.
                yield from self._list(item, "name", place, Record(record))
            else:
                yield from self.values(item, key, place, record)

    def _mapping(self, node: Pairs, outer: str, place: Place, record: Record) -> Iterator[Value]:
        is_map_of_models = place is Place.MODEL and says(outer, "many_models")
        variable = _variable_name(node)
        has_tag = any(name.text == "tag" for name, _ in node.pairs)
        for name, child in node.pairs:
            key = name.text
            if variable and key == "value":
                key = variable
            elif has_tag and key == "repository":
                key = "image"
            own_place = place_under(key, self.elsewhere)
            is_id = looks_like(key, "owner_and_name")
            key_place = Place.MODEL if is_map_of_models and is_id else self.elsewhere
            yield Value(name.text, name.line, key_place if is_id else Place.KEY)

            if variable and name.text == "name":
                yield from self.values(child, "", Place.KEY, record)
            elif own_place is Place.IGNORED or is_id or not key:
                yield from self.values(child, key, own_place, record)
            elif is_map_of_models and isinstance(child, Pairs) and own_place is self.elsewhere:
                # The key is the model's name, or the label of an id in its record.
                named = Pairs([(Text("name", name.line), name), *child.pairs])
                yield from self.values(named, "model", Place.MODEL, record)
            elif is_map_of_models and own_place is self.elsewhere:
                yield from self.values(child, key, Place.MODEL, record)
            elif own_place is self.elsewhere and _identifies(key) and place is not self.elsewhere:
                # In `image: {repository: …}` and `model: {name: …}`, the outer key decides.
                inner = record.parent if place is Place.IGNORED and record.parent else record
                yield from self.values(child, key if place is Place.MODEL else outer, place, inner)
            else:
                yield from self.values(child, key, own_place, record)


def _identifies(key: str) -> bool:
    return says(key, "identifier") or key in ("default", "value", "choices", "options")


def _variable_name(node: Pairs) -> str | None:
    """Return the name of a variable that is written as `name` and `value`, as in Kubernetes."""
    children = {name.text: child for name, child in node.pairs}
    name = children.get("name")
    return name.text if isinstance(name, Text) and "value" in children else None


def _as_word(item: Node) -> tuple[str, int]:
    """Return an item of a command as a word. One that is no string still uses up its flag."""
    return (item.text, item.line) if isinstance(item, Text) else ("", 0)
