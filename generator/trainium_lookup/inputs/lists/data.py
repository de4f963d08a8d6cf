"""Read JSON, YAML and TOML, by turning each into a tree of keys and strings."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import yaml

from trainium_lookup.inputs.lists.python_code import python_values
from trainium_lookup.inputs.lists.shell import shell_values
from trainium_lookup.inputs.lists.tree import Node, Pairs, Text, tree_values
from trainium_lookup.inputs.lists.values import Place, Value
from trainium_lookup.support.errors import Problem

_TAGS_OF_NON_STRINGS = {f"tag:yaml.org,2002:{kind}" for kind in ("null", "bool", "int", "float")}
# A string may be code if it has an assignment, a call, a flag, or a YAML key on one of its lines.
_MAY_BE_CODE = re.compile(r"[=(]|--|vllm serve|:.*\n")
_STARTS_AS_YAML = re.compile(r"[\w-]+:\s.*\n", re.DOTALL)
# How many characters after one string the next is looked for, so that a large file stays fast.
_SEARCH_DISTANCE = 10_000


def json_values(text: str) -> list[Value]:
    """Return the values of a JSON document, or of several that follow one another."""
    # As a tuple of pairs, an object keeps both values of a key that is written twice.
    decoder = json.JSONDecoder(object_pairs_hook=tuple)
    documents, rest = [], text.lstrip()
    try:
        while rest:
            document, end = decoder.raw_decode(text, len(text) - len(rest))
            documents.append(document)
            rest = text[end:].lstrip()
    except json.JSONDecodeError as error:
        raise Problem(f"It is not valid JSON, on line {error.lineno}: {error.msg}.") from error
    finder = _LineFinder(text)
    return [value for each in documents for value in _values(finder.tree_of(each))]


def toml_values(text: str) -> list[Value]:
    """Return the values and comments of a TOML document."""
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        last_line = f"on line {len(text.splitlines())}"
        where = str(error).replace("at end of document", last_line)
        raise Problem(f"It is not valid TOML: {where}.") from error
    without_comments = re.sub(r"(?m)^[ \t]*#.*", "", text)
    tree = _LineFinder(without_comments).tree_of(document)
    return [*_values(tree), *_comments(text)]


def yaml_values(text: str) -> list[Value]:
    """Return the values and comments of every document in a YAML file."""
    try:
        documents = list(yaml.compose_all(text, yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Problem(f"It is not valid YAML, on line {line}: {error.problem}.") from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise Problem(f"It is not valid YAML, on line {line}: {error.reason}.") from error
    trees = [_yaml_tree(document, text, set()) for document in documents]
    values = [value for tree in trees for value in _values(tree)]
    return [*values, *_comments(text)]


def _yaml_tree(node: yaml.Node, source: str, seen: set[int]) -> Node:
    """Turn a YAML node into a tree. A mapping that an alias repeats is read only once."""
    line = node.start_mark.line + 1
    written = source[node.start_mark.index : node.end_mark.index]
    if isinstance(node, yaml.ScalarNode):
        if node.tag in _TAGS_OF_NON_STRINGS:
            return []
        if node.style in ("|", ">"):
            return Text(node.value, line + 1)  # A block starts on the line below its marker.
        if node.style is None and "\n" in written:
            # YAML joins lines that have no quotes or dashes, though each may be a model.
            return Text(written, line)
        return Text(node.value, line)
    if written.startswith("{{"):
        return Text(written, line)  # It is a template's variable, which YAML took for a mapping.
    if not all(isinstance(item, yaml.ScalarNode) for item in node.value):
        if id(node) in seen:
            return []
        seen.add(id(node))
    if isinstance(node, yaml.SequenceNode):
        return [_yaml_tree(item, source, seen) for item in node.value]
    pairs = []
    for key, child in node.value:
        name = source[key.start_mark.index : key.end_mark.index].strip("\"'")
        pairs.append((Text(name, key.start_mark.line + 1), _yaml_tree(child, source, seen)))
    return Pairs(pairs)


class _LineFinder:
    """Finds the line of each string, since `json` and `tomllib` do not give it."""

    def __init__(self, source: str) -> None:
        self._source, self._position, self._line = source, 0, 1

    def tree_of(self, data: object) -> Node:
        """Turn parsed data into a tree. A tuple holds a mapping's pairs."""
        if isinstance(data, str):
            return self._located(data)
        if isinstance(data, list):
            return [self.tree_of(item) for item in data]
        if isinstance(data, dict | tuple):
            pairs = data.items() if isinstance(data, dict) else data
            return Pairs([(self._located(key), self.tree_of(child)) for key, child in pairs])
        return []

    def _located(self, text: str) -> Text:
        """Return a string with its line, by looking for it after the string that was found last.

        The file may write it with escapes, so its start up to the first such character is enough.
        """
        start = re.split(r"[^\w .-]", text, maxsplit=1, flags=re.ASCII)[0]
        for written in (f'"{text}"', start):
            position = self._source.find(written, self._position, self._position + _SEARCH_DISTANCE)
            if position >= 0:
                self._line += self._source.count("\n", self._position, position)
                self._position = position + len(start)
                return Text(text, self._line)
        # TOML may come back to a table that it has left.
        position = max(self._source.find(start), 0)
        return Text(text, self._source.count("\n", 0, position) + 1)


def _values(tree: Node) -> Iterator[Value]:
    """Yield the values of a document. One that is only a list of strings is a list of models."""
    is_plain_list = isinstance(tree, list) and all(isinstance(item, Text) for item in tree)
    key = "models" if is_plain_list or isinstance(tree, Text) else ""
    for value in tree_values(tree, Place.DATA, key):
        code = _code_in(value) if value.place in (Place.DATA, Place.SETTING) else []
        if code:
            yield from code
        else:
            for number, text in enumerate(value.text.split("\n"), value.line):
                yield replace(value, text=text, line=number)


def _code_in(value: Value) -> Sequence[Value]:
    """Return the values of a string that is itself code, such as a command or `MODEL=name`."""
    if not _MAY_BE_CODE.search(value.text):
        return []
    parsers = [shell_values]
    if "(" in value.text:
        parsers.insert(0, python_values)
    if _STARTS_AS_YAML.match(value.text):
        parsers.insert(0, yaml_values)
    for parse in parsers:
        with suppress(Problem):
            inner = parse(value.text.strip())
            if any(each.key for each in inner):
                return [replace(each, line=each.line + value.line - 1) for each in inner]
    return []


def _comments(text: str) -> Iterator[Value]:
    """Yield what follows a `#` on each line, since the parsers drop comments."""
    for number, line in enumerate(text.split("\n"), 1):
        if comment := re.search(r"(?:^|\s)#.*", line):
            yield Value(comment[0], number, Place.COMMENT)
