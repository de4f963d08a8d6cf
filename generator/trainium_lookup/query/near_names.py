"""The models that a name which the dataset lacks may have meant. They are only ever suggested."""

from collections.abc import Sequence

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.names.ids import plain_id

_MOST = 3
_LEAST_LIKENESS = 75


def near_names(catalog: Catalog, queries: Sequence[str]) -> dict[str, list[str]]:
    """Its plain id, or else the model that it is an old name of and those spelt like it."""
    near, unknown = dict[str, list[str]](), dict[str, str]()
    for query in queries:
        name = plain.id if (plain := plain_id(query, catalog.model)) else query
        if model := catalog.model(name):
            near[query] = [model.id]
        else:
            unknown[query] = name
    if not unknown:
        return near
    ids = [model.id for model in catalog.models.values()]
    for (query, name), alike in zip(
        unknown.items(), _spelt_like([*unknown.values()], ids), strict=True
    ):
        meant = catalog.lineage.likely_meant(name)
        near[query] = list(dict.fromkeys([meant.id, *alike] if meant else alike))[:_MOST]
    return near


def _spelt_like(names: Sequence[str], ids: Sequence[str]) -> list[list[str]]:
    from rapidfuzz import fuzz, process, utils  # Late: most questions name known models.

    ours, theirs = (
        [utils.default_process(each.rpartition("/")[2]) for each in side] for side in (names, ids)
    )
    # All pairs in one call, which is many times quicker than a call for each name.
    scores = process.cdist(
        ours, theirs, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, dtype="uint8", workers=-1
    )
    found = []
    for row in scores:
        (places,) = row.nonzero()
        best = places[(~row[places]).argsort(kind="stable")[:_MOST]]
        found.append([ids[place] for place in best.tolist()])
    return found
