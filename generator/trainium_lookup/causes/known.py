"""List the errors that we recognize, and the compiler's error codes that AWS documents.

Failures are grouped by their cause. Each cause here has a fixed id and title, and a pattern for all
the ways in which it is worded. Any other cause is identified by the words of its message.
"""

from dataclasses import dataclass

from trainium_lookup.causes.outcomes import TOKENS_DIFFER


@dataclass(frozen=True, slots=True)
class KnownCause:
    """A cause with a fixed id and title.

    `pattern` is tried on an error's code, or on its message if it has no code.
    """

    id: str
    title: str
    pattern: str


@dataclass(frozen=True, slots=True)
class Signal:
    """A signal that ends a process.

    `shell_words` is a pattern for what a shell prints of it, such as "Segmentation fault".
    `verb` goes into its cause's title, as in "The process crashed with SIGSEGV".
    """

    name: str
    number: int
    shell_words: str
    verb: str

    @property
    def cause(self) -> KnownCause:
        """Return the cause of a run that this signal ended."""
        return KnownCause(
            self.name.lower(), f"The process {self.verb} {self.name}", signal_pattern(self)
        )


def _codes(meaning: str, *codes: str) -> list[KnownCause]:
    """Make a cause for each of some error codes that have one meaning."""
    return [
        KnownCause(code.lower().replace("_", "-"), f"{code}: {meaning}", f"^{code}$")
        for code in codes
    ]


def signal_pattern(*signals: Signal) -> str:
    """Make a pattern for the ways in which launchers and shells report any of these signals."""
    names = "|".join(each.name for each in signals)
    numbers = "|".join(str(each.number) for each in signals)
    statuses = "|".join(f"-{each.number}|{128 + each.number}" for each in signals)
    words = "|".join(each.shell_words for each in signals)
    # The words lack their first letter, which may be of either case: "Signal", "exit", "Return".
    return (
        # "signal SIGKILL", "Signals.SIGKILL", "(SIGKILL)" or "signal 9".
        rf"(?:ignal:? |ignals\.|\(|^)(?:{names})\b|ignal:? (?:{numbers})\b"
        # "exitcode: -9" or "exited with status 137".
        rf"|(?:xit|eturn)(?:ed with)?[ _]?(?:code|status)[ :=]*(?:{statuses})\b"
        # "line 3: 4242 Killed" or "Fatal Python error: Segmentation fault".
        rf"|(?:^|\d |Python error: )(?:{words})(?:$|  |: \d| \(core dumped\))"
    )


# Each of these codes has one cause. Any other may have several, which its message tells apart.
CODES = (
    *_codes(
        "The model needs more device memory (HBM) than the limit",
        *("NCC_EOOM001", "NCC_EOOM002", "NCC_EVRF009", "NCC_EXSP001", "XCG815"),
    ),
    *_codes(
        "The graph has more instructions than the limit",
        *("NCC_EBVF030", "NCC_EVRF007", "NCC_EXTP004"),
    ),
    *_codes("A convolution has both input dilation and kernel dilation", "NCC_EVRF010"),
    *_codes("neuronx-cc was forcibly killed", "F137"),
)
# These have no code, and are recognized by their message.
MESSAGES = (
    KnownCause(TOKENS_DIFFER.id, TOKENS_DIFFER.title, TOKENS_DIFFER.pattern),
    KnownCause(
        "device-memory",
        "The Neuron runtime failed to allocate device memory",
        # Other allocators use the same words, so these need the runtime's own around them.
        r"(?:^|[,:] )Failed to allocate resource(?! ?\w)|NRT_RESOURCE\b(?! in nrt_init)"
        r"|(?:status=4|message=|nrt_\w{1,30})[ \":]{0,3}Allocation Failure"
        r"|Failed to alloc(?:ate)? (?:DEVICE memory|nrt tensor|\d.{1,80} on (?:DEVICE|ND \d))"
        r"|Neuron OOM|nrt_(?:load|tensor_allocate)[ ()]+status=4\b",
    ),
    KnownCause(
        "execution-timeout",
        "Execution on the device timed out",
        r"Failed to execute model[a-z ]{0,20}, Operation timed out|NRT_TIMEOUT\b",
    ),
    KnownCause(
        "runtime-not-initialized",
        "The Neuron runtime could not be initialized",
        r"Neuron [Rr]untime could not be initialized|NRT_FAILURE in nrt_init",
    ),
    KnownCause(
        "gated-repo",
        "The model's repository is gated, and the run had no access",
        r"GatedRepoError|access (?:a )?gated repo",
    ),
    KnownCause(
        "unknown-architecture",
        "Transformers does not recognize this architecture",
        r"Transformers does not recognize this architecture",
    ),
    KnownCause(
        "custom-code",
        "The model has custom code, and the run did not trust it",
        r"contains custom code which must be executed|references custom code contained in"
        r"|requires you to execute the \w+ file",
    ),
)
# These signals are a cause in their own right.
CRASHES = (
    Signal("SIGKILL", 9, "Killed|OOMKilled", "was killed by"),
    Signal("SIGSEGV", 11, "Segmentation fault", "crashed with"),
    Signal("SIGBUS", 7, "Bus error", "crashed with"),
    Signal("SIGILL", 4, "Illegal instruction", "crashed with"),
    Signal("SIGFPE", 8, "Floating point exception", "crashed with"),
)
# These usually follow another error, so they are the cause only if the log names no other.
STOPS = (
    Signal("SIGABRT", 6, "Aborted", "aborted with"),
    Signal("SIGTERM", 15, "Terminated", "was stopped by"),
)
KNOWN = (*CODES, *MESSAGES, *(signal.cause for signal in (*CRASHES, *STOPS)))

_CODES_URL = "https://awsdocs-neuron.readthedocs-hosted.com/en/latest/compiler/error-codes"

# Many codes have no page, so only those in AWS's table of contents are linked.
_DOCUMENTED_CODES = {
    "EARG": [1],
    "EBIR": [23],
    "EBVF": [30],
    "EDVR": [3, 4],
    "EHCA": [5],
    "EMOD": [25],
    "ENKI": [3],
    "EOOM": [1, 2],
    "ESFH": [2],
    "ESPP": [4, 47],
    "EUOC": [2],
    "EVRF": [1, 4, 5, 6, 7, 9, 10, 11, 13, 15, 16, 17, 18, 19, 22, 31, *range(35, 67)],
    "EXSP": [1],
    "EXTP": [4],
}
_CODE_PAGES = {
    f"NCC_{kind}{number:03}": f"{_CODES_URL}/{kind}{number:03}.html"
    for kind, numbers in _DOCUMENTED_CODES.items()
    for number in numbers
}


def docs_url_of_code(code: str | None) -> str | None:
    """Return the URL of AWS's page on an error code, or None if it has no page."""
    return _CODE_PAGES.get(code or "")
