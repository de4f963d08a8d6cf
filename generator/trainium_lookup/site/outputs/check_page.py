"""The page that checks a pasted list of models, and the data that it needs to do so offline."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.changes import kind_of, loses_pass
from trainium_lookup.inputs import checkpoint_config, config_text
from trainium_lookup.inputs.lists import model_list, vocabulary
from trainium_lookup.present import plan, urls, wording
from trainium_lookup.present.stack_names import short_names
from trainium_lookup.records import Stack, Status
from trainium_lookup.site.check_answers import answers_of
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.markdown import MARKUP
from trainium_lookup.support.text import MADE_UP_NOTICE


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    catalog = renderer.catalog
    short = short_names(catalog.askable_stacks)
    data = {
        "stacks": [_stack(catalog, each, short[each]) for each in catalog.askable_stacks],
        "home": catalog.stacks.index(catalog.home),
        **answers_of(catalog),
        # The catalog's rule as a table, so that the browser has no rule of its own.
        "changes": {
            f"{before} {after}": [wording.CHANGES[kind][0], loses_pass(before, after)]
            for before in Status
            for after in Status
            if (kind := kind_of(before, after))
        },
        "rules": vocabulary.FOR_SCRIPTS,
        "configKeys": config_text.KEYS,
        "markup": MARKUP,
        "words": _words(catalog),
    }
    renderer.script_data("check", data)
    renderer.page(
        urls.CHECK,
        "check",
        "Check my models",
        "Paste a list of models, and get a plan: how each does on your stack, and its next step.",
        urls.CHECK,
        current=_baseline(catalog, catalog.home),
        own_stack=plan.OWN_STACK,
        several_libraries=len(catalog.newest) > 1,
    )


def _baseline(catalog: Catalog, target: Stack) -> Stack:
    """The stack from which one would upgrade to it. The oldest has only itself."""
    return next((each.baseline for each in catalog.changes.get(target, ())), target)


def _stack(catalog: Catalog, stack: Stack, short: str) -> dict[str, str]:
    return {
        "id": stack.id,
        "compiler": stack.neuronx_cc,
        "library": stack.library,
        "short": short,
        "name": plan.stack_name(catalog, stack),
        "baseline": _baseline(catalog, stack).id,
    }


def _words(catalog: Catalog) -> dict[str, Any]:
    words = {
        "noModels": f"This text {model_list.NO_MODELS}",
        "gguf": checkpoint_config.GGUF,
        "title": plan.TITLE,
        "headline": plan.HEADLINE,
        "unchecked": plan.UNCHECKED,
        "needs": plan.NEEDS,
        "needsColumns": plan.NEEDS_COLUMNS,
        "instances": plan.INSTANCES,
        "noInstance": plan.NO_INSTANCE,
        "provenance": plan.provenance(catalog),
        "modelsTitle": plan.MODELS_TITLE,
        "modelColumns": plan.MODEL_COLUMNS,
        "stacksTitle": plan.STACKS_TITLE,
        "stackColumns": plan.STACK_COLUMNS,
        "mostColumns": plan.MOST_COLUMNS,
        "best": plan.BEST,
        "noBest": plan.NO_BEST,
        "lacks": plan.LACKS,
        "marks": plan.MARKS,
        "marksAre": plan.MARKS_ARE,
        "key": plan.KEY,
        "passedOver": plan.PASSED_OVER,
        "limits": plan.LIMITS,
        "csvColumns": plan.CSV_COLUMNS,
    }
    if catalog.sample:
        words |= {"madeUp": MADE_UP_NOTICE, "sampleMark": wording.SAMPLE_MARK}
    if catalog.own_results:
        words |= {"own": plan.OWN, "ownCount": plan.OWN_COUNT}
    return words
