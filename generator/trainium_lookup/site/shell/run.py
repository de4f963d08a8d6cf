"""Run MkDocs for the page shell, the prose and the static files."""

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

from trainium_lookup.settings import PACKAGED_CONFIG, PLUGIN, RESOURCES, Config
from trainium_lookup.site.renderer import Shell
from trainium_lookup.site.shell.collector import Collector
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.files import files_in


@contextmanager
def shell_from(own: Config, site_url: str | None) -> Iterator[Shell]:
    """Its static files last as long as the block."""
    with TemporaryDirectory() as folder:
        yield _run(own, site_url, Path(folder))


def _run(own: Config, site_url: str | None, folder: Path) -> Shell:
    log = logging.getLogger("mkdocs")
    log.handlers, log.propagate = [_Warnings(logging.WARNING)], False
    path = own.path.resolve()
    try:
        config = MkDocsConfig(config_file_path=str(path))
        config.load_dict(_layered(own, config) | {"site_dir": str(folder)})
        if site_url:
            config.load_dict({"site_url": site_url})
        errors, _ = config.validate()
        if errors:
            raise Problem(f'{path} has a bad value for "{errors[0][0]}": {errors[0][1]}')
        config.plugins[PLUGIN] = collector = Collector()
        build(config)
    except (MkDocsException, yaml.YAMLError) as error:
        raise Problem(f"MkDocs cannot build with {path}: {error}") from error
    return collector.shell(config, files_in(folder))


def _layered(given: Config, config: MkDocsConfig) -> dict[str, Any]:
    """The user's config over the packaged one, so that it need hold only what differs."""
    path, loader = given.path.resolve(), get_yaml_loader(config=config)
    own = (loader("").construct_document(given.tree) if given.tree else None) or {}
    packaged = (
        own if given.path == PACKAGED_CONFIG else yaml.load(PACKAGED_CONFIG.read_bytes(), loader)
    )
    merged = packaged | own
    # Ours come first. A team's entry for one of our pages gives it another title or place.
    for key in ("extra_css", "nav"):
        if isinstance(theirs := own.get(key) or [], list):
            named = [_target(entry) for entry in theirs]
            merged[key] = [each for each in packaged[key] if _target(each) not in named] + theirs
    own_theme = own.get("theme")
    merged["theme"] = packaged["theme"] | (own_theme if isinstance(own_theme, dict) else {})
    # A copy of the packaged file still names folders that are only beside the original.
    for section, ours, key in (
        (merged, packaged, "docs_dir"),
        (merged["theme"], packaged["theme"], "custom_dir"),
    ):
        name = section[key] or ours[key]
        is_ours = name == ours[key] and not (path.parent / name).is_dir()
        section[key] = str(RESOURCES / name if is_ours else name)
    plugins = merged["plugins"] or []
    if merged["theme"]["name"] != "material" or not isinstance(plugins, list | dict):
        raise Problem(f'{path} must keep the theme "material", and give "plugins" as a list.')
    plugins = plugins if isinstance(plugins, list) else [dict([each]) for each in plugins.items()]
    # Our own entry holds settings, which MkDocs has no use for.
    others = [
        each for each in plugins if PLUGIN not in (each if isinstance(each, dict) else [each])
    ]
    return merged | {"plugins": others}


def _target(entry: object) -> object:
    return next(iter(entry.values()), None) if isinstance(entry, dict) else entry


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.WARNING:  # Errors come again as exceptions.
            console.warn(record.getMessage())
