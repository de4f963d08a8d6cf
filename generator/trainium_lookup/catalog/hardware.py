"""Work out which Trainium2 instance a run or a model needs.

That is arithmetic on cores and sizes. No run has confirmed it.
"""

import math
from dataclasses import dataclass

from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import Facts

# The logical cores of each instance, the smallest first. Each device has 4 cores. The small
# instance has 1 device, and the large one has 16.
INSTANCES = {"trn2.3xlarge": 4, "trn2.48xlarge": 64}
# Each logical core has 24 GiB of device memory.
CORE_BYTES = 24 * 2**30
# The tests load weights in bfloat16, on at most 4 devices.
BYTES_PER_PARAMETER = 2
MOST_TESTED_CORES = 16


@dataclass(frozen=True, slots=True)
class Weights:
    """The bytes that a model's weights take, and the smallest instance that holds them, if any."""

    size: int
    instance: str | None


def instance_for(cores: int | None) -> str | None:
    """Return the smallest instance that has so many cores, if any has."""
    if not cores:
        return None
    return next((name for name, its_cores in INSTANCES.items() if cores <= its_cores), None)


def instance_of(result: Result | None) -> str | None:
    """Return the smallest instance on which a run can be repeated."""
    return instance_for(result.neuron_cores) if result and result.ran else None


def weights_of(facts: Facts) -> Weights | None:
    """Work out the size of the weights. A quantized model gets none: its values may be packed."""
    if not facts.parameters or facts.quantization:
        return None
    size = facts.parameters * BYTES_PER_PARAMETER
    return Weights(size, instance_for(math.ceil(size / CORE_BYTES)))


def cores_can_hold(cores: int, parameters: int) -> bool:
    """Tell whether so many cores have room for the weights of a model."""
    return parameters * BYTES_PER_PARAMETER <= cores * CORE_BYTES


def is_too_large(facts: Facts) -> bool:
    """Tell whether a model needs more cores than the tests may use, with weights in bfloat16."""
    return not cores_can_hold(MOST_TESTED_CORES, facts.parameters or 0)
