"""State what the dataset itself does not: where it is, how it tests, and facts about Neuron.

Neuron is AWS's SDK for Trainium. Its compiler is neuronx-cc, and its PyTorch backend is
torch-neuronx.
"""

from dataclasses import dataclass

DATASET = "aws-neuron/torch-neuronx-model-support"
# This bucket on the Hub holds the graphs that the tests compiled, in a folder for each compiler.
CACHE_BUCKET = "aws-neuron/torch-neuronx-neff-cache"
HUB_URL = "https://huggingface.co"
DATASET_URL = f"{HUB_URL}/datasets/{DATASET}"
SETUP_URL = "https://github.com/aws-neuron/torch-neuronx"

# What torch-neuronx needs.
PYTHON_VERSIONS = "3.12 to 3.14"

# The dataset's authors describe a test that generates 32 tokens. That description covers only this
# library and these tasks.
MAIN_LIBRARY = "transformers"
DESCRIBED_TASKS = ("text-generation", "image-text-to-text")

# The compiler that each release of the SDK has, from the SDK's release notes. One number cannot be
# worked out from the other.
COMPILER_OF_SDK = {
    "2.28.x": "2.23.6484.0",
    "2.29.0": "2.24.5133.0",
    "2.29.1": "2.24.8799.0",
    "2.30.0": "2.25.3371.0",
    "2.31.x": "2.26.6360.0",
    "2.32.0": "2.27.5334.0",
    "2.33.0": "2.28.7631.0",
    "2.33.1": "2.28.7631.0",  # This one is second hand, and not from the release notes.
    "2.34.0": "2.29.16866.0",
}


@dataclass(frozen=True, slots=True)
class Image:
    """A Neuron SDK's container image, its packages' versions, and an AMI with the SDK's driver."""

    sdk: str
    name: str
    ami: str
    versions: dict[str, str]


# Only images that are known to exist. The tag of another SDK cannot be worked out from these.
IMAGES = (
    Image(
        sdk="2.33.0",
        name="public.ecr.aws/neuron/torch-neuronx:2.14.0-neuronx-py314-sdk2.33.0-ubuntu26.04",
        ami="Deep Learning AMI Neuron torch-neuronx 2.14.0",
        versions={
            "neuronx-cc": "2.28.7631.0+8f7b0cf5",
            "torch": "2.14.0",
            "torch-neuronx": "2.14.3.0.1+b1b6c66",
        },
    ),
)

# torch-neuronx up to this version is another product, built on XLA. The versions between this one
# and those of the images above may be either.
LAST_XLA_BACKEND = (2, 9)
