"""Download the snapshot of a published site. The site is not the Hub, and gets no token."""

import io
from urllib.parse import unquote, urlsplit

from trainium_lookup.pull.transport import Fault, download, public
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.snapshot.zipped import ZIP_NAME, from_zip
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem

_SIGNED_IN = "If the site is private, download the file while signed in, and give its path."


def read_published(address: str) -> Snapshot:
    """Download the snapshot at the address of a site, or of its snapshot.zip."""
    url = _zip_url(address)
    try:
        return _snapshot_at(url)
    except Fault as fault:
        advice = "Check the address, which is a published site's or its snapshot.zip's."
        raise Problem(f"Cannot read {public(url)}: {fault}.\n{_advice(fault, advice)}") from fault


def restore_published(address: str) -> Snapshot | None:
    """Download a site's snapshot for `pull --restore`, or return None if none is published yet.

    Any other failure stops the pull, because going on would drop pages that people have linked to.
    """
    url = _zip_url(address)
    try:
        return _snapshot_at(url)
    except Fault as fault:
        if fault.status == 404 and _is_same_file(url, str(fault.url)):
            console.note(f"Nothing is published at {public(url)} yet, so this pull starts afresh.")
            return None
        cause, step = str(fault), _advice(fault, "Try again.")
        if fault.status == 404:
            cause = f"it was redirected to {public(str(fault.url))}, where {fault}"
            step = f"If the site has moved, give its new address. {_SIGNED_IN}"
        raise Problem(
            f"Cannot restore {public(url)}: {cause}.\n{step} "
            "Without --restore, the pull goes on but forgets the published pages."
        ) from fault


def _zip_url(address: str) -> str:
    parts = urlsplit(address)._replace(fragment="")
    if parts.path.lower().endswith(".zip"):
        return parts.geturl()
    folder = parts.path.removesuffix("/index.html").rstrip("/")
    return parts._replace(path=f"{folder}/{ZIP_NAME}").geturl()


def _is_same_file(asked: str, reached: str) -> bool:
    """Tell whether a redirect led to the same file, and not to something like a sign-in page.

    A host may redirect to HTTPS, or to the end of the path on a domain that the site has to itself.
    """
    before, after = urlsplit(asked), urlsplit(reached)
    is_same_path = unquote(before.path).endswith(unquote(after.path) or "/")
    return is_same_path and unquote(after.query) in ("", unquote(before.query))


def _snapshot_at(url: str) -> Snapshot:
    content, media_type = download(url)
    is_page = "html" in media_type or content[:1000].lstrip().startswith(b"<")
    if is_page and not content.startswith(b"PK"):
        raise Fault("it answered with a web page, probably a sign-in page", status=401)
    return from_zip(io.BytesIO(content), public(url))


def _advice(fault: Fault, otherwise: str) -> str:
    """Return the advice for a site that wants a sign-in, or else `otherwise`."""
    if fault.status in (401, 403):
        return f"The site may need a sign-in, which this tool cannot do. {_SIGNED_IN}"
    return otherwise
