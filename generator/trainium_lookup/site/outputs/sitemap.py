"""Write the sitemap, split under an index once there are more pages than one may list."""

from trainium_lookup.present import urls
from trainium_lookup.site.renderer import Renderer

MOST_URLS = 50_000


def write_sitemap(renderer: Renderer) -> None:
    def write(path: str, entries: list[str], *, index: bool = False) -> None:
        renderer.file(path, renderer.render("sitemap.xml", paths=entries, index=index))

    pages = sorted(path for path in renderer.pages if path != urls.NOT_FOUND)
    if len(pages) <= MOST_URLS:
        write(urls.SITEMAP, pages)
        return
    parts = []
    for number, start in enumerate(range(0, len(pages), MOST_URLS), start=1):
        parts.append(urls.sitemap_part(number))
        write(parts[-1], pages[start : start + MOST_URLS])
    write(urls.SITEMAP, parts, index=True)
