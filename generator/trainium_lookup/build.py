"""Run MkDocs on a catalog."""

import io
import logging
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from trainium_lookup import console
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.errors import Problem
from trainium_lookup.plugin import LookupPlugin
from trainium_lookup.settings import PACKAGED_CONFIG, PLUGIN, RESOURCES
from trainium_lookup.site.writer import Written


def render(
    catalog: Catalog, folder: Path, config_file: Path | None, site_url: str | None
) -> Written:
    log = logging.getLogger("mkdocs")
    log.handlers, log.propagate = [_Warnings(logging.WARNING)], False
    path = (config_file or PACKAGED_CONFIG).resolve()
    try:
        config = MkDocsConfig(config_file_path=str(path))
        config.load_dict(_layered(path, config) | {"site_dir": str(folder)})
        if site_url:
            config.load_dict({"site_url": site_url})
        errors, _ = config.validate()
        if errors:
            raise Problem(f'{path} has a bad value for "{errors[0][0]}": {errors[0][1]}')
        plugin = config.plugins[PLUGIN]
        assert isinstance(plugin, LookupPlugin)
        plugin.given = catalog
        build(config)
    except MkDocsException as error:
        raise Problem(f"MkDocs cannot build with {path}: {error}") from error
    return plugin.written


def _layered(path: Path, config: MkDocsConfig) -> dict[str, Any]:
    """The user's config over the packaged one, so that it need hold only what differs."""
    loader = get_yaml_loader(config=config)
    packaged, own = (
        yaml_load(io.BytesIO(each.read_bytes()), loader) for each in (PACKAGED_CONFIG, path)
    )
    merged = packaged | own
    own_theme = own.get("theme")
    merged["theme"] = packaged["theme"] | (own_theme if isinstance(own_theme, dict) else {})
    # A copy of the packaged file still names folders that are only beside the original.
    for section, key in ((merged, "docs_dir"), (merged["theme"], "custom_dir")):
        if not (path.parent / section[key]).is_dir():
            section[key] = str(RESOURCES / section[key])
    plugins = merged["plugins"] or []
    plugins = plugins if isinstance(plugins, list) else [dict([each]) for each in plugins.items()]
    named = any(
        entry == PLUGIN or (isinstance(entry, dict) and PLUGIN in entry) for entry in plugins
    )
    return merged | {"plugins": plugins if named else [*plugins, PLUGIN]}


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.WARNING:  # Errors come again as exceptions.
            console.warn(record.getMessage())
