"""Download the snapshot of a published site. The site is not the Hub, and gets no token.

A snapshot is all the data that a site was built from. Every site publishes it as snapshot.zip.
"""

import io
from urllib.parse import unquote, urlsplit

from trainium_lookup.pull.transport import FailedRequest, download, printable_url
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.snapshot.zipped import ZIP_NAME, from_zip
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem

_ADVICE_IF_PRIVATE = "If the site is private, download the file while signed in, and give its path."


def read_published(address: str) -> Snapshot:
    """Download the snapshot at the address of a site, or of its snapshot.zip."""
    url = _zip_url(address)
    try:
        return _snapshot_at(url)
    except FailedRequest as failure:
        advice = "Check the address, which is a published site's or its snapshot.zip's."
        raise Problem(
            f"Cannot read {printable_url(url)}: {failure}.\n{_advice(failure, advice)}"
        ) from failure


def restore_published(address: str) -> Snapshot | None:
    """Download a site's snapshot for `pull --restore`, or return None if none is published yet.

    Any other failure stops the pull, because going on would drop pages that people have linked to.
    """
    url = _zip_url(address)
    try:
        return _snapshot_at(url)
    except FailedRequest as failure:
        if failure.status == 404 and _is_same_file(url, str(failure.url)):
            console.note(
                f"Nothing is published at {printable_url(url)} yet, so this pull starts afresh."
            )
            return None
        cause, advice = str(failure), _advice(failure, "Try again.")
        if failure.status == 404:
            cause = f"it was redirected to {printable_url(str(failure.url))}, where {failure}"
            advice = f"If the site has moved, give its new address. {_ADVICE_IF_PRIVATE}"
        raise Problem(
            f"Cannot restore {printable_url(url)}: {cause}.\n{advice} "
            "Without --restore, the pull goes on but forgets the published pages."
        ) from failure


def _zip_url(address: str) -> str:
    """Return the address of a site's snapshot.zip. An address of a zip is taken as it is."""
    parts = urlsplit(address)._replace(fragment="")
    if parts.path.lower().endswith(".zip"):
        return parts.geturl()
    folder = parts.path.removesuffix("/index.html").rstrip("/")
    return parts._replace(path=f"{folder}/{ZIP_NAME}").geturl()


def _is_same_file(asked: str, reached: str) -> bool:
    """Tell whether a redirect led to the same file, and not to something like a sign-in page.

    A host may redirect to HTTPS, or to the site's own domain, which drops the start of the path:
    team.github.io/repo/snapshot.zip may become example.com/snapshot.zip.
    """
    before, after = urlsplit(asked), urlsplit(reached)
    is_same_path = unquote(before.path).endswith(unquote(after.path) or "/")
    return is_same_path and unquote(after.query) in ("", unquote(before.query))


def _snapshot_at(url: str) -> Snapshot:
    """Download a snapshot.zip, and refuse a web page that is sent in its place."""
    content, media_type = download(url)
    is_page = "html" in media_type or content[:1000].lstrip().startswith(b"<")
    is_zip = content.startswith(b"PK")
    if is_page and not is_zip:
        raise FailedRequest("it answered with a web page, probably a sign-in page", status=401)
    return from_zip(io.BytesIO(content), printable_url(url))


def _advice(failure: FailedRequest, otherwise: str) -> str:
    """Return the advice for a site that wants a sign-in, or else `otherwise`."""
    if failure.status in (401, 403):
        return f"The site may need a sign-in, which this tool cannot do. {_ADVICE_IF_PRIVATE}"
    return otherwise
