"""The MkDocs plugin. MkDocs renders the prose and the page shell; `site` does the rest."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import mkdocs
from mkdocs.commands.build import get_context
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from trainium_lookup import settings
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present.urls import LUNR_JS
from trainium_lookup.site.assembly import write_site
from trainium_lookup.site.renderer import ROOT_SLOT, Frame, NavLink, ProsePage
from trainium_lookup.site.spool import Spool
from trainium_lookup.site.writer import Written
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import guard
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import visible

# Of the theme's files, the site uses the styles alone.
_UNUSED = ("assets/javascripts/", "assets/images/favicon.png", "sitemap.xml")
# What Material's frame holds for its scripts alone. It would be a tenth of a short page.
_WIDGETS = re.compile(
    r'<input class="md-toggle"[^>]*>|<label class="md-overlay"[^>]*></label>'
    r'|<div data-md-component="\w+">\s*</div>|<div class="md-dialog".*?</div>\s*</div>'
    r'|<script>var target=[^<]*</script>| data-md-component="\w+"',
    re.DOTALL,
)
_SOURCES = settings.RESOURCES / "site_src"
_THEME = settings.RESOURCES / "templates/theme"
_LUNR = Path(mkdocs.__file__).parent / "contrib/search/templates/search"


class LookupPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """The commands give it a catalog. Under `mkdocs build`, it reads the stored snapshot."""

    given: Catalog | None = None
    spool: Spool | None = None
    written: Written

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        try:
            self._settings = settings.parse(options, config_file_path)
        except Problem as error:
            raise PluginError(visible(str(error))) from error
        return super().load_config({}, config_file_path)

    def on_config(self, config: MkDocsConfig) -> None:
        if str(_THEME) not in config.theme.dirs:  # After a team's own, and before Material's.
            config.theme.dirs.insert(bool(config.theme.custom_dir), str(_THEME))

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        # Before MkDocs empties its output folder, so that a failure here costs nothing.
        try:
            guard.check_is_no_site(Path(config.docs_dir))
            self._catalog = self.given or self._stored_catalog(config)
        except (Problem, OSError) as error:
            raise PluginError(visible(str(error))) from error
        self._prose: list[ProsePage] = []
        config.theme.static_templates.clear()
        guard.mark_as_ours(Path(config.site_dir))

    def on_files(self, files: Files, *, config: MkDocsConfig) -> Files:
        for file in list(files):
            is_unused = file.src_uri.startswith(_UNUSED) or file.src_uri.endswith(".map")
            if is_unused and file.src_dir != config.docs_dir:
                files.remove(file)
        ours = [
            File(path.relative_to(_SOURCES).as_posix(), str(_SOURCES), config.site_dir, False)
            for path in sorted(_SOURCES.rglob("[!.]*"))
            if path.is_file()
        ]
        ours.append(File("lunr.js", str(_LUNR), config.site_dir, False, dest_uri=LUNR_JS))
        # A team's docs_dir adds to ours, and its file of the same name replaces ours.
        taken = {file.dest_uri for file in files}
        for file in ours:
            if file.dest_uri not in taken:
                files.append(file)
        return files

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> Navigation:
        self._nav = [*_leaves(nav.items), *(file.page for file in files.documentation_pages())]
        self._context = get_context(nav, files, config, base_url=ROOT_SLOT)
        return nav

    def on_env(self, env: Any, *, config: MkDocsConfig, files: Files) -> Any:
        self._shell = _WIDGETS.sub("", env.get_template("main.html").render(self._context))
        return env

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        title, content = str(page.title), page.content or ""
        self._prose.append(ProsePage(page.file.dest_uri, title, content, dict(page.meta)))
        return ""  # It is written with the data pages, in the same shell.

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        frame = Frame(
            name=config.site_name,
            url=config.site_url or None,
            shell=self._shell,
            templates=_template_folders(config),
            prose=self._prose,
            nav=list(
                dict.fromkeys(NavLink(str(each.title), each.url) for each in self._nav if each)
            ),
            mirror=self.spool is not None,
        )
        try:
            self.written = write_site(self._catalog, frame, Path(config.site_dir), self.spool)
        except Problem as error:
            raise error if self.given else PluginError(str(error)) from error
        if not self.given:
            guard.list_in_marker(Path(config.site_dir), hidden=False)

    def on_serve(
        self, server: LiveReloadServer, *, config: MkDocsConfig, builder: Callable[..., None]
    ) -> LiveReloadServer:
        for folder in _template_folders(config):
            server.watch(str(folder))
        return server

    def _stored_catalog(self, config: MkDocsConfig) -> Catalog:
        sample = os.environ.get("TRAINIUM_LOOKUP_SAMPLE", "") not in ("", "0")
        stored = Path(config.config_file_path).parent / "snapshot"
        guard.check_site_folder(Path(config.site_dir), stored)
        guard.check_emptiable(Path(config.site_dir))
        return catalog_from(
            SourceOptions(self._settings, stored, offline=not sample, sample=sample)
        )


def _leaves(items: Iterable[StructureItem]) -> Iterator[Page | Link]:
    """The header has one level, so a section gives way to its pages."""
    for item in items:
        if isinstance(item, Section):
            yield from _leaves(item.children)
        elif isinstance(item, Page | Link):
            yield item


def _template_folders(config: MkDocsConfig) -> list[Path]:
    """A templates/ folder beside the config comes before the packaged one."""
    folders = (Path(config.config_file_path).parent / "templates", settings.RESOURCES / "templates")
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]
