"""Add own results, which are the runs that the user's team recorded, to a catalog of models.

An own result decides its model's answer on its stack. The dataset's results stay as they are, and
so does all that is derived from them, such as pass rates.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.versions import build_of, merge_by_version, newest_first
from trainium_lookup.inputs.own_results import values as own_values
from trainium_lookup.inputs.own_results.rows import OwnResult, own_results_as_csv, read_own
from trainium_lookup.inputs.text_file import TextFile, read_text
from trainium_lookup.query.machine import as_tested, may_be_same
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.snapshot.contents import Parent
from trainium_lookup.support import console
from trainium_lookup.support.text import counted, listed, one_line


def with_own_results(catalog: Catalog, file: Path | None) -> Catalog:
    """Add the own results that the catalog's snapshot carries, and after them those of `file`."""
    return with_own_rows(catalog, [*_rows_in_snapshot(catalog), *_rows_of(file)])


def with_own_results_to_publish(catalog: Catalog, file: Path | None) -> Catalog:
    """Add the own results that a site is to show.

    A `file` replaces those that the snapshot carries, or a deleted row would live on in the site.
    """
    catalog = with_own_rows(catalog, _rows_of(file) if file else _rows_in_snapshot(catalog))
    if count := len(catalog.own_results):
        console.note(f"Publishing {counted(count, 'own result')}, with any errors and notes.")
    return catalog


def with_own_rows(catalog: Catalog, rows: Sequence[OwnResult]) -> Catalog:
    """Return a catalog that has these own results, of which later ones replace earlier ones."""
    if not rows:
        return replace(catalog, snapshot=replace(catalog.snapshot, own_results=None))
    by_model = _deciding_rows(catalog, rows)
    own_only = {stack for own in by_model.values() for stack in own} - set(catalog.stacks)
    stacks = merge_by_version(catalog.stacks, newest_first(dict.fromkeys(own_only)).stacks)
    models = dict(catalog.models)
    for key, own in by_model.items():
        model = models.get(key) or _private_model(list(own.values()), catalog)
        models[key] = _with_own(model, own, stacks)
    by_stack = {
        stack: replace(tested, models=[models[each.id.lower()] for each in tested.models])
        for stack, tested in catalog.by_stack.items()
    }
    deciding = list(dict.fromkeys(row for own in by_model.values() for row in own.values()))
    _warn_of_likely_mistakes(catalog, rows, deciding)
    return replace(
        catalog,
        snapshot=replace(catalog.snapshot, own_results=own_results_as_csv(deciding)),
        models=models,
        by_stack=by_stack,
        askable_stacks=stacks,
    )


def _rows_in_snapshot(catalog: Catalog) -> list[OwnResult]:
    """Read the own results that a published site put into its snapshot."""
    text = (catalog.snapshot.own_results or b"").decode(errors="replace")
    return read_own(TextFile("The snapshot’s own.csv", text))


def _rows_of(file: Path | None) -> list[OwnResult]:
    return read_own(read_text(str(file))) if file else []


def _deciding_rows(
    catalog: Catalog, rows: Sequence[OwnResult]
) -> dict[str, dict[Stack, OwnResult]]:
    """Keep the last row for each model and stack, with the models by their id in lower case.

    A compiler is the same one whether or not a row gives the hash of its build.
    """
    stacks = _matched_stacks(catalog, rows)
    by_model: dict[str, dict[Stack, OwnResult]] = {}
    for row in rows:
        stack = stacks[row.stack]
        by_stack = by_model.setdefault(row.model_id.lower(), {})
        # A row with no hash may be about any of several builds of its compiler. A failure then
        # replaces the rows of all those builds, but a pass must not.
        replaced = [stack]
        if row.status is not Status.PASS:
            replaced = [each for each in by_stack if may_be_same(stack, each)]
        for each in replaced:
            by_stack.pop(each, None)
        by_stack[stack] = row
    return by_model


def _matched_stacks(catalog: Catalog, rows: Sequence[OwnResult]) -> dict[Stack, Stack]:
    """Map each row's stack to the one spelling under which its results are kept.

    That is the dataset's spelling. A compiler that the dataset lacks takes its hash from any other
    row that gives it.
    """
    matched = {row.stack: as_tested(row.stack, catalog.stacks) for row in rows}
    with_hash = [stack for stack in matched.values() if build_of(stack.neuronx_cc)]
    tested_compilers = {stack.neuronx_cc for stack in catalog.stacks}
    for written, stack in matched.items():
        if stack.neuronx_cc not in tested_compilers:
            matched[written] = as_tested(stack, [*catalog.stacks, *with_hash])
    return matched


def _warn_of_likely_mistakes(
    catalog: Catalog, rows: Sequence[OwnResult], deciding: Sequence[OwnResult]
) -> None:
    """Warn of rows that are valid, but probably do not count as their author meant them to."""
    libraries = Counter(row.stack.library for row in rows)
    for library, count in libraries.items():
        if count == 1 and library not in catalog.newest:
            console.warn(
                f"One own result gives the library {library}, which no other row or stack has. "
                f"Is it a typo? The dataset has {listed(catalog.newest)}."
            )
    for label in dict.fromkeys(row.label for row in deciding if row.status is Status.OTHER):
        console.warn(
            f"The own result “{one_line(label, 40)}” counts as other, and not as a pass or a "
            f"failure. {own_values.KNOWN_LABELS}"
        )
    for name in dict.fromkeys(row.model_id for row in deciding):
        if "/" in name or catalog.model(name):
            continue
        if similar := catalog.lineage.likely_meant(name):
            console.warn(
                f"The own results of {name} do not count for {similar.id}. "
                "If that is the model, give its whole id."
            )


def _private_model(rows: Sequence[OwnResult], catalog: Catalog) -> Model:
    """Make a model that only own results name. Its base is the last one that they give."""
    last = rows[-1]
    bases = [row.base_model for row in rows if row.base_model]
    bases = [base for base in bases if base.lower() != last.model_id.lower()]
    return Model(
        id=last.model_id,
        stack=catalog.newest_complete.get(last.stack.library, catalog.overview_stack),
        parents=(Parent(bases[-1]),) if bases else (),
        is_private=True,
    )


def _with_own(model: Model, rows: Mapping[Stack, OwnResult], stacks: Sequence[Stack]) -> Model:
    """Return a copy of a model with its own results, in the order of `stacks`."""
    own = {stack: _as_result(model, rows[stack], stack) for stack in stacks if stack in rows}
    both = {**model.results, **own}
    effective = {stack: both[stack] for stack in stacks if stack in both}
    return replace(model, own=own, effective_results=effective)


def _as_result(model: Model, row: OwnResult, stack: Stack) -> Result:
    """Turn a row of the team's CSV into a result like the dataset's, marked as their own."""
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
