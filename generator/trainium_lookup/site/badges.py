"""A badge for each model, naming its status and the compiler."""

from functools import cache

from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Stack, Status
from trainium_lookup.site import urls
from trainium_lookup.site.renderer import Renderer
from trainium_lookup.text import one_line

# The text is stretched to fit, so the mean width of a letter is enough.
_LETTER_PX = 6.2


class Badges:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._drawn = cache(self._draw)

    def write(self, model: Model) -> None:
        self._renderer.writer.file(urls.badge(model.id), self._drawn(model.status, model.stack))

    def _draw(self, status: Status, stack: Stack) -> bytes:
        label = "Trainium2 (made up)" if self._renderer.catalog.sample else "Trainium2"
        message = f"{status} · neuronx-cc {one_line(stack.neuronx_cc, 40)}"
        return self._renderer.render(
            "badge.svg",
            status=status,
            label=label,
            message=message,
            label_px=round(len(label) * _LETTER_PX),
            message_px=round(len(message) * _LETTER_PX),
        )
