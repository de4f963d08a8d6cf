"""This tool's settings: its entry under `plugins` in mkdocs.yml."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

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


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """docs/reference.md describes each setting."""

    columns: dict[str, str | Column | list[str | Column] | None] = {}
    labels: dict[str, Literal["pass", "fail", "excluded", "other"]] = {}
    ranking_size: Annotated[int, msgspec.Meta(ge=1, le=20_000)] = 1000
    result_pages: Literal["all", "runs"] = "all"

    def columns_for(self, field: str) -> list[Column]:
        """The columns that the user named for a field, in order of preference."""
        named = self.columns.get(field) or []
        choices = named if isinstance(named, list) else [named]
        return [Column(choice) if isinstance(choice, str) else choice for choice in choices]


def parse(options: Mapping[str, Any], source: object) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    try:
        return msgspec.convert(given, Settings)
    except msgspec.ValidationError as error:
        raise Problem(
            f'{source} has a bad setting under "{PLUGIN}": {error}.\n'
            f"The settings are: {', '.join(Settings.__struct_fields__)}."
        ) from error


@dataclass(frozen=True, slots=True)
class Config:
    """An mkdocs.yml. `tree` is its parsed YAML, in which some tags are for MkDocs to construct."""

    path: Path
    tree: yaml.Node | None
    settings: Settings


def load(config_file: Path | None) -> Config:
    """Read the file without MkDocs, which only the commands that write a site need."""
    path = config_file or PACKAGED_CONFIG
    try:
        tree = yaml.compose(path.read_bytes(), _Loader)
        values = _Loader("").construct_document(tree) if tree else None
    except (OSError, yaml.YAMLError) as error:
        raise Problem(f"Cannot read the config {path}: {error}") from error
    return Config(path, tree, parse(_options(values or {}, path), path))


class _Loader(yaml.SafeLoader):
    """Reads mkdocs.yml, and passes over the tags that only mean something to MkDocs."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda *_: None)


def _options(config: object, path: Path) -> dict[str, Any]:
    if not isinstance(config, dict):
        raise Problem(f"{path} is not an mkdocs.yml: it should hold keys and values.")
    if "INHERIT" in config:
        raise Problem(f"{path} uses INHERIT. Remove it: the packaged mkdocs.yml is inherited.")
    for name in Settings.__struct_fields__:
        if name in config:
            raise Problem(f'{path} has "{name}" at the top. Move it under plugins: - {PLUGIN}:')
    plugins = config.get("plugins") or []
    for entry in plugins if isinstance(plugins, list) else [plugins]:
        if isinstance(entry, dict) and entry.get(PLUGIN):
            if not isinstance(entry[PLUGIN], dict):
                raise Problem(f'{path} should have keys and values under "{PLUGIN}".')
            return dict(entry[PLUGIN])
    return {}
