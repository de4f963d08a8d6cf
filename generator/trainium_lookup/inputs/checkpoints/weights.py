"""Read the headers of a checkpoint's weights. No weight is loaded."""

import re
from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.inputs.checkpoints.size import MOST_PARAMETERS
from trainium_lookup.names.vocabulary import UNNAMED_METHOD
from trainium_lookup.support import console
from trainium_lookup.support.text import one_line

# One of several files, such as model-00001-of-00004.safetensors. The groups are its stem and total.
_SHARD = re.compile(r"(.*)-\d+-of-(\d{1,9})\.safetensors")
_SINGLE_FILES = ("model.safetensors", "consolidated.safetensors")
# The data types that no quantization uses. I64 and BOOL hold positions and masks, not weights.
_UNPACKED = ("BF16", "F16", "F32", "F64", "I64", "BOOL")


@dataclass(frozen=True, slots=True)
class Headers:
    """What the headers tell. Quantized weights pack their values, so they get no count."""

    parameters: int | None = None
    quantization: str | None = None


def headers_in(folder: Path) -> Headers:
    """Count the parameters in a folder of safetensors files, or find that they are quantized."""
    parts = _weights_in(folder)
    if not parts:
        return Headers()
    from huggingface_hub import get_local_safetensors_metadata  # Late: it is slow to import.

    try:
        tensors = [
            tensor
            for part in parts
            for file in get_local_safetensors_metadata(part).files_metadata.values()
            for tensor in file.tensors.values()
        ]
    except Exception as error:  # A broken header can raise nearly anything.
        console.warn(f"The size is unknown, as the weights cannot be read: {one_line(str(error))}")
        return Headers()
    # An attention mask may be stored as bytes too. Its shape is [1, 1, n, n], unlike a weight's.
    weights = [tensor for tensor in tensors if tensor.shape and tensor.shape[0] > 1]
    packed_types = {tensor.dtype for tensor in weights if tensor.dtype not in _UNPACKED}
    if packed_types:
        is_fp8 = all(dtype.startswith("F8") for dtype in packed_types)
        return Headers(quantization="fp8" if is_fp8 else UNNAMED_METHOD)
    count = sum(tensor.parameter_count for tensor in tensors)
    return Headers(count if 0 < count < MOST_PARAMETERS else None)


def _weights_in(folder: Path) -> list[Path]:
    """List the model's weights, by their usual names. Other files may be a head or an adapter."""
    if (folder / "model.safetensors.index.json").is_file():
        return [folder]  # Given a folder, the library reads the files that this index lists.
    for name in _SINGLE_FILES:
        if (folder / name).is_file():
            return [folder / name]
    shards: dict[tuple[str, int], list[Path]] = {}
    for file in sorted(folder.glob("*.safetensors")):
        shard = _SHARD.fullmatch(file.name)
        if shard and not file.name.startswith("adapter"):
            shards.setdefault((shard[1], int(shard[2])), []).append(file)
    complete_sets = [files for (_, total), files in shards.items() if len(files) == total]
    return complete_sets[0] if complete_sets else []
