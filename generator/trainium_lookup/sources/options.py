"""Where the data comes from."""

from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.settings import Settings, load


@dataclass(frozen=True, slots=True)
class SourceOptions:
    """The options that say where a command gets its data.

    With none of `path`, `url`, `offline` and `sample`, the source is the Hub.
    `snapshot_folder` is the
    folder of the stored snapshot, and `restore` is the path or URL of a published one. `max_age`
    is in days. `config` is the file that `settings` came from, and `own` is a CSV of own results.
    """

    settings: Settings
    snapshot_folder: Path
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
        """The CSV of own results: that of --own, or else the one that the settings name."""
        if self.own or not self.settings.own_results:
            return self.own
        # A path in a config starts from that file's folder, as MkDocs's own paths do.
        return (self.config.parent if self.config else Path()) / self.settings.own_results

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that the user gave as input, which a command must never delete."""
        given = (self.path, self.restore, self.own_file, *load(self.config).inputs)
        return [each for each in given if isinstance(each, Path)]
