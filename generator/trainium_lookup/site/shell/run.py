"""Run MkDocs for the static files, the pages in Markdown, and the shell.

The shell is the HTML that every page has around its content.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import get_yaml_loader

from trainium_lookup.settings import PACKAGED_CONFIG, PLUGIN, RESOURCES, ConfigFile
from trainium_lookup.site.renderer import Shell
from trainium_lookup.site.shell.collector import Collector, files_in
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


@contextmanager
def shell_from(user_config: ConfigFile, site_url: str | None) -> Iterator[Shell]:
    """Run MkDocs with a config, and yield its shell. The static files last as long as the block."""
    with TemporaryDirectory() as folder:
        yield _run(user_config, site_url, Path(folder))


def _run(user_config: ConfigFile, site_url: str | None, folder: Path) -> Shell:
    """Let MkDocs build into a temporary folder, and return what it rendered."""
    log = logging.getLogger("mkdocs")
    log.handlers, log.propagate = [_Warnings(logging.WARNING)], False
    path = user_config.path.resolve()
    try:
        config = MkDocsConfig(config_file_path=str(path))
        config.load_dict(_layered(user_config, config) | {"site_dir": str(folder)})
        if site_url:
            config.load_dict({"site_url": site_url})
        errors, _ = config.validate()
        if errors:
            key, reason = errors[0]
            raise Problem(f'{path} has a bad value for "{key}": {reason}')
        config.plugins[PLUGIN] = collector = Collector()
        build(config)
    except (MkDocsException, yaml.YAMLError) as error:
        raise Problem(f"MkDocs cannot build with {path}: {error}") from error
    return collector.shell(config, files_in(folder))


def _layered(user_config: ConfigFile, config: MkDocsConfig) -> dict[str, Any]:
    """Lay the user's config over the packaged one, so that it need hold only what differs."""
    path, loader = user_config.path.resolve(), get_yaml_loader(config=config)
    from_user: dict[str, Any] = {}
    if user_config.tree:
        from_user = loader("").construct_document(user_config.tree) or {}
    packaged: dict[str, Any] = yaml.load(PACKAGED_CONFIG.read_bytes(), loader)
    merged = packaged | from_user
    for key in ("extra_css", "nav"):
        user_entries = from_user.get(key) or []
        if isinstance(user_entries, list):
            merged[key] = _joined_entries(packaged[key], user_entries)
    user_theme = from_user.get("theme")
    theme = packaged["theme"] | (user_theme if isinstance(user_theme, dict) else {})
    theme["custom_dir"] = _folder(theme["custom_dir"], packaged["theme"]["custom_dir"], path)
    docs_dir = _folder(merged["docs_dir"], packaged["docs_dir"], path)
    plugins = merged["plugins"] or []
    if theme["name"] != "material" or not isinstance(plugins, list | dict):
        raise Problem(f'{path} must keep the theme "material", and give "plugins" as a list.')
    return merged | {"theme": theme, "docs_dir": docs_dir, "plugins": _other_plugins(plugins)}


def _joined_entries(packaged: list[Any], from_user: list[Any]) -> list[Any]:
    """Put the user's stylesheets or nav entries after ours. One for the same file replaces ours."""
    user_targets = [_target(entry) for entry in from_user]
    return [entry for entry in packaged if _target(entry) not in user_targets] + from_user


def _target(entry: object) -> object:
    """Return the file that an entry names, whether it is `file` or `{title: file}`."""
    return next(iter(entry.values()), None) if isinstance(entry, dict) else entry


def _folder(given: object, packaged: str, config_file: Path) -> str:
    """Return the folder that a setting such as `docs_dir` stands for.

    A copy of the packaged config names folders that exist only beside the original. Unless the user
    has made such a folder, the name means the packaged one.
    """
    name = given or packaged
    if name == packaged and not (config_file.parent / packaged).is_dir():
        return str(RESOURCES / packaged)
    return str(name)


def _other_plugins(plugins: list[Any] | dict[str, Any]) -> list[Any]:
    """List the plugins without our own entry, whose settings MkDocs has no use for."""
    if isinstance(plugins, dict):
        plugins = [{name: options} for name, options in plugins.items()]
    return [
        entry
        for entry in plugins
        if entry != PLUGIN and not (isinstance(entry, dict) and PLUGIN in entry)
    ]


class _Warnings(logging.Handler):
    """Prints MkDocs's warnings as our own."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.WARNING:  # Errors come again as exceptions.
            console.warn(record.getMessage())
