"""What `show` is asked about: a model on the Hub, or a checkpoint on this disk."""

from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import Outlook
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.lookup import verdicts
from trainium_lookup.lookup.checkpoint import Checkpoint, configs_at, outlook_of, read_checkpoint
from trainium_lookup.lookup.stack_choice import StackOptions
from trainium_lookup.snapshot.contents import Facts, Parent


@dataclass(frozen=True, slots=True)
class Subject:
    verdict: Verdict
    facts: Facts
    gated: bool | None = None
    base: Parent | None = None
    blockers: tuple[Blocker, ...] = ()
    outlook: Outlook | None = None
    is_checkpoint: bool = False


def checkpoint_named(query: str) -> Checkpoint | None:
    """A folder with a config wins over an id, as in Transformers: its weights may be anything."""
    path = Path(query).expanduser() if query.startswith("~/") else Path(query)
    is_path = query.startswith((".", "/", "~/")) or (path.suffix == ".json" and ":" not in query)
    return read_checkpoint(path) if is_path or (path.is_dir() and configs_at(path)) else None


def subject_of(
    catalog: Catalog, query: str, checkpoint: Checkpoint | None, options: StackOptions
) -> Subject:
    if checkpoint is None:
        (verdict,) = verdicts.check(
            catalog, [query], verdicts.stacks_for(catalog, [query], options)
        )
        if model := verdict.model:
            base = next(iter(model.parents), None)
            blockers, outlook = catalog.blockers(model), catalog.outlook(model)
            return Subject(verdict, model.facts, model.gated, base, blockers, outlook)
        if not Path(query).exists():
            return Subject(verdict, Facts())
        checkpoint = read_checkpoint(Path(query))
    stack = verdicts.newest_of(
        options.stacks(catalog.stacks, [catalog.home.library]), catalog.home.library
    )
    outlook = outlook_of(checkpoint, catalog)
    untested = Verdict(query, None, stack, None, ())
    return Subject(
        untested, checkpoint.facts, None, checkpoint.base, outlook.blockers, outlook, True
    )
