"""Where the data comes from."""

from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.settings import Settings, load


@dataclass(frozen=True, slots=True)
class SourceOptions:
    """With none of `path`, `url`, `offline` and `sample`, the source is the Hub.

    `restore` is a path or a URL, `max_age` is in days, and `config` is the settings' file.
    """

    settings: Settings
    stored: Path
    path: Path | None = None
    url: str | None = None
    offline: bool = False
    sample: bool = False
    revision: str | None = None
    strict: bool = False
    allow_removed: bool = False
    restore: Path | str | None = None
    max_age: float | None = None
    config: Path | None = None
    own: Path | None = None

    @property
    def is_hub(self) -> bool:
        return not (self.path or self.url or self.offline or self.sample)

    @property
    def own_file(self) -> Path | None:
        """The setting's path starts from its config, as MkDocs's own paths do."""
        if self.own or not self.settings.own_results:
            return self.own
        return (self.config.parent if self.config else Path()) / self.settings.own_results

    @property
    def inputs(self) -> list[Path]:
        """All that the user gave to be read, which no run may delete."""
        given = (self.path, self.restore, self.own_file, *load(self.config).inputs)
        return [each for each in given if isinstance(each, Path)]
