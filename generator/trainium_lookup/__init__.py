"""A static site that says whether a model runs on AWS Trainium, and how to run it.

No Python name in this package is public. docs/reference.md lists what is.
"""

__version__ = "1.0.0"
