"""What a snapshot holds. These classes are also its JSON, so a change here changes the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from trainium_lookup.names.ids import is_model_id
from trainium_lookup.settings import Reading
from trainium_lookup.upstream import DATASET

CARD = "README.md"

Order = Literal["trending", "downloads"]
ORDERS: tuple[Order, ...] = ("trending", "downloads")
Moment = Annotated[datetime, Meta(tz=True)]


def _require_ids(*model_ids: str) -> None:
    # Ids become paths, and a snapshot may come from anyone.
    for model_id in model_ids:
        if not is_model_id(model_id):
            raise ValueError(f"{model_id!a:.120} is not a model id")


@dataclass(frozen=True, slots=True)
class Origin:
    """Which data this is. A bare folder has no commit and no dates."""

    id: str = DATASET
    revision: str | None = None
    committed_at: Moment | None = None
    pulled_at: Moment | None = None


@dataclass(frozen=True, slots=True)
class Parent:
    """A base model that a model declares in its tags."""

    id: str
    relation: str | None = None

    def __post_init__(self) -> None:
        _require_ids(self.id)


@dataclass(frozen=True, slots=True)
class Facts:
    """What a checkpoint is. None is unknown, or for `quantization` also that there is none.

    `architecture` is its config's `model_type`, and `classes` are its `architectures`.
    """

    architecture: str | None = None
    classes: tuple[str, ...] = ()
    parameters: int | None = None
    license: str | None = None
    quantization: str | None = None
    custom_code: bool | None = None


@dataclass(frozen=True, slots=True)
class HubModel:
    """A model as the Hub last listed it."""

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
    task: str
    order: Order
    pulled_at: Moment
    model_ids: tuple[str, ...]

    def __post_init__(self) -> None:
        _require_ids(*self.model_ids)


@dataclass(frozen=True, slots=True)
class Caches:
    """The folders at the top of the NEFF cache bucket."""

    pulled_at: Moment
    folders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Listings:
    """The Hub's side. `models` keeps those that have left the rankings."""

    models: tuple[HubModel, ...] = ()
    rankings: tuple[Ranking, ...] = ()
    caches: Caches | None = None


@dataclass(frozen=True, slots=True)
class History:
    """What people may have linked to: every id that has had a page, and the stacks.

    `stacks` maps each stack's id to the time of the pull that first had it.
    """

    model_ids: tuple[str, ...] = ()
    stacks: dict[str, Moment | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _require_ids(*self.model_ids)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`files` are the dataset's own, byte for byte, by their paths in its repository.

    `reading` and `own_results` are what a site was built with. The latter is a CSV, byte for byte.
    """

    files: Mapping[str, bytes]
    origin: Origin = Origin()
    listings: Listings = Listings()
    history: History = field(default_factory=History)
    sample: bool = False
    reading: Reading = field(default_factory=Reading)
    own_results: bytes | None = None

    @property
    def tables(self) -> dict[str, bytes]:
        return {name: self.files[name] for name in sorted(self.files) if name != CARD}

    @property
    def card(self) -> str | None:
        return self.files[CARD].decode("utf-8-sig", "replace") if CARD in self.files else None
