"""The JSON that `check` and `show` print. templates/schema.json describes it."""

from collections.abc import Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.inputs.lists.model_list import Skipped
from trainium_lookup.present import api_json
from trainium_lookup.present.api_json import Json
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.gate import Gate
from trainium_lookup.query.plan import Plan


def check(plan: Plan, passed_over: Sequence[Skipped], *, all_stacks: bool) -> Json:
    stacks = [stack.id for stack in plan.passes]

    def model(answer: Answer) -> Json:
        verdict, result = answer.verdict, answer.verdict.result
        return {
            **_verdict(verdict),
            "result": result.label if result else None,
            "neuron_cores": result.neuron_cores if result else None,
            "instance": instance_of(result),
            "suggestions": verdict.near,
            "blockers": answer.profile.blockers,
            **api_json.advice(answer),
        } | (
            {"statuses": dict(zip(stacks, plan.statuses(answer), strict=True))}
            if all_stacks
            else {}
        )

    document = {
        "sample": plan.catalog.sample,
        "passed": all(each.verdict.passed for each in plan.answers),
        "models": list(map(model, plan.answers)),
        "passed_over": [{"text": each.text, "line": each.line} for each in passed_over],
    }
    if all_stacks:
        document["stacks"] = [{"id": each.id, "passes": n} for each, n in plan.passes.items()]
        document["best_stack"] = plan.best_stack.id
    return document


def gate(found: Gate) -> Json:
    return {
        "baseline": found.before(found.compared[0]).stack.id,
        "compared": len(found.compared),
        "regressed": [each.model.id for each in found.regressed if each.model],
        "lost": [each.model.id for each in found.lost if each.model],
    }


def show(answer: Answer) -> Json:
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


def _verdict(verdict: Verdict) -> Json:
    return {
        "query": verdict.query,
        "model_id": verdict.model.id if verdict.model else None,
        "stack": verdict.stack.id,
        "status": verdict.status,
        "source": verdict.source,
    }
