"""Write the page that compares stacks, with a chart of pass rates and a grid of models."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.grid import Grid, grids_of
from trainium_lookup.present import urls
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.text import counted


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write_page, renderer)


def _write_page(renderer: Renderer) -> None:
    """Write the page, with one chart and one grid for each library."""
    catalog = renderer.catalog
    grids = [grid for grid in grids_of(catalog) if grid.rows]
    rated = {grid.library: _stacks_with_a_rate(catalog, grid) for grid in grids}
    renderer.page(
        urls.STACKS,
        "stacks",
        "Stacks",
        f"Pass rates of {counted(len(catalog.stacks), 'stack')} tested on Trainium2.",
        urls.STACKS,
        grids=grids,
        rows=[row for grid in grids for row in grid.rows],
        # A chart of one stack would compare nothing.
        charts={library: stacks for library, stacks in rated.items() if len(stacks) > 1},
    )


def _stacks_with_a_rate(catalog: Catalog, grid: Grid) -> list[StackResults]:
    """List the grid's stacks that have a pass rate: the complete ones that ran some model."""
    return [each for each in grid.columns if each.run_count and each.stack not in catalog.partial]
