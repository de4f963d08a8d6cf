"""The usual mistakes in setting up a machine, which make every model fail on it."""

from dataclasses import dataclass

from trainium_lookup.upstream import PYTHON_VERSIONS


@dataclass(frozen=True, slots=True)
class SetupMistake:
    """A fault of the machine, and what to do about it. `pattern` is tried on each line of a log.

    The browser runs the pattern too, so it follows the rules at the top of patterns.py.
    """

    id: str
    title: str
    advice: str
    pattern: str


# The first that a log shows is reported, so the more specific ones come first.
SETUP_MISTAKES = (
    SetupMistake(
        "old-glibc",
        "The system's glibc is too old for an installed package",
        "Run the script in AWS's Neuron container, or on the Neuron AMI. The torch-neuronx of "
        "SDK 2.33 is reported to need glibc 2.43, which Ubuntu 24.04 lacks. "
        "`ldd --version` prints yours.",
        r"GLIBC_\d[\d.]*['\"`\u2019\\]* not found",
    ),
    SetupMistake(
        "no-device",
        "No Neuron device was found",
        "Run `neuron-ls` to see the devices. The machine must be a Trainium instance with the "
        "Neuron driver, and a container needs one option such as `--device=/dev/neuron0` for "
        "each device.",
        r"\b[Nn]o [Nn]euron ?(?:[Dd]evices?|[Cc]ores?)(?: (?:is|are|was|were))?"
        r"(?: available| found| detected|[.\"']|$)"
        r"|(?:Cannot find|Could not find|Failed to discover)(?: any)? [Nn]euron [Dd]evice"
        r"|/dev/neuron.{0,40}(?:[Nn]o such|not found|not exist)|[Nn]o such .{0,40}/dev/neuron"
        r"|device_count != 0' failed|!\(num_devices > 0\)|[Nn]euron driver (?:is )?not loaded",
    ),
    SetupMistake(
        "no-native-backend",
        "torch-neuronx is missing, or is the older product that is built on XLA",
        "The test scripts need the native PyTorch backend, and do not run on the XLA product of "
        "the same name. `pip list` shows which version you have. Use the container or the AMI "
        f"that a result's steps name, with Python {PYTHON_VERSIONS}.",
        r"device string: neuron|No module named '(?:torch_neuronx|torch_xla|libneuronxla)'"
        r"|(?:Unknown (?:c10d )?backend(?: type)?|Invalid backend):? '?(?:neuron|NEURON)\b"
        r"|module 'torch' has no attribute 'neuron'|No module named 'torch\.neuron'"
        r'|File "[^"]*/(?:torch_xla|torch_neuronx/xla_impl)/',
    ),
    SetupMistake(
        "runtime-not-started",
        "The Neuron runtime could not start",
        "Run `neuron-ls`. It should list as many cores as the script needs, and no other process "
        "that holds them. A container needs one option such as `--device=/dev/neuron0` for each "
        "device.",
        r"Neuron [Rr]untime (?:could not|cannot) be initialized|NRT_FAILURE in nrt_init",
    ),
)
