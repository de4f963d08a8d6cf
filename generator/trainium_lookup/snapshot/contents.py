"""Define what a snapshot holds: the dataset's files, and what the Hub said about the models.

These classes are stored as JSON under their fields' names, so a change to a field changes the
snapshot's format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from trainium_lookup.names.ids import is_model_id
from trainium_lookup.settings import ReadingSettings
from trainium_lookup.upstream import DATASET

# The Hub calls a repository's README its card.
CARD = "README.md"

Order = Literal["trending", "downloads"]
ORDERS: tuple[Order, ...] = ("trending", "downloads")
Timestamp = Annotated[datetime, Meta(tz=True)]


def _require_ids(*model_ids: str) -> None:
    """Refuse any malformed id, because ids become paths and a snapshot may come from anyone."""
    for model_id in model_ids:
        if not is_model_id(model_id):
            # The id is shown in ASCII, and cut to 120 characters.
            raise ValueError(f"{model_id!a:.120} is not a model id")


@dataclass(frozen=True, slots=True)
class Origin:
    """Which commit of which dataset this is. Plain Parquet files have no commit and no dates."""

    id: str = DATASET
    revision: str | None = None
    committed_at: Timestamp | None = None
    pulled_at: Timestamp | None = None


@dataclass(frozen=True, slots=True)
class Parent:
    """A base model that a model declares in its tags.

    `relation` is the Hub's word for how the model was made from it, such as "finetune", "adapter",
    "merge" or "quantized". It is "given" for a base that a user named, who does not say how.
    """

    id: str
    relation: str | None = None

    def __post_init__(self) -> None:
        _require_ids(self.id)


@dataclass(frozen=True, slots=True)
class Facts:
    """What a model's config, weights and tags say about it.

    `architecture` is its config's `model_type`, and `classes` are its `architectures`.
    `custom_code` says that its repository has Python of its own for loading it. None means unknown,
    and for `quantization` it may also mean that the model is not quantized.
    """

    architecture: str | None = None
    classes: tuple[str, ...] = ()
    parameters: int | None = None
    license: str | None = None
    quantization: str | None = None
    custom_code: bool | None = None


@dataclass(frozen=True, slots=True)
class HubModel:
    """A model as the Hub last listed it. One that is `gated` needs permission to download."""

    id: str
    task: str | None = None
    downloads: int | None = None
    gated: bool | None = None
    parents: tuple[Parent, ...] = ()
    facts: Facts = Facts()

    def __post_init__(self) -> None:
        _require_ids(self.id)


@dataclass(frozen=True, slots=True)
class Ranking:
    """The Hub's first models for one task, by downloads or by how much they are trending."""

    task: str
    order: Order
    pulled_at: Timestamp
    model_ids: tuple[str, ...]

    def __post_init__(self) -> None:
        _require_ids(*self.model_ids)


@dataclass(frozen=True, slots=True)
class CacheListing:
    """The folders at the top of the NEFF cache, a bucket of graphs compiled for Trainium."""

    pulled_at: Timestamp
    folders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Listings:
    """What the Hub listed besides the dataset. `models` keeps those that have left the rankings."""

    models: tuple[HubModel, ...] = ()
    rankings: tuple[Ranking, ...] = ()
    caches: CacheListing | None = None


@dataclass(frozen=True, slots=True)
class History:
    """What people may have linked to: every id that has had a page, and the stacks.

    `stacks` maps each stack's id to the time of the pull that first had it.
    """

    model_ids: tuple[str, ...] = ()
    stacks: dict[str, Timestamp | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _require_ids(*self.model_ids)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All the data that a site is built from.

    `files` are the dataset's own, byte for byte, by their paths in its repository. `sample` says
    that the data is made up. A site adds the last two fields when it writes its snapshot.zip:
    `reading` has the settings with which it read the dataset, and `own_results` has the CSV of the
    runs that its team recorded, byte for byte.
    """

    files: Mapping[str, bytes]
    origin: Origin = Origin()
    listings: Listings = Listings()
    history: History = field(default_factory=History)
    sample: bool = False
    reading: ReadingSettings = field(default_factory=ReadingSettings)
    own_results: bytes | None = None

    @property
    def tables(self) -> dict[str, bytes]:
        """The Parquet files, in the order of their names."""
        return {name: self.files[name] for name in sorted(self.files) if name != CARD}

    @property
    def card(self) -> str | None:
        """The text of the dataset's README, if it has one."""
        return self.files[CARD].decode("utf-8-sig", "replace") if CARD in self.files else None
