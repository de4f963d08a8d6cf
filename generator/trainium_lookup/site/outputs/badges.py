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


def jobs(renderer: Renderer) -> Iterator[Job]:
    drawn = cache(partial(_draw, renderer))

    def write(model: Model) -> None:
        renderer.file(urls.badge(model.id), drawn(model.status, _subject(model)))

    for model in renderer.catalog.models.values():
        yield partial(write, model)


def _subject(model: Model) -> str:
    """Name the compiler, and the library too if a failure may have come with the library."""
    stack, subject = model.stack, f"neuronx-cc {one_line(model.stack.neuronx_cc, 40)}"
    passed = model.newest_pass if model.status is Status.FAIL else None
    if passed and passed.stack.library_version != stack.library_version:
        return f"{subject} · {one_line(f'{stack.library} {stack.library_version}', 40)}"
    return subject


def _draw(renderer: Renderer, status: Status, subject: str) -> bytes:
    label = "Trainium2 (made up)" if renderer.catalog.sample else "Trainium2"
    message = f"{status} · {subject}"
    return renderer.render(
        "badge.svg",
        status=status,
        label=label,
        message=message,
        label_px=round(len(label) * _LETTER_PX),
        message_px=round(len(message) * _LETTER_PX),
    )
