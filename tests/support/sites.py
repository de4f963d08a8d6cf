"""Look at a built site."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest

from trainium_lookup.cli.build.server import SiteServer

ROOT = Path(__file__).parents[2]


def page(site, path):
    return lxml.html.fromstring((site / path).read_bytes())


def forwards(file):
    """Tell whether a page only sends the reader on to another."""
    return b'http-equiv="refresh"' in file.read_bytes()


def text(site, path, where="//main"):
    """Return, as one line, the text of all the elements that an XPath finds on a page."""
    return " ".join(" ".join(each.text_content() for each in page(site, path).xpath(where)).split())


def texts(site, path, where):
    """List the text of each element that an XPath finds on a page."""
    return [each.text_content().strip() for each in page(site, path).xpath(where)]


def api(site, name):
    return json.loads((site / f"api/v1/{name}.json").read_bytes())


def contents(folder):
    """Map the path of each file under a folder to its bytes."""
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def broken_links(site):
    """List the links to a missing file or anchor, and whatever a page loads from another host."""
    broken, anchors, links = [], {}, []
    for path in site.rglob("*.html"):
        document = lxml.html.fromstring(path.read_bytes())
        anchors[str(path)] = set(document.xpath("//@id"))
        for element, _, link, _ in document.iterlinks():
            url = urlsplit(link)
            if url.scheme:
                if element.tag != "a" and element.get("rel") != "canonical":
                    broken.append((path, link))
                continue
            base = site if url.path.startswith("/") else path.parent
            target = (
                os.path.normpath(base / unquote(url.path.lstrip("/"))) if url.path else str(path)
            )
            if not (target.startswith(f"{site}{os.sep}") and os.path.isfile(target)):
                broken.append((path, link))
            elif url.fragment and "=" not in url.fragment:
                links.append((path, target, url.fragment))
    return broken + [each for each in links if each[2] not in anchors[each[1]]]


@contextmanager
def served(site, site_url=None):
    """Serve a site on loopback, and yield its address."""
    with SiteServer(site, 0, site_url) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.url
        server.shutdown()


def without(what):
    """Skip a test whose program is missing. In CI, fail it, since a skip would hide a fault."""
    message = f"No {what} was found."
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


def program(name):
    """Return the path of a program, or end the test if it is not installed."""
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or without(name)
