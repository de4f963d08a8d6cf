"""Lay own results over a catalog. The dataset's results, and all that follows from them, stay."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.versions import merged, newest_first
from trainium_lookup.inputs.own_results import OwnResult, as_csv, read_own
from trainium_lookup.inputs.text_file import TextFile, read_text
from trainium_lookup.query.machine import as_tested
from trainium_lookup.records import Result, Stack
from trainium_lookup.snapshot.contents import Facts, Parent
from trainium_lookup.support import console
from trainium_lookup.support.text import counted


def with_own_results(catalog: Catalog, file: Path | None) -> Catalog:
    """Those that its snapshot carries, and after them those of the `file`."""
    return _laid_over(catalog, [*_carried(catalog), *_rows_of(file)])


def to_publish(catalog: Catalog, file: Path | None) -> Catalog:
    """A `file` replaces what the snapshot carries, or a deleted row would live on in the site."""
    catalog = _laid_over(catalog, _rows_of(file) if file else _carried(catalog))
    if count := len(catalog.own_results):
        console.note(f"Publishing {counted(count, 'own result')}, with any errors and notes.")
    return catalog


def _carried(catalog: Catalog) -> list[OwnResult]:
    text = (catalog.snapshot.own_results or b"").decode(errors="replace")
    return read_own(TextFile("The snapshot’s own.csv", text))


def _rows_of(file: Path | None) -> list[OwnResult]:
    return read_own(read_text(str(file))) if file else []


def _laid_over(catalog: Catalog, rows: Sequence[OwnResult]) -> Catalog:
    by_model: dict[str, dict[Stack, OwnResult]] = {}
    for row in rows:  # The last for a model and a stack decides.
        by_model.setdefault(row.model_id.lower(), {})[as_tested(row.stack, catalog.stacks)] = row
    standing = [row for own in by_model.values() for row in own.values()]
    snapshot = replace(catalog.snapshot, own_results=as_csv(standing) if rows else None)
    if not rows:
        return replace(catalog, snapshot=snapshot)
    untested = {
        stack: None for own in by_model.values() for stack in own if stack not in catalog.by_stack
    }
    order = merged(catalog.stacks, newest_first(untested).stacks)
    models = dict(catalog.models)
    for key, own in by_model.items():
        model = models.get(key) or _known_from(list(own.values()), catalog)
        if model.is_private and "/" not in key and (meant := catalog.lineage.likely_meant(key)):
            console.warn(
                f"The own results of {model.id} do not count for {meant.id}. "
                "If that is the model, give its whole id."
            )
        models[key] = _with_own(model, own, order)
    by_stack = {
        stack: replace(tested, models=[models[each.id.lower()] for each in tested.models])
        for stack, tested in catalog.by_stack.items()
    }
    return replace(
        catalog, snapshot=snapshot, models=models, by_stack=by_stack, askable_stacks=order
    )


def _known_from(rows: Sequence[OwnResult], catalog: Catalog) -> Model:
    """A model that only own results name."""
    last = rows[-1]
    bases = [row.base_model for row in rows if row.base_model]
    others = [base for base in bases if base.lower() != last.model_id.lower()]
    return Model(
        id=last.model_id,
        task=None,
        downloads=None,
        gated=None,
        parents=tuple(Parent(base) for base in others[-1:]),
        facts=Facts(),
        stack=catalog.newest_complete.get(last.stack.library, catalog.home),
        results={},
        repeats={},
        other_targets=(),
        unplaced=(),
        is_private=True,
    )


def _with_own(model: Model, rows: dict[Stack, OwnResult], order: Sequence[Stack]) -> Model:
    own = {stack: _result(model, rows[stack], stack) for stack in order if stack in rows}
    both = {**model.results, **own}
    return replace(model, own=own, with_own={each: both[each] for each in order if each in both})


def _result(model: Model, row: OwnResult, stack: Stack) -> Result:
    details = {"base_model": row.base_model, "note": row.note}
    return Result(
        model_id=model.id,
        stack=stack,
        status=row.status,
        label=row.label,
        task=model.task,
        neuron_cores=row.neuron_cores,
        tested_at=row.tested_at,
        error=row.error,
        versions=(("neuronx-cc", row.stack.neuronx_cc), (stack.library, row.stack.library_version)),
        extra={name: value for name, value in details.items() if value},
        is_own=True,
    )
