"""This tool's settings: its entry under `plugins` in mkdocs.yml."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import msgspec
import yaml
from yaml_env_tag import construct_env_tag

from trainium_lookup.support.errors import Problem

PLUGIN = "trainium-lookup"

_PACKAGE = Path(__file__).parent
# A wheel has mkdocs.yml, templates/ and site_src/ inside the package; a clone has them at its root.
RESOURCES = _PACKAGE if (_PACKAGE / "mkdocs.yml").exists() else _PACKAGE.parents[1]
PACKAGED_CONFIG = RESOURCES / "mkdocs.yml"


class Column(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    column: str
    unit: str | None = None


class Reading(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings that say how the dataset is read. A change here changes the snapshot format."""

    columns: dict[str, str | Column | list[str | Column] | None] = {}
    labels: dict[str, Literal["pass", "fail", "excluded", "other"]] = {}
    ignore_files: str | list[str] | None = None

    @property
    def ignored(self) -> list[str]:
        given = self.ignore_files or []
        return [given] if isinstance(given, str) else given

    def ignores(self, file: str) -> bool:
        """A pattern may match any whole parts of the path, such as its name or a folder."""
        patterns = {form for each in self.ignored for form in (each, each.replace("**/", ""))}
        return any(fnmatchcase(f"/{file}/", f"*/{each.strip('/')}/*") for each in patterns)

    def has_no_column(self, field: str) -> bool:
        """Tell whether the user set a field to null, which says that no column gives it."""
        return field in self.columns and not self.columns[field]

    def columns_for(self, field: str) -> list[Column]:
        """The columns that the user named for a field, in order of preference."""
        named = self.columns.get(field) or []
        choices = named if isinstance(named, list) else [named]
        return [Column(choice) if isinstance(choice, str) else choice for choice in choices]


class Settings(Reading, frozen=True):
    """docs/reference.md describes each setting."""

    ranking_size: Annotated[int, msgspec.Meta(ge=1, le=20_000)] = 1000
    result_pages: Literal["all", "runs"] = "all"
    own_results: str | None = None

    @property
    def reading(self) -> Reading:
        return Reading(self.columns, self.labels, self.ignored or None)

    def over(self, carried: Reading) -> Self:
        """These settings, and a snapshot's own for each field or label that they do not name."""
        named = {label.casefold() for label in self.labels}
        labels = {key: each for key, each in carried.labels.items() if key.casefold() not in named}
        return msgspec.structs.replace(
            self,
            columns=carried.columns | self.columns,
            labels=labels | self.labels,
            ignore_files=carried.ignore_files if self.ignore_files is None else self.ignore_files,
        )


def as_written(*lines: str) -> str:
    """Settings as they stand in mkdocs.yml, for a message."""
    return "\n".join(["  plugins:", f"    - {PLUGIN}:", *(f"        {line}" for line in lines)])


_RIGHT_FORM = "They stand like this:\n\n" + as_written("labels:", "  SUCCESS: pass")


def parse(options: Mapping[str, Any], source: object) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    if isinstance(labels := given.get("labels"), dict):
        given["labels"] = {label: str(status).strip().lower() for label, status in labels.items()}
    try:
        return msgspec.convert(given, Settings)
    except msgspec.ValidationError as error:
        raise Problem(
            f'{source} has a bad setting under "{PLUGIN}": {error}.\n'
            f"The settings are: {', '.join(Settings.__struct_fields__)}. {_RIGHT_FORM}"
        ) from error


@dataclass(frozen=True, slots=True)
class Config:
    """An mkdocs.yml. `tree` is its parsed YAML, in which some tags are for MkDocs to construct.

    `inputs` are the file itself, and the files and folders that a build reads because of it.
    """

    path: Path
    tree: yaml.Node | None
    inputs: Sequence[Path]
    settings: Settings


def load(config_file: Path | None) -> Config:
    """Read the file without MkDocs, which only the commands that write a site need."""
    path = config_file or PACKAGED_CONFIG
    try:
        tree = yaml.compose(path.read_bytes(), _Loader)
        values = _Loader("").construct_document(tree) if tree else None
    except (OSError, yaml.YAMLError) as error:
        raise Problem(f"Cannot read the config {path}: {error}") from error
    options = _options(values or {}, path)
    if isinstance(tree, yaml.MappingNode):
        for key in _misplaced(tree):
            at_top = any(key is each for each, _ in tree.value)
            where = "at the top" if at_top else "where it has no effect"
            raise Problem(
                f'{path} has "{key.value}" {where}, in line {key.start_mark.line + 1}.\n'
                f"Each setting is given once, indented under the plugin. {_RIGHT_FORM}"
            )
    return Config(path, tree, _inputs(path, values or {}), parse(options, path))


def _inputs(config_file: Path, values: Mapping[str, Any]) -> list[Path]:
    theme, hooks = values.get("theme"), values.get("hooks")
    names = [
        "templates",
        values.get("docs_dir") or "site_src",
        theme.get("custom_dir") if isinstance(theme, dict) else None,
        *(hooks if isinstance(hooks, list) else ()),
    ]
    return [config_file, *(config_file.parent / name for name in names if isinstance(name, str))]


class _Loader(yaml.SafeLoader):
    """Reads mkdocs.yml, and passes over the tags that only mean something to MkDocs."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda *_: None)


def _options(config: object, path: Path) -> dict[str, Any]:
    if not isinstance(config, dict):
        raise Problem(f"{path} is not an mkdocs.yml: it should hold keys and values.")
    if "INHERIT" in config:
        raise Problem(f"{path} uses INHERIT. Remove it: the packaged mkdocs.yml is inherited.")
    plugins = config.get("plugins") or []
    for entry in plugins if isinstance(plugins, list) else [plugins]:
        if isinstance(entry, dict) and entry.get(PLUGIN):
            if not isinstance(entry[PLUGIN], dict):
                raise Problem(f'{path} should have settings under "{PLUGIN}". {_RIGHT_FORM}')
            return dict(entry[PLUGIN])
    return {}


def _misplaced(tree: yaml.MappingNode) -> Iterator[yaml.Node]:
    """The keys that are meant for this tool, but that `_options` does not read."""
    plugins = _pairs(tree).get("plugins", (None, None))[1]
    in_list = isinstance(plugins, yaml.SequenceNode)
    entries = [_pairs(each) for each in plugins.value] if plugins and in_list else [_pairs(plugins)]
    ours = [entry for entry in entries if PLUGIN in entry]
    read = {entry[PLUGIN][0] for entry in ours}
    given = next(filter(None, (_pairs(entry[PLUGIN][1]) for entry in ours)), {})
    read |= {key for key, _ in given.values()}
    if in_list:  # Whatever stands level with the plugin's name was meant to be under it.
        yield from (key for entry in ours for name, (key, _) in entry.items() if name != PLUGIN)
    names = {_squashed(name) for name in Settings.__struct_fields__}
    for key, parents in _keys(tree, (), set()):
        # What another plugin, an extension or a template is given may have any name.
        is_foreign = parents[:1] in (("markdown_extensions",), ("extra",)) or (
            parents[:1] == ("plugins",) and parents[1:2] not in ((), (PLUGIN,))
        )
        name = _squashed(str(key.value))
        is_meant = name == _squashed(PLUGIN) or (name in names and not is_foreign)
        if is_meant and key not in read and parents[:1] != ("nav",) and len(parents) < 3:
            yield key


def _pairs(node: yaml.Node | None) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    """A mapping's key and value by name. Of a repeated key, YAML keeps the last."""
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return {str(key.value): (key, value) for key, value in pairs}


def _keys(
    node: yaml.Node, parents: tuple[str, ...], seen: set[yaml.Node]
) -> Iterator[tuple[yaml.Node, tuple[str, ...]]]:
    if node in seen:  # An alias may lead back to its own anchor.
        return
    seen.add(node)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _keys(item, parents, seen)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield key, parents
            yield from _keys(value, (*parents, str(key.value)), seen)


def _squashed(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())
