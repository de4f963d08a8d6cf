"""The plugin for `mkdocs build` and `mkdocs serve`. It renders the data that was last pulled."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mkdocs.config.base import ConfigErrors, ConfigWarnings
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer

from trainium_lookup import settings
from trainium_lookup.query.own import with_own_results_to_publish
from trainium_lookup.site.shell.collector import Collector, files_in, template_folders
from trainium_lookup.site.whole_site import write_site
from trainium_lookup.site.writer import FolderWriter
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import guard
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import visible


class LookupPlugin(Collector):  # type: ignore[no-untyped-call]
    """Writes the whole site when MkDocs is run directly, and not by `trainium-lookup build`."""

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """Parse the plugin's settings with our own parser, and give MkDocs none to check."""
        with _as_plugin_error():
            self._settings = settings.parse(options, config_file_path)
        return super().load_config({}, config_file_path)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Load the data before MkDocs empties its output folder, so a failure loses nothing."""
        sample = os.environ.get("TRAINIUM_LOOKUP_SAMPLE", "") not in ("", "0")
        config_file = Path(config.config_file_path)
        out, snapshot_folder = Path(config.site_dir), config_file.parent / "snapshot"
        source = SourceOptions(
            self._settings, snapshot_folder, offline=not sample, sample=sample, config=config_file
        )
        inputs = [*map(Path, config.theme.dirs), *template_folders(config)]
        if source.own_file:
            inputs.append(source.own_file)
        with _as_plugin_error():
            super().on_pre_build(config=config)
            guard.check_site_folder(out, snapshot_folder, inputs)
            guard.check_emptiable(out)
            self._catalog = with_own_results_to_publish(catalog_from(source), source.own_file)
        # Mark the folder as ours now, in case MkDocs stops before `on_post_build` writes our pages.
        FolderWriter(out).file(guard.MARKER, guard.marker_for(None))

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Write our pages beside the static files that MkDocs wrote."""
        out = Path(config.site_dir)
        writer, static = FolderWriter(out), _without_hidden(files_in(out))
        try:
            with _as_plugin_error():
                write_site(self._catalog, self.shell(config, static), writer)
        finally:
            # A build that stops halfway lists its entries too, or the next one would take them for
            # the user's and refuse the folder.
            writer.file(guard.MARKER, guard.marker_for(_without_hidden(writer.top_names())))

    def on_serve(
        self, server: LiveReloadServer, *, config: MkDocsConfig, builder: Callable[..., None]
    ) -> LiveReloadServer:
        """Rebuild the site when a template changes."""
        for folder in template_folders(config):
            server.watch(str(folder))
        return server


def _without_hidden(names: Iterable[str]) -> list[str]:
    """Leave out hidden entries. MkDocs keeps them in its folder, so they may be the user's."""
    return [name for name in names if not name.startswith(".")]


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """Turn our errors into the kind that MkDocs prints without a traceback."""
    try:
        yield
    except (Problem, OSError) as error:
        raise PluginError(visible(str(error))) from error
