"""Write a badge for each model, which names its status in the dataset and the compiler."""

from collections.abc import Iterator
from functools import cache, partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.records import Status
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.text import one_line

# The text is stretched to fit, so the mean width of a letter is enough.
_LETTER_PX = 6.2
_LONGEST_VERSION = 40


def jobs(renderer: Renderer) -> Iterator[Job]:
    draw_once = cache(partial(_draw, renderer))

    def write(model: Model) -> None:
        renderer.file(urls.badge(model.id), draw_once(model.status, _versions_text(model)))

    for model in renderer.catalog.models.values():
        yield partial(write, model)


def _versions_text(model: Model) -> str:
    """Name the compiler, and the library too if the model fails but passed with another one."""
    stack = model.stack
    compiler = f"neuronx-cc {one_line(stack.neuronx_cc, _LONGEST_VERSION)}"
    passed = model.newest_pass if model.status is Status.FAIL else None
    if passed and passed.stack.library_version != stack.library_version:
        library = one_line(f"{stack.library} {stack.library_version}", _LONGEST_VERSION)
        return f"{compiler} · {library}"
    return compiler


def _draw(renderer: Renderer, status: Status, versions: str) -> bytes:
    """Return a badge as SVG. Many models have the same badge."""
    label = "Trainium2 (made up)" if renderer.catalog.sample else "Trainium2"
    message = f"{status} · {versions}"
    return renderer.render(
        "badge.svg",
        status=status,
        label=label,
        message=message,
        label_px=round(len(label) * _LETTER_PX),
        message_px=round(len(message) * _LETTER_PX),
    )
