"""Where the data comes from."""

from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.settings import Settings


@dataclass(frozen=True, slots=True)
class SourceOptions:
    """With none of `path`, `offline` and `sample`, the source is the Hub."""

    settings: Settings
    stored: Path
    path: Path | None = None
    offline: bool = False
    sample: bool = False
    revision: str | None = None
    strict: bool = False
    allow_removed: bool = False
    restore: str | None = None

    @property
    def is_hub(self) -> bool:
        return not (self.path or self.offline or self.sample)
