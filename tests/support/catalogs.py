"""Generated catalogs: several owners, tasks, sizes and stacks, with copies and fine-tunes."""

import random

from hypothesis import strategies as st

from support.data import NEW_CC, OLD_CC, catalog_of, known
from trainium_lookup.snapshot.contents import Facts, HubModel, Listings, Parent

SIZES = (None, *(int(each * 1e9) for each in (0.6, 1, 2, 3, 4, 7, 8.03, 14, 34, 70, 400)))
TASKS = ("text-generation", "text-generation", "image-text-to-text")


def rows_and_models(luck, count):
    models, rows = [], [known("z/first"), known("z/first", neuronx_cc=OLD_CC)]
    for number in range(count):
        name = f"{luck.choice('abc')}/{luck.choice(['orca', 'lynx'])}-{number}"
        base = luck.choice([None, None, *models[-2:]])
        parents = (Parent(base.id, luck.choice(["finetune", "quantized"])),) if base else ()
        facts = Facts(
            luck.choice(["orca", "orca", "lynx", None]),
            parameters=luck.choice(SIZES),
            quantization=luck.choice([None, None, None, "awq"]),
        )
        models.append(HubModel(name, luck.choice(TASKS), luck.randrange(99), False, parents, facts))
        for compiler in (NEW_CC, OLD_CC) if luck.random() < 0.7 else ():
            result = luck.choice(["PASS", "PASS", "FAIL", "EXCLUDED"])
            rows.append(known(name, result, neuronx_cc=compiler, neuron_cores=luck.choice([1, 4])))
    return [{"neuron_cores": None} | row for row in rows], tuple(models)


def _catalog(seed, count):
    rows, models = rows_and_models(random.Random(seed), count)
    return catalog_of(*rows, listings=Listings(models))


catalogs = st.builds(_catalog, st.integers(0, 10**6), st.integers(1, 90))
