"""Made-up logs in the layout of the test script's output, with what each one shows."""

from dataclasses import dataclass

from support.error_cases import prefixed, raised, relayed, torchrun

START = "[support] === acme/error-fixer (tp=1, compile) ==="
LOADED = f"{START}\n[support] load OK (3.0s)"
# The model's own words are never the run's error or its verdict.
GENERATED = (
    f"{LOADED}\n[support] PASS — generated in 61.5s\n"
    "[support] prompt: 'Why did it fail?'\n"
    '[support] output: "ValueError: it\'s [NCC_EOOM001]\\nLOAD FAILED, cpu match: N"'
)
MATCH = f"{GENERATED}\n[support] cpu output (2.0s): 'KeyError: no'\n[support] cpu match: Y"
NOISE = (
    "x.py:3: UserWarning: No Neuron devices found, trying again\n"
    "E0102 03:04:05.678901 7 plugin.cc:9] Unable to register a factory\n"
    "Could not find an optional library"
)
NO_LIBC = "ImportError: /lib/libm.so.6: version `GLIBC_2.43' not found (required by /x/_C.so)"


def compared(mark, ours="' a'", theirs="' the'"):
    details = f"(neuron {ours}, cpu {theirs}, cpu logit gap 2.500)"
    return f"{GENERATED}\n[support] cpu match: {mark} at token 5 {details}"


def gave_up(stage, error):
    return torchrun(
        f"{START}\n[support][rank0] {stage} FAILED after 1.2s: {error}\n{raised(error)}"
    )


@dataclass(frozen=True)
class Case:
    log: str
    outcome: str | None
    has_error: bool = False
    rules_out_a_pass: bool = False
    setup_mistake: str | None = None


def failed(log, outcome, setup_mistake=None):
    return Case(log, outcome, True, True, setup_mistake)


RUNS = {
    "match": Case(MATCH, "match"),
    "match amid noise": Case(f"{NOISE}\n{MATCH}\nERROR could not close a handle", "match"),
    "match, logged": Case(prefixed("INFO job: ", MATCH), "match"),
    "match, then grep": Case(f"{MATCH}\n$ grep 'cpu match: N' run.log", "match"),
    "match twice": Case(f"{MATCH}\n{MATCH}", "match"),
    "match after a survived error": Case(f"{raised(NO_LIBC)}\n{MATCH}", "match", has_error=True),
    "near-tie": Case(compared("~ near-tie", "'Error:'", "'Killed'"), "near-tie"),
    "not compared": Case(
        f"{GENERATED}\n[support] cpu match: ? (MemoryError: full)\n{raised('MemoryError: full')}",
        "not-compared",
        has_error=True,
    ),
    "generated": Case(f"{NOISE}\n{GENERATED}", "generated"),
    "cut short": Case(LOADED, "unfinished"),
    "another script that went on": Case("Failed to load a plugin\nDone.", None, has_error=True),
    "tokens differ": failed(compared("N"), "tokens-differ"),
    "tokens differ, logged": failed(prefixed("INFO job: ", compared("N")), "tokens-differ"),
    "tokens differ after an error": failed(f"{raised(NO_LIBC)}\n{compared('N')}", "tokens-differ"),
    "load failed": failed(gave_up("LOAD", "KeyError: 'rope'"), "failed"),
    "generate failed": failed(gave_up("GENERATE", "Unsupported: a loop"), "failed"),
    "only a traceback": failed(raised("Odd: no"), None),
    "relayed by a server": failed(relayed("WARN child-{}: ", raised("KeyError: 'x'")), None),
    "ends in a complaint": failed(f"{LOADED}\nTimed out after 3600 s", "unfinished"),
    "killed while comparing": failed(f"{GENERATED}\nKilled", "generated"),
    "judged to be nonsense": failed(f"{GENERATED}\njudge: FAIL, not English", "generated"),
    "match, then differ": failed(f"{MATCH}\n{compared('N')}", "tokens-differ"),
    "differ, then match": failed(f"{compared('N')}\n{MATCH}", "tokens-differ"),
    "killed, then match": failed(f"{LOADED}\nKilled\n{MATCH}", "match"),
    "match, then a crash": failed(f"{MATCH}\n{raised('OSError: gone')}", "match"),
    "old glibc": failed(torchrun(raised(NO_LIBC)), None, "old-glibc"),
    "no device": failed(
        "ERROR  TDRV:tdrv_get_dev_info  No neuron device available\n"
        + gave_up("LOAD", "RuntimeError: The Neuron Runtime could not be initialized"),
        "failed",
        "no-device",
    ),
    "no device file": failed(
        "FileNotFoundError: [Errno 2] No such file or directory: '/dev/neuron0'", None, "no-device"
    ),
    "cores in use": failed(
        raised("RuntimeError: The Neuron Runtime could not be initialized"),
        None,
        "runtime-not-started",
    ),
    "XLA, as a device": failed(
        gave_up("LOAD", "RuntimeError: Expected one of cpu, xla at start of device string: neuron"),
        "failed",
        "no-native-backend",
    ),
    "XLA, as a backend": failed(
        raised("AssertionError: Unknown backend type neuron"), None, "no-native-backend"
    ),
    "XLA only as a flag": failed(
        f"{NOISE}\nRuntimeError: Failed compilation with ['--framework=XLA']: no tiling", None
    ),
}
