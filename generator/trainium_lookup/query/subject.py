"""What `show` is asked about: a model on the Hub, or a checkpoint on this disk."""

from dataclasses import dataclass
from pathlib import Path

from trainium_lookup.catalog.blockers import Blocker, in_facts, in_order, is_untested
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import RelatedResults
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.inputs.checkpoint import Checkpoint, configs_at, read_checkpoint
from trainium_lookup.query import verdicts
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.snapshot.contents import Facts, Parent


@dataclass(frozen=True, slots=True)
class Subject:
    verdict: Verdict
    facts: Facts
    gated: bool | None = None
    base: Parent | None = None
    blockers: tuple[Blocker, ...] = ()
    kin: RelatedResults | None = None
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
            blockers, kin = catalog.blockers(model), catalog.related(model)
            return Subject(verdict, model.facts, model.gated, base, blockers, kin)
        if not Path(query).exists():
            return Subject(verdict, Facts())
        checkpoint = read_checkpoint(Path(query))
    stack = verdicts.newest_of(
        options.stacks(catalog.stacks, [catalog.home.library]), catalog.home.library
    )
    kin = related_to_checkpoint(checkpoint, catalog)
    untested = Verdict(query, None, stack, None, ())
    return Subject(untested, checkpoint.facts, None, checkpoint.base, kin.blockers, kin, True)


def related_to_checkpoint(checkpoint: Checkpoint, catalog: Catalog) -> RelatedResults:
    facts, base, blockers = checkpoint.facts, checkpoint.base, in_facts(checkpoint.facts)
    if is_untested(checkpoint.task, catalog.tested_tasks):
        blockers.append(Blocker.TASK)
    if base and (model := catalog.model(base.id)):
        if not facts.architecture:  # An adapter runs on its base's weights.
            facts, blockers = model.facts, [*blockers, *catalog.blockers(model)]
        elif not facts.parameters and facts.architecture == model.facts.architecture:
            # A fine-tune is as large as its base.
            blockers += [each for each in catalog.blockers(model) if each is Blocker.TOO_LARGE]
    return catalog.related_to(facts, in_order(blockers), [base] if base else [])
