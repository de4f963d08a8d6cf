"""Where the results come from."""

DATASET = "aws-neuron/torch-neuronx-model-support"
CACHE_BUCKET = "aws-neuron/torch-neuronx-neff-cache"
HUB_URL = "https://huggingface.co"
DATASET_URL = f"{HUB_URL}/datasets/{DATASET}"
SETUP_URL = "https://github.com/aws-neuron/torch-neuronx"

# What torch-neuronx needs.
PYTHON_VERSIONS = "3.12 to 3.14"

# The published method, which generates 32 tokens, covers this library and these tasks.
METHOD_LIBRARY = "transformers"
METHOD_TASKS = ("text-generation", "image-text-to-text")

# From the Neuron SDK's release notes. An SDK's number says nothing about its compiler's.
COMPILER_OF_SDK = {
    "2.28.x": "2.23.6484.0",
    "2.29.0": "2.24.5133.0",
    "2.29.1": "2.24.8799.0",
    "2.30.0": "2.25.3371.0",
    "2.31.x": "2.26.6360.0",
    "2.32.0": "2.27.5334.0",
    "2.33.0": "2.28.7631.0",
    "2.33.1": "2.28.7631.0",  # Reported, and not read in the notes.
    "2.34.0": "2.29.16866.0",
}

# torch-neuronx up to this version is another product, built on XLA. Later ones may be too.
LAST_XLA_BACKEND = (2, 9)
