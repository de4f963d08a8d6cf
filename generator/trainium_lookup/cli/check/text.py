"""What `check` prints."""

from collections.abc import Mapping, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.cli.layout import wrapped
from trainium_lookup.inputs.model_list import ModelList
from trainium_lookup.names.ids import plain_id
from trainium_lookup.present.caveats import caveats
from trainium_lookup.query.verdicts import distinct
from trainium_lookup.support.text import MADE_UP_NOTICE, brief, counted, listed, one_line


def as_text(verdicts: Sequence[Verdict], lists: Mapping[str, ModelList], *, sample: bool) -> str:
    """`lists` are by the name of their file."""
    lines = [MADE_UP_NOTICE] if sample else []
    names = [one_line(each.model.id if each.model else each.query, 200) for each in verdicts]
    width = min(max(map(len, names)), 60)
    for stack in dict.fromkeys(verdict.stack for verdict in verdicts):
        lines.append(f"On Trainium2 with {one_line(str(stack), 200)}:")
        for verdict, name in zip(verdicts, names, strict=True):
            if verdict.stack == stack:
                lines.append(f"  {verdict.status:<8}  {name:<{width}}  {_detail(verdict)}".rstrip())
                notes = caveats(verdict.model, stack) if verdict.model else ()
                lines += [wrapped(note, " " * 12) for note in notes]
    for name, found in lists.items():
        lines += passed_over(name, found)
    models = distinct(verdicts)
    passing = sum(verdict.passed for verdict in models)
    summary = f"{passing:,} of {counted(len(models), 'model')} passed."
    if unchecked := sum(len(found.passed_over) for found in lists.values()):
        summary += f" {unchecked:,} passed over, and not checked."
    return "\n".join([*lines, summary])


def passed_over(name: str, found: ModelList) -> list[str]:
    lines = [f"  line {each.line}: {one_line(each.text, 300)}" for each in found.passed_over]
    return [f"Passed over, and not checked ({one_line(name)}):", *lines] if lines else []


def _detail(verdict: Verdict) -> str:
    if verdict.model is None:
        if verdict.near and _holds(verdict.query, verdict.near[0]):
            return f"may be other weights; the plain id is {verdict.near[0]}"
        return "not in the dataset" + (
            f"; near names: {listed(verdict.near)}" if verdict.near else ""
        )
    if (result := verdict.result) is None:
        return "no result on this stack"
    details = (
        result.label if (result.label or "").lower() != result.status else None,
        result.exclusion and brief(result.exclusion),
        counted(result.neuron_cores, "core") if result.ran and result.neuron_cores else None,
        instance_of(result),
        f"{result.tested_at:%Y-%m-%d}" if result.tested_at else None,
    )
    return listed(filter(None, details))


def _holds(name: str, model_id: str) -> bool:
    plain = plain_id(name, lambda each: each.lower() == model_id.lower())
    return plain is not None and plain.id.lower() == model_id.lower()
