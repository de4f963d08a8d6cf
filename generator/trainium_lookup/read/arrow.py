"""pyarrow, loaded without NumPy, which is optional to it and a fifth of a whole answer's time."""

import sys

# Python refuses to import a module whose entry is None. Whoever needs NumPy later still gets it.
_is_hidden = sys.modules.setdefault("numpy", None) is None  # type: ignore[arg-type]
try:
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq
finally:
    if _is_hidden:
        del sys.modules["numpy"]

__all__ = ["pa", "pc", "pq"]
