"""Look each model up, and put the answers as text or JSON."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process, utils

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.ids import parse_model_id
from trainium_lookup.records import Stack, Status
from trainium_lookup.support.text import MADE_UP_NOTICE, counted, listed, one_line


def check(catalog: Catalog, queries: Sequence[str], stacks: Sequence[Stack]) -> list[Verdict]:
    """Each model on the newest of `stacks` that has its own library, or else the newest."""
    ids = [model.id for model in catalog.models.values()]
    names = [model_id.rpartition("/")[2] for model_id in ids]
    verdicts = []
    for query in queries:
        model_id = parse_model_id(query)
        model = catalog.model(model_id) if model_id else None
        library = (model.stack if model else catalog.home).library
        stack = next((each for each in stacks if each.library == library), stacks[0])
        near = [] if model else [ids[index] for index in _near(model_id or query, names)]
        verdicts.append(
            Verdict(query, model, stack, model.results.get(stack) if model else None, near)
        )
    return verdicts


def as_text(verdicts: Sequence[Verdict], *, sample: bool) -> str:
    lines = [MADE_UP_NOTICE] if sample else []
    names = [one_line(each.model.id if each.model else each.query, 200) for each in verdicts]
    width = min(max(map(len, names)), 60)
    for stack in dict.fromkeys(verdict.stack for verdict in verdicts):
        lines.append(f"On Trainium2 with {one_line(str(stack), 200)}:")
        lines += [
            f"  {verdict.status:<8}  {name:<{width}}  {_detail(verdict)}".rstrip()
            for verdict, name in zip(verdicts, names, strict=True)
            if verdict.stack == stack
        ]
    passing = sum(verdict.status is Status.PASS for verdict in verdicts)
    return "\n".join([*lines, f"{passing:,} of {counted(len(verdicts), 'model')} passed."])


def _detail(verdict: Verdict) -> str:
    if verdict.model is None:
        return "not in the dataset" + (
            f"; near names: {listed(verdict.near)}" if verdict.near else ""
        )
    if (result := verdict.result) is None:
        return "no result on this stack"
    details = (
        result.label if (result.label or "").lower() != result.status else None,
        result.exclusion,
        f"{result.tested_at:%Y-%m-%d}" if result.tested_at else None,
    )
    return listed(filter(None, details))


def _near(query: str, names: Sequence[str]) -> list[int]:
    name = query.rpartition("/")[2]
    found = process.extract(
        name, names, scorer=fuzz.ratio, processor=utils.default_process, limit=3, score_cutoff=75
    )
    return [index for _, _, index in found]
