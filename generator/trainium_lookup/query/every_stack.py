"""Each model's next step on every stack at once, without asking the adviser for each pair."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from msgspec import structs

from trainium_lookup.catalog.alternatives import Alternatives
from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.next_step import Action, NextStep
from trainium_lookup.catalog.profile import Profile


class EveryStack:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        # Alternatives rank alike on all stacks. So they are ranked once, on one stack, as
        # stand-ins that pass there if their model passes anywhere.
        self._stand_ins = {
            model: replace(model, results={catalog.home: model.offered_passes[0]})
            for model in catalog.run_models
            if model.offered_passes
        }
        self._models = {stand_in: model for model, stand_in in self._stand_ins.items()}
        self._ranking = Alternatives(catalog.home, self._models)

    def alike(self) -> Iterator[tuple[list[Model], list[NextStep]]]:
        """Models that get the same steps, and the first one's step on each askable stack."""
        groups: dict[Hashable, list[Model]] = {}
        for model in self._catalog.models.values():
            groups.setdefault(self._what_decides(model), []).append(model)
        return ((models, self._steps(models[0])) for models in groups.values())

    def _what_decides(self, model: Model) -> Hashable:
        """A model with no pass has the same action on every stack."""
        if model.standing_passes:
            return model
        action = self._catalog.next_step(model, model.stack).action
        profile = self._catalog.profile(model)
        kind = action, profile.task, profile.architecture, profile.parameters
        if action is Action.TRY:
            return kind, *(base for base in profile.known_bases if base.offered_passes)
        if action is Action.REPLACE:
            return kind, profile.makers, profile.original, Blocker.TOO_LARGE in profile.blockers
        return action, profile.original

    def _steps(self, model: Model) -> list[NextStep]:
        catalog = self._catalog
        is_replaced = catalog.next_step(model, model.stack).action is Action.REPLACE
        best = self._best_anywhere(catalog.profile(model)) if is_replaced else []
        steps = []
        for stack in catalog.askable_stacks:
            for other in best:
                if passed := other.pass_on(stack):
                    steps.append(NextStep(Action.REPLACE, stack, other, passed))
                    break
            else:
                steps.append(catalog.next_step(model, stack))
        return steps

    def _best_anywhere(self, profile: Profile) -> list[Model]:
        if Blocker.TOO_LARGE in profile.blockers:  # The largest that pass differ by stack.
            return []
        if (original := profile.original) and original.model in self._stand_ins:
            stand_in = self._stand_ins[original.model]
            profile = structs.replace(profile, original=structs.replace(original, model=stand_in))
        return [self._models[each.model] for each in self._ranking.to(profile)]
