"""The former home of `recipes.trial`."""

from trainium_lookup.catalog.profile import Profile
from trainium_lookup.recipes import trial


def record_command(model_id: str, profile: Profile) -> str:
    return trial.record_command(trial.Target(model_id))
