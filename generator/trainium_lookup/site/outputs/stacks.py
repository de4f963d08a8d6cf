"""The page that compares stacks: their pass rates as a chart, and the grid of models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.grid import Grid, grids_of
from trainium_lookup.present import urls
from trainium_lookup.records import Status
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.text import counted


@dataclass(frozen=True, slots=True)
class Point:
    """`x` and `y` are percentages of the chart, from its top left corner."""

    tested: StackResults
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Chart:
    """Its scale runs from `floor` to 100%."""

    floor: int
    points: Sequence[Point]


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    catalog = renderer.catalog
    grids = [grid for grid in grids_of(catalog) if grid.rows]
    renderer.page(
        urls.STACKS,
        "stacks",
        "Stacks",
        f"Pass rates of {counted(len(catalog.stacks), 'stack')} tested on Trainium2.",
        urls.STACKS,
        grids=grids,
        rows=[row for grid in grids for row in grid.rows],
        charts=[(grid, chart) for grid in grids if (chart := _chart(catalog, grid))],
    )


def _chart(catalog: Catalog, grid: Grid) -> Chart | None:
    """A partial stack has no rate, and one rate makes no line."""
    whole = [each for each in grid.columns if each.run_count and each.stack not in catalog.partial]
    if len(whole) < 2:
        return None
    rates = [100 * each.counts[Status.PASS] / each.run_count for each in whole]
    floor = min(int(min(rates) // 20 * 20), 80)
    return Chart(
        floor,
        [
            Point(
                tested,
                round(100 * (at + 0.5) / len(whole), 2),
                round(100 * (100 - rate) / (100 - floor), 2),
            )
            for at, (tested, rate) in enumerate(zip(whole, rates, strict=True))
        ],
    )
