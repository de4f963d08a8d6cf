"""The snapshot that a published site carries."""

import io

from huggingface_hub import get_session

from trainium_lookup.pull.transport import Fault, attempt, connect, public
from trainium_lookup.snapshot.contents import Snapshot
from trainium_lookup.snapshot.zipped import ZIP_NAME, from_zip
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


def pull_published(site_url: str) -> Snapshot | None:
    """None if nothing is published yet. Any other failure stops the pull, or links would break."""
    connect()
    url = site_url + ZIP_NAME
    try:
        content = attempt(lambda: get_session().get(url).content)
    except Fault as fault:
        if fault.status == 404:
            console.note(f"Nothing is published at {public(url)} yet, so this pull starts afresh.")
            return None
        raise Problem(
            f"Cannot restore {public(url)}: {fault}.\n"
            "Try again. Without --restore, the pull goes on but forgets the published pages."
        ) from fault
    return from_zip(io.BytesIO(content), public(url))
