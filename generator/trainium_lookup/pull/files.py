"""Download the dataset's files at one commit, and check each against its checksum."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from huggingface_hub import HfApi
from huggingface_hub.hf_api import RepoSibling

from trainium_lookup import limits
from trainium_lookup.pull.transport import Fault, Hub, public
from trainium_lookup.snapshot.contents import CARD, Origin, Snapshot
from trainium_lookup.snapshot.format import is_safe_name
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line
from trainium_lookup.upstream import DATASET, DATASET_URL

_NEXT_STEP = {
    401: "Check HF_TOKEN, or unset it if the dataset is public.",
    402: "The Hub's limit on downloads is reached. Set the HF_TOKEN of an account that is within "
    "its limit, or use a published site with --from URL.",
    403: "Check that HF_TOKEN may read the dataset.",
    404: "Check --revision and HF_ENDPOINT. A private dataset needs HF_TOKEN.",
    429: "Set HF_TOKEN for a higher rate limit, or try again later.",
}


def pull_dataset(hub: Hub, revision: str | None, at_hand: Iterable[Snapshot] = ()) -> Snapshot:
    """Download the dataset at `revision`, or at its newest commit.

    A file that one of the snapshots `at_hand` already has is not downloaded again.
    """
    earlier = [snapshot.files for snapshot in at_hand]
    subject = DATASET if revision is None else f"{DATASET} at {one_line(revision)}"
    try:
        origin, entries = hub.attempt(partial(_list_commit, hub.api, revision))
        files = {}
        for entry in console.progress(entries, "Downloading"):
            name = subject = entry.rfilename
            copies = (each[name] for each in earlier if name in each)
            copy = next((content for content in copies if _matches(content, entry)), None)
            download = partial(_download, hub.api, origin, entry)
            files[name] = hub.attempt(download) if copy is None else copy
    except Fault as fault:
        where = f"the Hub at {public(hub.api.endpoint)}"
        if hub.is_elsewhere(fault):
            where = f"{fault.host}, a download host of {where}"
        raise Problem(
            f"Cannot pull {subject} from {where}: {fault}.\n{_next_step(hub, fault)}"
        ) from fault
    return Snapshot(files, origin)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _next_step(hub: Hub, fault: Fault) -> str:
    """Say what the user can do about a failed request."""
    if fault.gated:
        return f"The dataset is gated. Request access at {DATASET_URL}, then set HF_TOKEN."
    if hub.is_elsewhere(fault) and fault.status not in (402, 429):
        return (
            f"A firewall or proxy must allow {fault.host} too: the Hub sends downloads on to hosts "
            "under hf.co. See docs/snapshot.md."
        )
    advice = "Check the network and HF_ENDPOINT, or work without the Hub: --offline or --from."
    return _NEXT_STEP.get(fault.status or 0, advice)


def _list_commit(hub: HfApi, revision: str | None) -> tuple[Origin, list[RepoSibling]]:
    """Ask for the commit and its files in one request, so that the two cannot disagree."""
    info = hub.dataset_info(DATASET, revision=revision, files_metadata=True)
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", info.sha or "") or info.siblings is None:
        raise Fault("its reply names no commit")
    entries = [entry for entry in info.siblings if _is_card_or_table(entry.rfilename)]
    if all(entry.rfilename == CARD for entry in entries):
        raise Problem(
            f"The dataset is empty: {DATASET} has no Parquet files under data/ at {info.sha}.\n"
            "Pin an older commit with --revision."
        )
    for entry in entries:
        if not is_safe_name(entry.rfilename) or not (entry.lfs or entry.blob_id):
            raise Fault(f"it lists {one_line(entry.rfilename)} with a bad path or no checksum")
    limits.enforce(len(entries), limits.SNAPSHOT_FILES, DATASET, "files")
    stored = sum(entry.size or 0 for entry in entries)
    limits.enforce(stored, limits.SNAPSHOT_BYTES, DATASET, "bytes stored")
    return Origin(DATASET, info.sha, info.last_modified, now()), entries


def _is_card_or_table(name: str) -> bool:
    return name == CARD or (name.startswith("data/") and name.lower().endswith(".parquet"))


def _download(hub: HfApi, origin: Origin, entry: RepoSibling) -> bytes:
    try:
        cached = hub.hf_hub_download(
            DATASET, entry.rfilename, repo_type="dataset", revision=origin.revision
        )
    except OSError as error:
        if error.errno is not None:
            raise  # This machine's disk, not the Hub.
        raise Fault("its reply is not the file that it listed") from error
    path = Path(cached)
    content = path.read_bytes()
    if not _matches(content, entry):
        # The client checks no hash, and would serve this copy from its cache for ever.
        path.resolve().unlink(missing_ok=True)
        path.unlink(missing_ok=True)
        raise Fault("the file does not match its checksum")
    return content


def _matches(content: bytes, entry: RepoSibling) -> bool:
    """Tell whether the content has the checksum that the Hub listed for the file."""
    if entry.lfs:
        return hashlib.sha256(content).hexdigest() == entry.lfs.sha256
    # For a small file kept in git itself, the Hub gives git's own hash and no other.
    digest = hashlib.sha256 if len(entry.blob_id or "") == 64 else hashlib.sha1
    return digest(b"blob %d\0%s" % (len(content), content)).hexdigest() == entry.blob_id
