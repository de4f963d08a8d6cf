"""The page that checks a pasted list of models, and the data that it needs to do so offline."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.changes import kind_of, loses_pass
from trainium_lookup.inputs.checkpoints import config as checkpoint_config
from trainium_lookup.inputs.checkpoints import config_text
from trainium_lookup.inputs.lists import model_list, vocabulary
from trainium_lookup.present import plan, urls, wording
from trainium_lookup.present.stack_names import LABEL_KEY, names_of
from trainium_lookup.records import Stack, Status
from trainium_lookup.site.check_answers import answers_of
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.markdown import MARKUP
from trainium_lookup.support.text import MADE_UP_NOTICE


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    """Write the page, and the script that holds its data."""
    catalog = renderer.catalog
    data = {
        "stacks": [_stack(catalog, each) for each in catalog.askable_stacks],
        "defaultStack": catalog.askable_stacks.index(catalog.overview_stack),
        **answers_of(catalog),
        # The browser looks each change of status up here, so that it needs no rule of its own.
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
        current=_baseline(catalog, catalog.overview_stack),
        stack_words=plan.stack_words(catalog),
        partial_stacks=[each for each in catalog.newest.values() if each in catalog.partial],
        several_libraries=len(catalog.newest) > 1,
    )


def _baseline(catalog: Catalog, target: Stack) -> Stack:
    """Return the stack from which one would upgrade to `target`, or itself if it is the oldest."""
    return next((each.baseline for each in catalog.changes.get(target, ())), target)


def _stack(catalog: Catalog, stack: Stack) -> dict[str, str | bool]:
    """Describe a stack that the reader can pick, with each of the names that a plan gives it."""
    words = plan.stack_words(catalog)[stack]
    return {
        "id": stack.id,
        "compiler": stack.neuronx_cc,
        "library": stack.library,
        "isPartial": stack in catalog.partial,
        "isOwn": stack in catalog.own_stacks,
        "baseline": _baseline(catalog, stack).id,
        "label": names_of(catalog).label(stack),
        "short": words.short,
        "withSdk": words.with_sdk,
        "compilerAlone": words.compiler_alone,
        "libraryAlone": words.library_alone,
        "compilerPin": words.compiler_pin,
        "libraryPin": words.library_pin,
        "partialNote": words.partial_note,
    }


def _words(catalog: Catalog) -> dict[str, Any]:
    """Return the sentences that the page shares with the command."""
    words = {
        "noModels": f"This text {model_list.NO_MODELS}",
        "gguf": checkpoint_config.GGUF,
        "labelKey": LABEL_KEY,
        "title": plan.TITLE,
        "groups": [{"need": need, **asdict(group)} for need, group in plan.GROUPS.items()],
        "decision": plan.DECISION,
        "onStacks": plan.ON_STACKS,
        "onSeveral": plan.ON_SEVERAL,
        "withOriginals": plan.WITH_ORIGINALS,
        "isBest": plan.IS_BEST,
        "noBest": plan.NO_BEST,
        "better": plan.BETTER,
        "gainInRunning": plan.GAIN_IN_RUNNING,
        "fewerRunning": plan.FEWER_RUNNING,
        "gainInBases": plan.GAIN_IN_BASES,
        "noGain": plan.NO_GAIN,
        "passMeans": plan.PASS_MEANS,
        "versions": plan.VERSIONS,
        "oneSkipped": plan.ONE_SKIPPED,
        "skipped": plan.SKIPPED,
        "needsColumns": plan.NEEDS_COLUMNS,
        "instances": plan.INSTANCES,
        "noInstance": plan.NO_INSTANCE,
        "modelColumn": plan.MODEL_COLUMN,
        "untitledColumn": plan.UNTITLED_COLUMN,
        "ourColumns": plan.OUR_COLUMNS,
        "csvColumns": plan.CSV_COLUMNS,
        "pins": plan.PINS,
        "otherLicence": plan.OTHER_LICENCE,
        "partialStack": plan.PARTIAL_STACK,
        "mostChoices": plan.MOST_CHOICES,
        "choicesTitle": plan.CHOICES_TITLE,
        "choiceColumns": plan.CHOICE_COLUMNS,
        "differences": plan.DIFFERENCES,
        "originalPasses": plan.ORIGINAL_PASSES,
        "otherVersions": plan.OTHER_VERSIONS,
        "skippedTitle": plan.SKIPPED_TITLE,
        "provenance": plan.provenance(catalog),
    }
    if catalog.sample:
        words |= {"madeUp": MADE_UP_NOTICE, "sampleMark": wording.SAMPLE_MARK}
    if catalog.own_results:
        words |= {"own": plan.OWN, "ownCount": plan.OWN_COUNT}
    return words
