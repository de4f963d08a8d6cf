"""Limit the time, the size and the retries of every request.

Left alone, huggingface_hub waits for ever on a silent server, sleeps as long as a 429 asks, follows
pages without end, and answers from a stale cache when a request fails. So it is given an HTTP
client that turns every failure into a `FailedRequest`, which it does not catch. Retrying is done
here.
"""

import logging
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from functools import partial
from http import HTTPStatus
from time import sleep
from typing import TYPE_CHECKING, Any, TypeVar

import huggingface_hub
import tenacity
from huggingface_hub import constants
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
from huggingface_hub.utils.tqdm import disable_progress_bars

from trainium_lookup import limits
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

# huggingface_hub takes a client only of the httpx that it uses itself, so that one is imported.
if TYPE_CHECKING:
    import httpx2 as httpx
else:
    from huggingface_hub.utils import httpx

# How long a server may stay silent.
TIMEOUT_S = 12.0
TRIES = 3
# The pause before the second try. Each later pause is three times as long as the one before.
FIRST_PAUSE_S = 0.5
# A server may ask for a pause before the next try. It is granted as part of the usual retries up to
# the first of these lengths after a rate limit (429), and up to the second after any other error.
BRIEF_PAUSE_S = 1
LONGEST_PAUSE_S = 15
# A longer rate limit is waited out once, up to this length. The Hub's own lasts five minutes.
LONGEST_RATE_LIMIT_S = 310
# After `TIMEOUT_S`, a reply's body must keep up this rate on average.
SLOWEST_BYTES_PER_S = 10_000
# One call of huggingface_hub may make several requests, as it follows some redirects by itself.
REQUESTS_PER_CALL = 45

T = TypeVar("T")


class FailedRequest(Exception):
    """A request failed. The message is ours, so it holds no token and none of the reply.

    `status` is the HTTP status. Where we refuse a reply ourselves, it is set to one such as 400, so
    that the request is not repeated. `pause` is how many seconds the server asked us to wait. `url`
    is where the request ended after any redirects, and `host` is that address's host. `gated` says
    that access to the dataset must be requested.
    """

    url: httpx.URL | None = None
    host: str | None = None
    gated = False

    def __init__(self, cause: str, *, status: int | None = None, pause: float = 0) -> None:
        super().__init__(cause)
        self.status, self.pause = status, pause

    @property
    def is_final(self) -> bool:
        """Whether to give up: the request was refused, or the server asks for a long wait."""
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            return self.pause > BRIEF_PAUSE_S
        is_refused = (
            self.status is not None
            and self.status < HTTPStatus.INTERNAL_SERVER_ERROR
            and self.status != HTTPStatus.REQUEST_TIMEOUT
        )
        return is_refused or self.pause > LONGEST_PAUSE_S


class ServerTooSlow(FailedRequest):
    """The server is too slow. Waiting for it is costly, so it gets one more try at most."""


class Hub:
    """A connection to the Hugging Face Hub for one run. Making one configures huggingface_hub."""

    def __init__(self) -> None:
        if constants.HF_HUB_OFFLINE:
            raise Problem("HF_HUB_OFFLINE is set. Unset it to pull, or use --offline.")
        # Xet, the Hub's faster way to download, bypasses the HTTP client and so all of our limits.
        constants.HF_HUB_DISABLE_XET = True
        # Telemetry makes a request of its own, which would be one more to wait for on a dead Hub.
        constants.HF_HUB_DISABLE_TELEMETRY = True
        disable_progress_bars()
        # The client would print the server's warnings to the terminal as they came.
        logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
        huggingface_hub.set_client_factory(lambda: _Client(follow_redirects=True))
        self.api = huggingface_hub.HfApi()
        self._has_waited = False

    def with_retries(self, call: Callable[[], T]) -> T:
        """Run `call` with retries. A rate limit is waited out once in a run."""
        try:
            return _retried(partial(self._with_new_client, call))
        except FailedRequest as failure:
            is_rate_limit = failure.status == HTTPStatus.TOO_MANY_REQUESTS
            is_worth_waiting = BRIEF_PAUSE_S < failure.pause <= LONGEST_RATE_LIMIT_S
            if self._has_waited or not (is_rate_limit and is_worth_waiting):
                raise
            self._has_waited = True
            console.note(
                f"The Hub's rate limit is reached. Waiting {failure.pause:g} s for its reset."
            )
            sleep(failure.pause + 1)  # The header is rounded down.
        return self.with_retries(call)

    def api_url(self, path: str, query: Mapping[str, Any]) -> str:
        return f"{self.api.endpoint}/api/{path}?{httpx.QueryParams(query)}"

    def get(self, url: str) -> httpx.Response:
        return huggingface_hub.get_session().get(url, headers=build_hf_headers())

    def failed_on_other_host(self, failure: FailedRequest) -> bool:
        """Tell whether a request failed on another host, to which the Hub had redirected it."""
        return failure.host is not None and failure.host != _host(httpx.URL(self.api.endpoint))

    def _with_new_client(self, call: Callable[[], T]) -> T:
        """Run `call` with a new HTTP client, whose count of requests starts from zero."""
        huggingface_hub.close_session()
        return call()


def download(url: str) -> tuple[bytes, str]:
    """Return the content and the media type at `url`. The Hub's token is never sent."""

    def call() -> tuple[bytes, str]:
        with _Client(follow_redirects=True) as client, client.stream("GET", url) as response:
            content = bytearray()
            # The client limits the bytes that are sent. This limits them once decompressed.
            for chunk in response.iter_bytes():
                content += chunk
                _check_size(len(content))
            return bytes(content), response.headers.get("Content-Type", "")

    return _retried(call)


def _retried(call: Callable[[], T]) -> T:
    """Run `call`, and try again after a failure that may be temporary. Raise the last failure."""
    failures: list[FailedRequest] = []

    def should_retry(error: BaseException) -> bool:
        if not isinstance(error, FailedRequest):
            return False
        failures.append(error)
        timeouts = [each for each in failures if isinstance(each, ServerTooSlow)]
        return not error.is_final and len(timeouts) < 2

    def pause_before_retry(state: tenacity.RetryCallState) -> float:
        our_pause: float = FIRST_PAUSE_S * 3 ** (state.attempt_number - 1)
        return max(our_pause, failures[-1].pause)

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(should_retry),
        stop=tenacity.stop_after_attempt(TRIES),
        wait=pause_before_retry,
        reraise=True,
    )
    return retrying(lambda: _with_errors_translated(call))


def printable_url(url: str) -> str:
    """Return `url` without its user, password and query, so that it is safe to print."""
    scheme, _, rest = url.rpartition("://")
    bare = rest.rpartition("@")[2].partition("?")[0]
    return one_line(f"{scheme}://{bare}" if scheme else bare, 200)


def _with_errors_translated(call: Callable[[], T]) -> T:
    """Run `call`, and raise a `FailedRequest` for any error that a bad address or reply causes."""
    try:
        return call()
    except httpx.InvalidURL as error:
        raise FailedRequest("the address is not a valid URL", status=400) from error
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        AssertionError,
        RecursionError,
    ) as error:
        raise FailedRequest("its reply is not what the Hub's API sends") from error
    except (httpx.HTTPError, huggingface_hub.errors.LocalEntryNotFoundError) as error:
        raise FailedRequest("its reply is broken") from error


class _Client(httpx.Client):
    """An HTTP client with limits, which raises a `FailedRequest` for every failure."""

    _requests = 0

    def send(
        self, request: httpx.Request, *, stream: bool = False, **kwargs: Any
    ) -> httpx.Response:
        """Send a request within the limits. The token is sent to the Hub's own host only."""
        self._requests += 1
        if self._requests > REQUESTS_PER_CALL:
            raise FailedRequest("its redirects never end", status=400)
        if request.url.netloc != httpx.URL(constants.ENDPOINT).netloc:
            request.headers.pop("authorization", None)  # A link to the next page can go anywhere.
        request.extensions["timeout"] = httpx.Timeout(TIMEOUT_S).as_dict()
        try:
            response = _send_in_time(partial(super().send, request, stream=True, **kwargs))
        except httpx.RequestError as error:
            raise _with_address(error.request.url, _from_network_error(error)) from error
        if response.is_error:
            response.close()
            raise _with_address(response.url, _from_error_status(response))
        assert isinstance(response.stream, httpx.SyncByteStream)
        response.stream = _BoundedStream(response.stream)
        if not stream:
            response.read()
        return response


class _BoundedStream(httpx.SyncByteStream):
    """A reply's body that raises a `FailedRequest` if it comes too slowly or grows too large."""

    def __init__(self, stream: httpx.SyncByteStream) -> None:
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        started, received = time.monotonic(), 0
        try:
            for chunk in self._stream:
                received += len(chunk)
                _check_size(received)
                if time.monotonic() - started > TIMEOUT_S + received / SLOWEST_BYTES_PER_S:
                    raise ServerTooSlow("its reply came too slowly")
                yield chunk
        except httpx.RequestError as error:
            raise _from_network_error(error) from error

    def close(self) -> None:
        self._stream.close()


def _send_in_time(send: Callable[[], httpx.Response]) -> httpx.Response:
    """Run `send`, and give up unless all of the reply's headers arrive in time.

    httpx times each read on its own, so headers that come a byte at a time would never time out.
    """
    outcome = Future[httpx.Response]()

    def run() -> None:
        try:
            outcome.set_result(send())
        except Exception as error:
            outcome.set_exception(error)

    # A daemon thread does not hold up the exit if it is still waiting.
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    # Wait a little longer than httpx does, because its own error names the host.
    thread.join(TIMEOUT_S * 1.1)
    if not outcome.done():
        raise ServerTooSlow(f"it did not answer within {TIMEOUT_S:g} s")
    return outcome.result()


def _check_size(received: int) -> None:
    if received > limits.SNAPSHOT_BYTES:
        raise FailedRequest(
            f"its reply is over the limit of {limits.SNAPSHOT_BYTES:,} bytes", status=400
        )


def _host(url: httpx.URL) -> str:
    return one_line(url.netloc.decode("ascii", "replace"))


def _with_address(url: httpx.URL, failure: FailedRequest) -> FailedRequest:
    """Note on a failure the address at which it happened, and return it."""
    failure.url, failure.host = url, _host(url)
    return failure


def _from_network_error(error: httpx.RequestError) -> FailedRequest:
    """Describe in our own words why a request got no whole reply."""
    if isinstance(error, httpx.TimeoutException):
        return ServerTooSlow(f"it did not answer within {TIMEOUT_S:g} s")
    if isinstance(error, httpx.ConnectError | httpx.ProxyError):
        return FailedRequest(f"it cannot be reached ({one_line(str(error))})")
    if isinstance(error, httpx.LocalProtocolError):  # Its text would quote the header.
        return FailedRequest("the token has characters that cannot be sent", status=401)
    if isinstance(error, httpx.UnsupportedProtocol):
        return FailedRequest("the address does not start with http:// or https://", status=400)
    return FailedRequest("the connection broke before the reply was whole")


def _from_error_status(response: httpx.Response) -> FailedRequest:
    """Describe a reply that has an error status, with the wait that it asks for."""
    status = response.status_code
    pause = _pause_asked_for(response.headers)
    cause = f"it answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    failure = FailedRequest(
        f"{cause}, asking to wait {pause} s" if pause else cause, status=status, pause=pause
    )
    failure.gated = response.headers.get("X-Error-Code") == "GatedRepo"
    return failure


def _pause_asked_for(headers: httpx.Headers) -> int:
    """Return the seconds that a reply's headers ask us to wait, or 0 if they name none."""
    if retry_after := re.fullmatch("[0-9]{1,9}", headers.get("Retry-After", "")):
        return int(retry_after[0])
    # The Hub's own header gives the calls that remain and the time to a reset: "api";r=0;t=55
    if rate_limit := re.search(r"r=0; ?t=([0-9]{1,9})", headers.get("RateLimit", "")):
        return int(rate_limit[1])
    return 0
