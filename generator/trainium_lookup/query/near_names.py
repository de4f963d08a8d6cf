"""Suggest the models that an unknown name may have meant. A suggestion is never a verdict."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process, utils

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.names.ids import plain_id

_MOST_SUGGESTIONS = 3
# On RapidFuzz's scale, where 100 means that two names are the same.
_LEAST_LIKENESS = 75


def near_names(catalog: Catalog, queries: Sequence[str]) -> dict[str, list[str]]:
    """Map each name to the ids that are near it.

    For a known id with something added, such as a branch, that is the plain id. Otherwise they
    are the model with that name under any owner, and those that are spelt like it.
    """
    near: dict[str, list[str]] = {}
    unknown: dict[str, str] = {}
    for query in queries:
        plain = plain_id(query, catalog.model)
        name = plain.id if plain else query
        if model := catalog.model(name):
            near[query] = [model.id]
        else:
            unknown[query] = name
    if not unknown:
        return near
    similar = _spelt_like(list(unknown.values()), [model.id for model in catalog.models.values()])
    for (query, name), ids in zip(unknown.items(), similar, strict=True):
        namesake = catalog.lineage.likely_meant(name)
        suggestions = [namesake.id, *ids] if namesake else ids
        near[query] = list(dict.fromkeys(suggestions))[:_MOST_SUGGESTIONS]
    return near


def _spelt_like(names: Sequence[str], ids: Sequence[str]) -> list[list[str]]:
    """List the ids that are spelt most like each name, whatever their owners."""

    def without_owner(name: str) -> str:
        return utils.default_process(name.rpartition("/")[2])

    # A list may have thousands of private names, so all pairs are scored in one call.
    scores = process.cdist(
        list(map(without_owner, names)),
        list(map(without_owner, ids)),
        scorer=fuzz.ratio,
        score_cutoff=_LEAST_LIKENESS,
        dtype="uint8",
        workers=-1,
    )
    similar = []
    for row in scores:
        positions = row.nonzero()[0].tolist()
        best = sorted(positions, key=row.item, reverse=True)[:_MOST_SUGGESTIONS]
        similar.append([ids[position] for position in best])
    return similar
