"""In words: how to try a model with a relative's script, and how to record what happened."""

from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.catalog.recipe import Recipe
from trainium_lookup.present.next_steps import command
from trainium_lookup.present.steps import Code, Step, Steps, preparing
from trainium_lookup.records import Result

SCRIPT = "try.py"
MERGE_FIRST = (
    "Merge this adapter into its base first, as no recipe is known for one that is not merged. "
    "The command below has not been run on this adapter. If the base that it names is quantized, "
    "put the original in its place."
)
_CACHE = "It may apply to your model too, if that has the same shapes."
_RUN = Step(
    ("Run it,",),
    ("and read what it generates: its exit status is no verdict.",),
    f"python3 {SCRIPT} 2>&1 | tee run.log",
)
_IF_IT_FAILED = ("If it failed, give ", Code("--result fail --log run.log"), ".")


def adapted_base(profile: Profile) -> str | None:
    """The base that it must be merged into, if it is an adapter."""
    parents = (base.declared for base in profile.bases)
    return next((each.id for each in parents if each.relation == "adapter"), None)


def record_command(model_id: str | None, profile: Profile) -> str:
    """A checkpoint has no id, so its owner must give it one."""
    base = ("--base", profile.bases[0].declared.id) if profile.bases and not model_id else ()
    options = ("--own", "own.csv", "--result", "pass", "--env", "-", *base)
    return f"pip list | {command('record', model_id or 'your-team/name', *options)}"


def steps(
    model: Model | None, relatives: Result, recipe: Recipe, getting_script: Step, record: str
) -> Steps:
    """`relatives` is the pass whose script is borrowed."""
    *setup, cache = preparing(model, relatives, recipe)
    if cache.command:
        cache = Step(("Fetch its NEFF cache.",), (_CACHE,), cache.command)
    recording = Step(("Record what happened.",), (), record, (_IF_IT_FAILED,))
    caution = f"These are the steps of {relatives.model_id}. They have never run on this model."
    return Steps("Try it yourself", caution, (*setup, cache, getting_script, _RUN, recording))
