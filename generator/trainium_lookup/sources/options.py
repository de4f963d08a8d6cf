"""Hold the command-line options that say where the data comes from."""

from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.settings import Settings, load_config


@dataclass(frozen=True, slots=True)
class SourceOptions:
    """The options that say where a command gets its data.

    With none of `path`, `url`, `offline` and `sample`, the source is the Hub.
    """

    settings: Settings
    # The folder of the stored snapshot, which is the copy of the dataset that `pull` keeps.
    snapshot_folder: Path
    # The value of --from, which is one or the other.
    path: Path | None = None
    url: str | None = None
    # Use the stored snapshot, or the made-up data that comes with the tool.
    offline: bool = False
    sample: bool = False
    # The dataset's commit to pull, if not the newest.
    revision: str | None = None
    # Refuse data that would otherwise only cause a warning, such as a guessed column.
    strict: bool = False
    # Let a pull drop results that the stored snapshot has.
    allow_removed: bool = False
    # The path or URL of a published site, whose models are to keep their pages.
    restore: Path | str | None = None
    # Refuse a snapshot that was pulled more than this many days ago.
    max_age: float | None = None
    # The mkdocs.yml that `settings` came from.
    config: Path | None = None
    # The value of --own: a CSV of "own results", the runs that the user's team recorded.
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
        given = (self.path, self.restore, self.own_file, *load_config(self.config).inputs)
        return [each for each in given if isinstance(each, Path)]
