"""Listen to a run of MkDocs, and keep what it renders.

That is the pages that are written in Markdown, and the shell: the HTML that every page has around
its content.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import mkdocs
from mkdocs.commands.build import get_context
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from trainium_lookup import settings
from trainium_lookup.present.urls import LUNR_JS
from trainium_lookup.site.renderer import ROOT_SLOT, NavLink, ProsePage, Shell
from trainium_lookup.support import guard

# Of the theme's files, the site uses the styles alone.
_UNUSED_THEME_FILES = ("assets/javascripts/", "assets/images/favicon.png", "sitemap.xml")
# Only Material's scripts use these elements, and they would be a tenth of a short page.
_UNUSED_MARKUP = re.compile(
    r'<input class="md-toggle"[^>]*>|<label class="md-overlay"[^>]*></label>'
    r'|<div data-md-component="\w+">\s*</div>|<div class="md-dialog".*?</div>\s*</div>'
    r'|<script>var target=[^<]*</script>| data-md-component="\w+"',
    re.DOTALL,
)
_TYPES_SUFFIX = ".d.ts"  # Only the type checker reads these files.
_SOURCES = settings.RESOURCES / "site_src"
_THEME = settings.RESOURCES / "templates/theme"
_LUNR_FOLDER = Path(mkdocs.__file__).parent / "contrib/search/templates/search"


class Collector(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """A MkDocs plugin that keeps what MkDocs renders. Call `shell` after the run."""

    def on_config(self, config: MkDocsConfig) -> None:
        """Add our theme folder, after the user's `custom_dir` and before Material's own."""
        if str(_THEME) not in config.theme.dirs:
            position = 1 if config.theme.custom_dir else 0
            config.theme.dirs.insert(position, str(_THEME))

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Start a new run, and turn off the theme's 404 page and sitemap, as we write our own."""
        guard.check_is_no_site(Path(config.docs_dir))
        self._prose: list[ProsePage] = []
        config.theme.static_templates.clear()

    @event_priority(50)  # Run early, so that other plugins see our files too.
    def on_files(self, files: Files, *, config: MkDocsConfig) -> Files:
        """Drop the files that the site does not use, and add our pages, styles and scripts."""
        for file in list(files):
            name = file.src_uri
            is_unused = name.startswith(_UNUSED_THEME_FILES) or name.endswith(".map")
            is_from_theme = file.src_dir != config.docs_dir
            if (is_unused and is_from_theme) or name.endswith(_TYPES_SUFFIX):
                files.remove(file)
        ours = [
            File(
                path.relative_to(_SOURCES).as_posix(),
                str(_SOURCES),
                config.site_dir,
                use_directory_urls=False,
            )
            for path in sorted(_SOURCES.rglob("[!.]*"))
            if path.is_file() and not path.name.endswith(_TYPES_SUFFIX)
        ]
        ours.append(
            File(
                "lunr.js",
                str(_LUNR_FOLDER),
                config.site_dir,
                use_directory_urls=False,
                dest_uri=LUNR_JS,
            )
        )
        # A team's docs_dir adds to ours, and its file of the same name replaces ours.
        existing = {file.dest_uri for file in files}
        for file in ours:
            if file.dest_uri not in existing:
                files.append(file)
        return files

    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> Navigation:
        """Keep the links for the header: those of `nav`, and then any page that it leaves out."""
        self._nav = [*_leaves(nav.items), *(file.page for file in files.documentation_pages())]
        # Links start with a placeholder, which each page replaces by its own path to the root.
        self._context = get_context(nav, files, config, base_url=ROOT_SLOT)
        return nav

    def on_env(self, env: Any, *, config: MkDocsConfig, files: Files) -> Any:
        """Render Material's page once, with placeholders for what differs between pages."""
        self._html = _UNUSED_MARKUP.sub("", env.get_template("main.html").render(self._context))
        return env

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        """Keep a page's content, and return empty text so that MkDocs does not write it."""
        title, content = str(page.title), page.content or ""
        self._prose.append(ProsePage(page.file.dest_uri, title, content, dict(page.meta)))
        return ""  # We write it later, in the same shell as the other pages.

    def shell(self, config: MkDocsConfig, static: Iterable[str]) -> Shell:
        """Return what the run gave. `static` names the files that MkDocs wrote."""
        links = (NavLink(str(each.title), each.url) for each in self._nav if each)
        return Shell(
            name=config.site_name,
            url=config.site_url or None,
            html=self._html,
            templates=template_folders(config),
            prose=self._prose,
            nav=list(dict.fromkeys(links)),
            files={name: Path(config.site_dir, name) for name in static},
        )


def files_in(folder: Path) -> list[str]:
    """List the files at any depth in a folder, in order, by their relative paths with slashes."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _leaves(items: Iterable[StructureItem]) -> Iterator[Page | Link]:
    """Yield the pages and links of a nav without its sections, since the header has one level."""
    for item in items:
        if isinstance(item, Section):
            yield from _leaves(item.children)
        elif isinstance(item, Page | Link):
            yield item


def template_folders(config: MkDocsConfig) -> list[Path]:
    """List the folders of templates: any templates/ beside the config, then the packaged one."""
    folders = (Path(config.config_file_path).parent / "templates", settings.RESOURCES / "templates")
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]
