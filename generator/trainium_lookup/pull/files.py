"""Download the dataset's files at one commit, and check each against its checksum."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from huggingface_hub import HfApi
from huggingface_hub.hf_api import RepoSibling

from trainium_lookup import limits
from trainium_lookup.pull.transport import FailedRequest, Hub, printable_url
from trainium_lookup.snapshot.contents import CARD, Origin, Snapshot
from trainium_lookup.snapshot.format import is_safe_name
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line
from trainium_lookup.upstream import DATASET, DATASET_URL

# What the user can do, for each HTTP status with which the Hub may refuse a request.
_ADVICE_BY_STATUS = {
    401: "Check HF_TOKEN, or unset it if the dataset is public.",
    402: "The Hub's limit on downloads is reached. Set the HF_TOKEN of an account that is within "
    "its limit, or use a published site with --from URL.",
    403: "Check that HF_TOKEN may read the dataset.",
    404: "Check --revision and HF_ENDPOINT. A private dataset needs HF_TOKEN.",
    429: "Set HF_TOKEN for a higher rate limit, or try again later.",
}


def pull_dataset(
    hub: Hub, revision: str | None, local_snapshots: Iterable[Snapshot] = ()
) -> Snapshot:
    """Download the dataset at `revision`, or at its newest commit.

    A file that one of the `local_snapshots` already has is not downloaded again.
    """
    earlier = [snapshot.files for snapshot in local_snapshots]
    being_pulled = DATASET if revision is None else f"{DATASET} at {one_line(revision)}"
    try:
        origin, entries = hub.with_retries(partial(_list_commit, hub.api, revision))
        files = {}
        for entry in console.progress(entries, "Downloading"):
            being_pulled = entry.rfilename
            content = _local_copy(entry, earlier)
            if content is None:
                content = hub.with_retries(partial(_download, hub.api, origin, entry))
            files[entry.rfilename] = content
    except FailedRequest as failure:
        where = f"the Hub at {printable_url(hub.api.endpoint)}"
        if hub.failed_on_other_host(failure):
            where = f"{failure.host}, a download host of {where}"
        raise Problem(
            f"Cannot pull {being_pulled} from {where}: {failure}.\n{_advice(hub, failure)}"
        ) from failure
    return Snapshot(files, origin)


def now() -> datetime:
    """Return the present time as a snapshot stores it: in UTC, and in whole seconds."""
    return datetime.now(UTC).replace(microsecond=0)


def _local_copy(entry: RepoSibling, earlier: Iterable[Mapping[str, bytes]]) -> bytes | None:
    """Return a file's content from the `earlier` snapshots' files, if one has it unchanged."""
    for files in earlier:
        content = files.get(entry.rfilename)
        if content is not None and _has_checksum(content, entry):
            return content
    return None


def _advice(hub: Hub, failure: FailedRequest) -> str:
    """Say what the user can do about a failed request."""
    if failure.gated:
        return f"The dataset is gated. Request access at {DATASET_URL}, then set HF_TOKEN."
    if hub.failed_on_other_host(failure) and failure.status not in (402, 429):
        return (
            f"A firewall or proxy must allow {failure.host} too: the Hub sends downloads on to "
            "hosts under hf.co. See docs/snapshot.md."
        )
    advice = "Check the network and HF_ENDPOINT, or work without the Hub: --offline or --from."
    return _ADVICE_BY_STATUS.get(failure.status or 0, advice)


def _list_commit(api: HfApi, revision: str | None) -> tuple[Origin, list[RepoSibling]]:
    """Return a commit and its files. They come from one request, so that they cannot disagree."""
    info = api.dataset_info(DATASET, revision=revision, files_metadata=True)
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", info.sha or "") or info.siblings is None:
        raise FailedRequest("its reply names no commit")
    entries = [entry for entry in info.siblings if _is_card_or_table(entry.rfilename)]
    if all(entry.rfilename == CARD for entry in entries):
        raise Problem(
            f"The dataset is empty: {DATASET} has no Parquet files under data/ at {info.sha}.\n"
            "Pin an older commit with --revision."
        )
    for entry in entries:
        if not is_safe_name(entry.rfilename) or not (entry.lfs or entry.blob_id):
            raise FailedRequest(
                f"it lists {one_line(entry.rfilename)} with a bad path or no checksum"
            )
    limits.enforce(len(entries), limits.SNAPSHOT_FILES, DATASET, "files")
    stored = sum(entry.size or 0 for entry in entries)
    limits.enforce(stored, limits.SNAPSHOT_BYTES, DATASET, "bytes stored")
    return Origin(DATASET, info.sha, info.last_modified, now()), entries


def _is_card_or_table(name: str) -> bool:
    """Tell whether a file is the dataset's README, or a Parquet file under data/."""
    return name == CARD or (name.startswith("data/") and name.lower().endswith(".parquet"))


def _download(api: HfApi, origin: Origin, entry: RepoSibling) -> bytes:
    """Download one file through the client's cache, and check it against its checksum."""
    try:
        cached = api.hf_hub_download(
            DATASET, entry.rfilename, repo_type="dataset", revision=origin.revision
        )
    except OSError as error:
        # A refusal, such as a 403, does not arrive here: our transport raises its own error for it.
        if error.errno is not None:
            raise  # An error with a number comes from this machine's disk, and not from the Hub.
        raise FailedRequest("its reply is not the file that it listed") from error
    path = Path(cached)
    content = path.read_bytes()
    if not _has_checksum(content, entry):
        # The client checks no hash, and would serve this copy from its cache for ever. The path
        # is a link into that cache, so remove both the copy and the link.
        path.resolve().unlink(missing_ok=True)
        path.unlink(missing_ok=True)
        raise FailedRequest("the file does not match its checksum")
    return content


def _has_checksum(content: bytes, entry: RepoSibling) -> bool:
    """Tell whether the content has the checksum that the Hub listed for the file."""
    if entry.lfs:
        return hashlib.sha256(content).hexdigest() == entry.lfs.sha256
    # For a small file kept in git itself, the Hub gives git's own hash and no other.
    digest = hashlib.sha256 if len(entry.blob_id or "") == 64 else hashlib.sha1
    return digest(b"blob %d\0%s" % (len(content), content)).hexdigest() == entry.blob_id
