"""Render templates and data into a site's files.

MkDocs renders Material's page once, with a slot for each part that differs between pages. That
frame is called the shell. We fill its slots with our own Jinja environment, because MkDocs's does
not escape HTML. No data goes through Markdown, which would be slow and would corrupt error text.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from trainium_lookup import upstream
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.popularity import downloads_of
from trainium_lookup.present import (
    formats,
    next_steps,
    related,
    stack_names,
    strips,
    urls,
    wording,
)
from trainium_lookup.present.logs import shown_log
from trainium_lookup.site.assets import with_joined_styles
from trainium_lookup.site.script_order import Scripts
from trainium_lookup.site.templates import jinja_environment
from trainium_lookup.site.writer import Writer
from trainium_lookup.support import text
from trainium_lookup.support.errors import Problem

# A piece of the work of writing a site. Either of two processes may run it.
Job = Callable[[], None]

# The shell has this in each link, where a page needs its own way to the site's root.
ROOT_SLOT = "@@root@@"
_SLOT = re.compile(r"@@(?:head|header|content|footer)@@")
_SLOT_COUNT = 4
_ONCE_CACHE_SIZE = 4096


@dataclass(frozen=True, slots=True)
class ProsePage:
    """A page that MkDocs rendered from Markdown. `meta` is its front matter."""

    path: str
    title: str
    html: str
    meta: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class NavLink:
    """A link in the header. `target` is a path on the site, or a whole address."""

    title: str
    target: str


@dataclass(frozen=True, slots=True)
class Shell:
    """What MkDocs provides: the frame of a page, the prose, the links and the static files.

    `html` is the frame, with a slot for each of the head, header, content and footer.
    """

    name: str
    url: str | None
    html: str
    templates: Sequence[Path]
    prose: Sequence[ProsePage]
    nav: Sequence[NavLink]
    files: Mapping[str, Path]


class Renderer:
    """Renders templates and data, hands them to a writer, and counts what was written."""

    def __init__(self, catalog: Catalog, shell: Shell, writer: Writer) -> None:
        self.catalog = catalog
        self.shell = shell
        self.writer = writer
        self.pages: dict[str, str] = {}  # The name of each page's template, by its path.
        self.size = 0  # The bytes written so far.
        # Every JSON document opens with these, which say whether its data is made up.
        self._sample_fields: dict[str, Any] = {"sample": catalog.sample}
        if catalog.sample:
            self._sample_fields["notice"] = text.MADE_UP_NOTICE
        self._prose_paths = {page.path for page in shell.prose}
        self.scripts = Scripts(shell.files)
        html, self.styles = with_joined_styles(shell.html, shell.files)
        self._shell_parts = _split_at_slots(html)
        self._surroundings = cache(self._render_surroundings)
        self._environment = jinja_environment(shell.templates)
        self._template = cache(self._environment.get_template)
        self._environment.filters |= formats.FILTERS | stack_names.names_of(catalog).filters()
        self._environment.globals |= self._template_globals()

    def _template_globals(self) -> dict[str, Any]:
        """Return the values, functions and modules that every template can use."""

        @lru_cache(_ONCE_CACHE_SIZE, typed=True)
        def once(macro: Callable[..., str], *arguments: object) -> str:
            """Call a macro, or reuse its HTML if it has had these arguments on another page."""
            return macro(*arguments)

        return {
            "once": once,
            "catalog": self.catalog,
            "site": self.shell,
            "scripts": self.scripts,
            "shown_log": shown_log,
            "stack_label_key": stack_names.LABEL_KEY,
            "strips": strips,
            "urls": urls,
            "wording": wording,
            "related": related,
            "next_steps": next_steps,
            "downloads_of": downloads_of,
            "instance_of": instance_of,
            "upstream": upstream,
        }

    @property
    def data_source(self) -> str:
        """Return the `--from` with which a command on a page reads this site, and not the Hub.

        For a mirror, or a site with no known address, that is a downloaded snapshot.zip.
        """
        return self.shell.url if self.shell.url and not self.writer.is_mirror else urls.SNAPSHOT

    def render(self, template: str, **context: Any) -> bytes:
        """Render a template as UTF-8, with any invisible or control characters spelled out."""
        return text.visible_utf8(self._template(template).render(context))

    def macro(self, template: str, name: str) -> Callable[..., str]:
        """Return one of a template's macros, to be called from Python."""
        return cast(Callable[..., str], getattr(self._template(template).module, name))

    def file(self, path: str, content: bytes) -> None:
        """Write a file, unless the team that builds the site has put its own at that path."""
        if path not in self.shell.files:
            self.size += len(content)
            self.writer.file(path, content)

    def json(self, path: str, value: dict[str, Any]) -> None:
        """Write a JSON document."""
        self.file(path, self._encode(value) + b"\n")

    def script_data(self, name: str, value: dict[str, Any]) -> None:
        """Write the data that a script asks for with `@requires data/<name>`.

        It is a script itself, since a page that was opened from a disk cannot fetch JSON.
        """
        # Browsers run JSON.parse on a string several times faster than they read an object literal.
        quoted = self._encode(value).decode().replace("\\", "\\\\").replace("'", "\\'")
        self.file(
            urls.script_data(name), f"Lookup.data.{name} = JSON.parse('{quoted}');\n".encode()
        )

    def page(
        self,
        path: str,
        template: str,
        title: str,
        description: str,
        tab: str = "",
        **context: Any,
    ) -> None:
        """Write a page: the template's content inside the shell.

        `tab` is the path of the header's tab under which the page belongs.
        """
        root = self._root_of(path)
        content = self.render(
            f"pages/{template}.html", root=root, path=path, title=title, **context
        )
        self._write_in_shell(path, template, title, description, tab, content)

    def page_from_macro(
        self, path: str, template: str, title: str, description: str, **context: Any
    ) -> None:
        """Write a page whose template is a macro named `content`.

        That suits a template with thousands of pages, since its imports then run only once.
        """
        draw = self.macro(f"pages/{template}.html", "content")
        content = text.visible_utf8(draw(root=self._root_of(path), path=path, **context))
        self._write_in_shell(path, template, title, description, "", content)

    def _root_of(self, path: str) -> str:
        """Return the link from a page to the site's root."""
        if path == urls.NOT_FOUND:  # A host serves it at any depth, so no relative link would work.
            return urlsplit(self.shell.url or "/").path
        return urls.root_of(path)

    def _write_in_shell(
        self, path: str, template: str, title: str, description: str, tab: str, content: bytes
    ) -> None:
        """Write a page's finished content, with its head, header and footer around it."""
        if template != "prose" and path in self._prose_paths:  # A team's page replaces ours.
            return
        prefix = wording.SAMPLE_MARK if self.catalog.sample else ""
        is_404 = path == urls.NOT_FOUND
        head = self.macro("partials/head.html", "content")(
            title=prefix + title,
            description=prefix + description,
            address=self.shell.url + path if self.shell.url and not is_404 else None,
            no_index=self.catalog.sample or is_404,
        )
        opening, middle, closing = self._surroundings(self._root_of(path), tab)
        self.file(path, b"".join((opening, text.visible_utf8(head), middle, content, closing)))
        self.pages[path] = template

    def _encode(self, value: dict[str, Any]) -> bytes:
        """Encode JSON with the keys that say whether its data is made up.

        It is all ASCII, so that no invisible character from the dataset reaches a script or a
        terminal.
        """
        return json.dumps(self._sample_fields | value, separators=(",", ":")).encode()

    def _render_surroundings(self, root: str, tab: str) -> tuple[bytes, bytes, bytes]:
        """Return the HTML before a page's head, between that and its content, and after it."""
        before_head, before_header, before_content, before_footer, after_footer = (
            part.replace(f"{ROOT_SLOT}/", root).encode() for part in self._shell_parts
        )
        header = self.render("partials/header.html", root=root, tab=tab)
        footer = self.render("partials/footer.html", root=root)
        return (
            before_head,
            before_header + header + before_content,
            before_footer + footer + after_footer,
        )


def _split_at_slots(shell_html: str) -> list[str]:
    """Return the HTML around the shell's slots, without the indentation that pages would repeat."""
    parts = _SLOT.split(re.sub(r"\n\s+", "\n", shell_html.lstrip()))
    if len(parts) != _SLOT_COUNT + 1:
        raise Problem(
            "The theme's main.html lacks our slots. Start from templates/theme/main.html."
        )
    return parts
