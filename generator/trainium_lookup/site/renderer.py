"""Fill the page shell.

MkDocs renders Material's page once, with slots. Every page is that shell around a template of our
own environment, which escapes what MkDocs's does not. No data page goes through Markdown, which
would be slow and would corrupt error text.
"""

import re
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jinja2

from trainium_lookup import upstream
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present import formats, unrun, urls, wording
from trainium_lookup.present.logs import shown_log
from trainium_lookup.site.scripts import Scripts
from trainium_lookup.site.writer import Writer
from trainium_lookup.support import text
from trainium_lookup.support.errors import Problem

Job = Callable[[], None]

ROOT_SLOT = "@@root@@"
_SLOT = re.compile(r"@@(?:head|header|content|footer)@@")


@dataclass(frozen=True, slots=True)
class ProsePage:
    path: str
    title: str
    html: str
    meta: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class NavLink:
    """`target` is a path on the site, or a whole address."""

    title: str
    target: str


@dataclass(frozen=True, slots=True)
class Frame:
    """What the site needs besides the catalog. A `mirror` is read with no network."""

    name: str
    url: str | None
    shell: str
    templates: Sequence[Path]
    prose: Sequence[ProsePage]
    nav: Sequence[NavLink]
    mirror: bool


class _Loader(jinja2.FileSystemLoader):
    """Drops the templates' indentation, which would be repeated on every page."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), *rest


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja's own chained one is slow to copy, and it is copied for each page."""
        return {**self.globals, **(d or {})}


class Renderer:
    def __init__(self, catalog: Catalog, frame: Frame, writer: Writer) -> None:
        self.catalog, self.frame, self.writer = catalog, frame, writer
        self.pages: dict[str, str] = {}  # The template of each, by path.
        self._prose_paths = {page.path for page in frame.prose}
        self.scripts = Scripts(writer.folder)
        self._shell = _SLOT.split(re.sub(r"\n\s+", "\n", frame.shell.lstrip()))
        if len(self._shell) != 5:
            raise Problem(
                "The theme's main.html lacks our slots. Start from templates/theme/main.html."
            )
        self._surroundings = cache(self._render_surroundings)
        self._environment = _Environment(
            loader=_Loader(frame.templates),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            auto_reload=False,
            cache_size=-1,  # No limit, and so no lock to take for each import of each page.
        )
        self._template = cache(self._environment.get_template)
        self._environment.filters |= formats.FILTERS
        self._environment.globals |= {
            # once(macro, ...) renders a part that many pages share once for its arguments.
            "once": lru_cache(4096, typed=True)(lambda macro, *arguments: macro(*arguments)),
            "catalog": catalog,
            "site": frame,
            "scripts": self.scripts,
            "shown_log": shown_log,
            "urls": urls,
            "wording": wording,
            "unrun": unrun,
            "upstream": upstream,
        }

    def render(self, template: str, **context: Any) -> bytes:
        return text.visible_utf8(self._template(template).render(context))

    def page(
        self, path: str, template: str, title: str, description: str, tab: str = "", **context: Any
    ) -> None:
        """`tab` is the path of the header's tab under which the page belongs."""
        if path in self._prose_paths and template != "prose":
            return  # A team's own page replaces ours.
        # A host serves the 404 page at any depth, so its links cannot be relative.
        lost = path == urls.NOT_FOUND
        root = urlsplit(self.frame.url or "/").path if lost else urls.root_of(path)
        opening, middle, closing = self._surroundings(root, tab)
        mark = "Made-up sample: " if self.catalog.sample else ""
        head = self.render(
            "partials/head.html",
            title=mark + title,
            description=mark + description,
            address=self.frame.url and not lost and self.frame.url + path,
            hidden=mark or lost,
        )
        content = self.render(
            f"pages/{template}.html", root=root, path=path, title=title, **context
        )
        self.writer.file(path, b"".join((opening, head, middle, content, closing)))
        self.pages[path] = template

    def _render_surroundings(self, root: str, tab: str) -> tuple[bytes, bytes, bytes]:
        start, styles, container, article_end, end = (
            part.replace(f"{ROOT_SLOT}/", root).encode() for part in self._shell
        )
        header = self.render("partials/header.html", root=root, tab=tab)
        footer = self.render("partials/footer.html", root=root)
        return start, styles + header + container, article_end + footer + end
