"""List what search finds besides models: architectures, causes of failure and pages of prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from markupsafe import Markup

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.names.vocabulary import CAUSE_WORDS
from trainium_lookup.present import urls
from trainium_lookup.site.renderer import ProsePage
from trainium_lookup.support.text import counted, one_line

# A section's heading, with its anchor and its text as groups: <h2 id="limits">Limits</h2>.
_SECTION_HEADING = re.compile(r'<h2 id="([^"]+)">(.*?)</h2>', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Topic:
    """Something that search can find, and that is not a model.

    Its title and text are searched, and a hit shows its title, kind and note. A search for exactly
    one of its `aliases` puts it before every model.
    """

    kind: str
    path: str
    title: str
    note: str
    text: str
    aliases: Sequence[str] = ()


def topics_of(catalog: Catalog, prose: Sequence[ProsePage]) -> Iterator[Topic]:
    """Yield every topic of a site."""
    yield from _architectures(catalog)
    yield from _causes(catalog)
    for page in prose:
        yield from _sections(page)


def _architectures(catalog: Catalog) -> Iterator[Topic]:
    """Yield a topic for each architecture, which its name or any of its classes finds."""
    members: dict[str, list[Model]] = {}
    for model in catalog.models.values():
        if model.facts.architecture:
            members.setdefault(model.facts.architecture, []).append(model)
    for name, models in members.items():
        family = catalog.families.get(name)
        # A family has the newest run of each model of its architecture that was run.
        run_count = len(family.runs) if family else 0
        # Only an architecture that was run has a row on the page of architectures.
        if run_count:
            path = f"{urls.ARCHITECTURES}#{quote(name, safe='')}"
        else:
            path = f"{urls.MODELS}?{urlencode({'architecture': name})}"
        classes = sorted({each for model in models for each in model.facts.classes})
        # Without its separators, "gpt_oss" is also found by the start of "GptOssForCausalLM".
        text = " ".join([re.sub(r"[_-]", "", name), *classes])
        note = f"{run_count:,} of {counted(len(models), 'model')} tested"
        yield Topic("architecture", path, one_line(name), note, text)


def _causes(catalog: Catalog) -> Iterator[Topic]:
    """Yield a topic for each cause of failure."""
    for cause in catalog.causes.values():
        note = f"seen with {counted(len(cause.models), 'model')}"
        aliases: list[str] = []
        for pattern, words in CAUSE_WORDS.items():
            if re.search(pattern, cause.text, re.IGNORECASE):
                aliases.extend(words)
        text = " ".join([cause.text, *aliases])
        yield Topic("error", urls.cause(cause.id), one_line(cause.title), note, text, aliases)


def _sections(page: ProsePage) -> Iterator[Topic]:
    """Yield a topic for a page's opening, and one for the part under each heading."""
    # After the opening, the split gives three items for each section: anchor, heading and body.
    opening, *rest = _SECTION_HEADING.split(page.html)
    yield Topic("page", page.path, page.title, "", _without_tags(opening))
    for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        title = f"{page.title}: {_without_tags(heading)}"
        yield Topic("page", f"{page.path}#{anchor}", title, "", _without_tags(body))


def _without_tags(html: str) -> str:
    return Markup(html).striptags()
