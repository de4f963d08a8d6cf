"""Show the start and the end of a cell that is too large to show whole."""

from typing import Any

from trainium_lookup import limits

CHARACTERS_AT_EACH_END = 20_000
ITEMS_AT_EACH_END = 100


def notice(count: int, unit: str, file: str) -> str:
    return f"[… {count:,} {unit} were cut here. The whole cell is in snapshot.zip, in {file} …]"


def is_too_long(text: str) -> bool:
    most = limits.CELL_BYTES
    return len(text) > most or (4 * len(text) > most and len(text.encode(errors="replace")) > most)


def cut(value: Any, file: str) -> Any:
    """`value` with every text in it within the limit."""
    if isinstance(value, dict):
        return {key: cut(item, file) for key, item in value.items()}
    if isinstance(value, list):
        return [cut(item, file) for item in value]
    if isinstance(value, str) and is_too_long(value):
        kept = CHARACTERS_AT_EACH_END
        gap = notice(len(value) - 2 * kept, "characters", file)
        return f"{value[:kept]}\n{gap}\n{value[-kept:]}"
    return value
