"""What holds for the best stack of any fleet, over generated catalogs."""

import random

import pytest

from support import data
from support.catalogs import rows_and_models
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.inputs.lists.model_list import Entry
from trainium_lookup.query import fleet
from trainium_lookup.query.plan import Plan, need_of
from trainium_lookup.snapshot.contents import Listings


@pytest.mark.parametrize("seed", range(15))
def test_no_complete_stack_runs_more_models_than_the_best(seed):
    luck = random.Random(seed)
    rows, models = rows_and_models(luck, 60)
    catalog = data.catalog_of(*rows, listings=Listings(models))
    library = catalog.overview_stack.library
    ids = [each.id for each in catalog.models.values() if each.stack.library == library]
    entries = [Entry(each) for each in luck.sample(ids, 12)]

    def plan_on(stacks):
        return Plan(catalog, fleet.look_up(catalog, entries, stacks), catalog.askable_stacks)

    best = plan_on(catalog.stacks).on_best()
    complete = [
        each for each in catalog.stacks if each.library == library and each not in catalog.partial
    ]
    assert best.stacks[0] in complete
    assert best.is_on_best
    assert best.running == best.best.running == max(plan_on([each]).running for each in complete)
    told_to_run = [
        need_of(each.answer) in (Action.RUN, Action.USE_ORIGINAL) for each in best.models
    ]
    assert sum(told_to_run) <= best.running
