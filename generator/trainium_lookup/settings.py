"""Read and check this tool's settings, which are its entry under `plugins` in mkdocs.yml."""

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
    """A column that the user names for a field, with the unit of its numbers."""

    column: str
    unit: str | None = None


class ReadingSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings that say how the dataset is read.

    `columns` maps a field of a result, such as `model_id`, to the column or columns that give it.
    `labels` maps a value of the `result` column to its status.

    A snapshot (a stored copy of the dataset) may include these settings, so a change to this class
    changes the snapshot's format.
    """

    columns: dict[str, str | Column | list[str | Column] | None] = {}
    labels: dict[str, Literal["pass", "fail", "excluded", "other"]] = {}
    ignore_files: str | list[str] | None = None

    @property
    def ignored(self) -> list[str]:
        """The patterns of `ignore_files`, as a list even if only one was given."""
        given = self.ignore_files or []
        return [given] if isinstance(given, str) else given

    def ignores(self, file: str) -> bool:
        """Tell whether `ignore_files` matches a file's name, one of its folders, or its path."""
        # In a pattern, **/ also stands for no folder at all.
        patterns = [*self.ignored, *(pattern.replace("**/", "") for pattern in self.ignored)]
        # With a slash on each side, a pattern matches only whole names of folders and files.
        return any(fnmatchcase(f"/{file}/", f"*/{pattern.strip('/')}/*") for pattern in patterns)

    def has_no_column(self, field: str) -> bool:
        """Tell whether the user set a field to null, which says that no column gives it."""
        return field in self.columns and not self.columns[field]

    def columns_for(self, field: str) -> list[Column]:
        """Return the columns that the user named for a field, in order of preference."""
        named = self.columns.get(field) or []
        choices = named if isinstance(named, list) else [named]
        return [Column(choice) if isinstance(choice, str) else choice for choice in choices]


class Settings(ReadingSettings, frozen=True):
    """All of this tool's settings. The manual's reference describes each."""

    ranking_size: Annotated[int, msgspec.Meta(ge=1, le=20_000)] = 1000
    result_pages: Literal["all", "runs"] = "all"
    own_results: str | None = None

    @property
    def reading(self) -> ReadingSettings:
        """Only the settings that say how the dataset is read."""
        return ReadingSettings(self.columns, self.labels, self.ignored or None)

    def with_defaults_from(self, stored: ReadingSettings) -> Self:
        """Add the settings that a snapshot has `stored`, for each field and label not set here."""
        labels_set_here = {label.casefold() for label in self.labels}
        stored_labels = {
            label: status
            for label, status in stored.labels.items()
            if label.casefold() not in labels_set_here
        }
        return msgspec.structs.replace(
            self,
            columns=stored.columns | self.columns,
            labels=stored_labels | self.labels,
            ignore_files=stored.ignore_files if self.ignore_files is None else self.ignore_files,
        )


def settings_example(*lines: str) -> str:
    """Indent settings under the plugin's name, to show in a message how they are written."""
    return "\n".join(["  plugins:", f"    - {PLUGIN}:", *(f"        {line}" for line in lines)])


_HOW_TO_WRITE = "Write them like this:\n\n" + settings_example("labels:", "  SUCCESS: pass")


def parse(options: Mapping[str, Any], source: object) -> Settings:
    """Check the plugin's options, and convert them. An error names `source` as their origin."""
    given = {key: value for key, value in options.items() if value is not None}
    labels = given.get("labels")
    if isinstance(labels, dict):
        given["labels"] = {label: str(status).strip().lower() for label, status in labels.items()}
    try:
        return msgspec.convert(given, Settings)
    except msgspec.ValidationError as error:
        raise Problem(
            f'{source} has a bad setting under "{PLUGIN}": {error}.\n'
            f"The settings are: {', '.join(Settings.__struct_fields__)}. {_HOW_TO_WRITE}"
        ) from error


@dataclass(frozen=True, slots=True)
class ConfigFile:
    """An mkdocs.yml, with this tool's settings from it.

    `tree` is its YAML as nodes and not as values, because only MkDocs can evaluate some of its
    tags. `inputs` are the file itself, and the files and folders that a build reads because of it.
    """

    path: Path
    tree: yaml.Node | None
    inputs: Sequence[Path]
    settings: Settings


def load_config(config_file: Path | None) -> ConfigFile:
    """Read a config file, or the packaged one if there is none.

    MkDocs is not used for this, since only the commands that write a site load it.
    """
    path = config_file or PACKAGED_CONFIG
    try:
        tree = yaml.compose(path.read_bytes(), _Loader)
        values = _Loader("").construct_document(tree) if tree else None
    except (OSError, yaml.YAMLError) as error:
        raise Problem(f"Cannot read the config {path}: {error}") from error
    options = _plugin_options(values or {}, path)
    if isinstance(tree, yaml.MappingNode):
        _refuse_misplaced_keys(tree, path)
    return ConfigFile(path, tree, _inputs(path, values or {}), parse(options, path))


def _inputs(config_file: Path, values: Mapping[str, Any]) -> list[Path]:
    """List the config file, and the templates, pages, theme and hooks that go with it."""
    theme, hooks = values.get("theme"), values.get("hooks")
    names = [
        "templates",
        values.get("docs_dir") or "site_src",
        theme.get("custom_dir") if isinstance(theme, dict) else None,
        *(hooks if isinstance(hooks, list) else ()),
    ]
    return [config_file, *(config_file.parent / name for name in names if isinstance(name, str))]


class _Loader(yaml.SafeLoader):
    """Reads mkdocs.yml, and ignores the tags that only mean something to MkDocs."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda *_: None)


def _plugin_options(config: object, path: Path) -> dict[str, Any]:
    """Find this plugin's options in a parsed mkdocs.yml."""
    if not isinstance(config, dict):
        raise Problem(f"{path} is not an mkdocs.yml: it should hold keys and values.")
    if "INHERIT" in config:
        raise Problem(f"{path} uses INHERIT. Remove it: the packaged mkdocs.yml is inherited.")
    plugins = config.get("plugins") or []
    # MkDocs takes its plugins as a list or as one mapping.
    entries = plugins if isinstance(plugins, list) else [plugins]
    for entry in entries:
        if isinstance(entry, dict) and entry.get(PLUGIN):
            if not isinstance(entry[PLUGIN], dict):
                raise Problem(f'{path} should have settings under "{PLUGIN}". {_HOW_TO_WRITE}')
            return dict(entry[PLUGIN])
    return {}


def _refuse_misplaced_keys(tree: yaml.MappingNode, path: Path) -> None:
    """Refuse a setting that is wrongly indented or repeated, and so would be silently ignored."""
    if misplaced := _misplaced_keys(tree):
        key = misplaced[0]
        is_at_top = any(key is each for each, _ in tree.value)
        where = "at the top" if is_at_top else "where it has no effect"
        raise Problem(
            f'{path} has "{key.value}" {where}, in line {key.start_mark.line + 1}.\n'
            f"Each setting is given once, indented under the plugin. {_HOW_TO_WRITE}"
        )


def _misplaced_keys(tree: yaml.MappingNode) -> list[yaml.Node]:
    """List the keys that are meant for this tool, but stand where they would have no effect."""
    plugins = _value_of(tree, "plugins")
    in_list = isinstance(plugins, yaml.SequenceNode)
    entries = plugins.value if plugins and in_list else [plugins]
    misplaced: list[yaml.Node] = []
    # These two collect the keys that stand where they belong.
    plugin_keys: set[yaml.Node] = set()
    setting_keys: set[yaml.Node] = set()
    for entry in entries:
        keys = _keys_by_name(entry)
        if PLUGIN not in keys:
            continue
        plugin_keys.add(keys.pop(PLUGIN))
        # If the plugin is listed twice, only the first entry that has settings is read.
        if not setting_keys:
            setting_keys.update(_keys_by_name(_value_of(entry, PLUGIN)).values())
        # In a list, a key that is level with the plugin's name was meant to be under it.
        if in_list:
            misplaced += keys.values()
    for key, parents in _all_keys(tree, (), set()):
        if key not in plugin_keys | setting_keys and _is_meant_for_us(str(key.value), parents):
            misplaced.append(key)
    return misplaced


def _is_meant_for_us(key: str, parents: tuple[str, ...]) -> bool:
    """Tell whether a key is the plugin's name or a setting's, in any case and with any separators.

    `parents` are the keys that it stands under, outermost first.
    """
    section = parents[0] if parents else None
    # The titles in `nav` may be any words. No setting stands deeper than plugins and our name.
    if section == "nav" or len(parents) > 2:
        return False
    if _only_letters(key) == _only_letters(PLUGIN):
        return True
    # The options of another plugin, an extension or a template may have any name.
    is_under_other_plugin = section == "plugins" and len(parents) == 2 and parents[1] != PLUGIN
    if is_under_other_plugin or section in ("markdown_extensions", "extra"):
        return False
    return _only_letters(key) in map(_only_letters, Settings.__struct_fields__)


def _pairs(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    """Return a mapping's keys and values. Any other node has none."""
    return node.value if isinstance(node, yaml.MappingNode) else []


def _keys_by_name(node: yaml.Node | None) -> dict[str, yaml.Node]:
    """Return a mapping's keys. Of a repeated key this keeps the last, as YAML does."""
    return {str(key.value): key for key, _ in _pairs(node)}


def _value_of(node: yaml.Node | None, name: str) -> yaml.Node | None:
    """Return the value of a mapping's key, or None. Of a repeated key this takes the last."""
    return {str(key.value): value for key, value in _pairs(node)}.get(name)


def _all_keys(
    node: yaml.Node, parents: tuple[str, ...], seen: set[yaml.Node]
) -> Iterator[tuple[yaml.Node, tuple[str, ...]]]:
    """Yield every key at any depth, with the keys that it stands under."""
    # A YAML alias may lead back to its own anchor.
    if node in seen:
        return
    seen.add(node)
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _all_keys(item, parents, seen)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield key, parents
            yield from _all_keys(value, (*parents, str(key.value)), seen)


def _only_letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())
