"""Write the one script and the one stylesheet that every page loads."""

import json
from collections.abc import Iterator
from functools import partial

from trainium_lookup.names import vocabulary
from trainium_lookup.present import urls
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.site.script_order import BEFORE_DRAWING, WHEN_READY


def jobs(renderer: Renderer) -> Iterator[Job]:
    """Yield the jobs that write the script and the stylesheet."""
    yield partial(_write_script, renderer)
    if renderer.styles:
        yield partial(renderer.file, urls.STYLES, renderer.styles)


def _write_script(renderer: Renderer) -> None:
    """Join the scripts that every page runs, with the data that they all need."""
    scripts = renderer.scripts
    paths_and_scripts = {
        "paths": urls.for_scripts(),
        "scripts": {name: scripts.paths(name) for name in scripts.names},
    }
    parts = (
        *(scripts.sources[name] for name in BEFORE_DRAWING),
        f"Lookup.data.map = {json.dumps(paths_and_scripts)};",
        f"Lookup.data.words = {json.dumps(vocabulary.FOR_SCRIPTS)};",
        'addEventListener("DOMContentLoaded", () => {',
        *(scripts.sources[name] for name in WHEN_READY),
        "});\n",
    )
    renderer.file(urls.SHELL_JS, "\n".join(parts).encode())
