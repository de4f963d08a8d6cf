"""Make the JSON that `check` and `show` print. templates/schema.json describes it."""

from collections.abc import Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.inputs.lists.model_list import Skipped
from trainium_lookup.present import api_json
from trainium_lookup.present.api_json import Json
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.fleet import ListedModel
from trainium_lookup.query.gate import Gate
from trainium_lookup.query.plan import Plan


def check(plan: Plan, skipped: Sequence[Skipped], *, all_stacks: bool, best_stack: bool) -> Json:
    """Return what `check --json` prints. The two flags are the options of the same names."""
    document: Json = {
        "sample": plan.catalog.sample,
        "passed": all(each.verdict.passed for each in plan.entries),
        "models": [_listed(plan, each, all_stacks=all_stacks) for each in plan.entries],
        "passed_over": [{"text": each.text, "line": each.line} for each in skipped],
    }
    if all_stacks:
        document["stacks"] = [{"id": each.id, "passes": n} for each, n in plan.passes.items()]
    if all_stacks or best_stack:
        document["best_stack"] = plan.best.stacks[0].id
        document["best_stacks"] = [stack.id for stack in plan.best.stacks]
    return document


def gate(found: Gate) -> Json:
    """Return the keys that --baseline adds."""
    first = (found.passed_before or found.models)[0]
    return {
        "baseline": first.before_stack_id,
        "compared": len(found.passed_before),
        "regressed": [each.name for each in found.regressed],
        "lost": [each.name for each in found.lost],
        "fixed": [each.name for each in found.fixed],
    }


def show(answer: Answer) -> Json:
    """Return what `show --json` prints."""
    catalog = answer.catalog
    verdict, bases = answer.verdict, answer.profile.bases
    model, result = verdict.model, verdict.result
    return {
        "sample": catalog.sample,
        **_verdict(verdict),
        "result": api_json.result(catalog, model, result) if model and result else None,
        **api_json.facts(answer.facts, model.gated if model else None),
        "parameters_source": answer.size.source if answer.size else None,
        "base_model": bases[0].declared.id if bases else None,
        "base_path": answer.checkpoint.base_path if answer.checkpoint else None,
        "blockers": answer.profile.blockers,
        "evidence": api_json.evidence(answer.related),
        **api_json.advice(answer),
        "passes_on": [each.stack.id for each in answer.passes],
        "suggestions": verdict.near,
    }


def _listed(plan: Plan, model: ListedModel, *, all_stacks: bool) -> Json:
    """Describe one model of the list that was checked."""
    answer, verdict, result = model.answer, model.verdict, model.verdict.result
    document = {
        **_verdict(verdict),
        "result": result.label if result else None,
        "neuron_cores": result.neuron_cores if result else None,
        "instance": instance_of(result),
        "suggestions": verdict.near,
        "blockers": answer.profile.blockers,
        **api_json.advice(answer),
    }
    if model.entry.path:
        document["path"] = model.entry.path
    if all_stacks:
        stack_ids = (stack.id for stack in plan.catalog.askable_stacks)
        document["statuses"] = dict(zip(stack_ids, plan.statuses(model), strict=True))
    return document


def _verdict(verdict: Verdict) -> Json:
    """Return the keys that say what was asked, and what its status is on which stack."""
    return {
        "query": verdict.query,
        "model_id": verdict.model.id if verdict.model else None,
        "stack": verdict.stack.id,
        "status": verdict.status,
        "source": verdict.source,
    }
