from pathlib import Path

from trainium_lookup.cli.commands import build
from trainium_lookup.cli.server import SiteServer
from trainium_lookup.settings import Config
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console


def run(
    source: SourceOptions, config: Config, *, port: int, out: Path, site_url: str | None
) -> None:
    # The port is taken first, so that a busy one does not cost a build.
    with SiteServer(out, port, site_url) as server:
        build.run(source, config, out=out, site_url=site_url)
        console.answer(f"Serving {server.url} (Ctrl+C stops it)")
        server.serve_until_interrupted()
