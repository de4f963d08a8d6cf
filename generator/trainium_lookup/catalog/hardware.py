"""Arithmetic on Trainium2's sizes. What comes of it is derived, not tested."""

from dataclasses import dataclass
from functools import cache

from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import Facts

# A device has 4 logical cores. The small instance has one device, the large one 16.
INSTANCES = {"trn2.3xlarge": 4, "trn2.48xlarge": 64}
CORE_BYTES = 24 * 2**30
# The tests load weights in bfloat16, on at most 4 devices.
BYTES_PER_PARAMETER = 2
MOST_TESTED_CORES = 16


@dataclass(frozen=True, slots=True)
class Weights:
    """`instance` is the smallest that holds them, or None if none does."""

    size: int
    instance: str | None


@cache
def instance_for(cores: int | None) -> str | None:
    return next((name for name, most in INSTANCES.items() if cores and cores <= most), None)


def instance_of(result: Result | None) -> str | None:
    return instance_for(result.neuron_cores) if result and result.ran else None


def weights_of(facts: Facts) -> Weights | None:
    """None for a quantized checkpoint too, whose count may be of packed values."""
    if not facts.parameters or facts.quantization:
        return None
    size = facts.parameters * BYTES_PER_PARAMETER
    return Weights(size, instance_for(-(-size // CORE_BYTES)))


def holds(cores: int, parameters: int) -> bool:
    return parameters * BYTES_PER_PARAMETER <= cores * CORE_BYTES


def is_too_large(facts: Facts) -> bool:
    return not holds(MOST_TESTED_CORES, facts.parameters or 0)
