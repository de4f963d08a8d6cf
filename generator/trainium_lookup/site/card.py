"""The dataset's card as HTML that can run nothing and load nothing."""

import re

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

from trainium_lookup.support.front_matter import FRONT_MATTER, front_matter
from trainium_lookup.support.text import listed
from trainium_lookup.upstream import DATASET_URL

_TAGS = {
    *("p", "br", "hr", "blockquote", "pre", "code", "ul", "ol", "li", "a"),
    *("b", "i", "em", "strong", "s", "sub", "sup", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}


def licence_of(card: str) -> str | None:
    named = front_matter(card).get("license")
    names = named if isinstance(named, list) else [named]
    return listed(name for name in names if name and isinstance(name, str)) or None


def to_html(card: str) -> Markup:
    html = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render(FRONT_MATTER.sub("", card))
    )
    clean = nh3.clean(
        html,
        tags=_TAGS,
        attributes={"*": set(), "a": {"href"}},
        attribute_filter=_absolute,
        url_schemes={"http", "https", "mailto"},
    )
    # A link around a removed image has nothing left to click.
    clean = re.sub(r"<a\b[^<>]*>\s*</a>", "", clean)
    # The card's headings go under the page's own.
    return Markup(re.sub(r"<(/?)h([1-6])>", lambda h: f"<{h[1]}h{min(int(h[2]) + 2, 6)}>", clean))


def _absolute(_tag: str, attribute: str, value: str) -> str:
    """The card's relative links mean files in the dataset, not pages of this site."""
    if attribute != "href" or re.match("(?i)https?://|mailto:", value):
        return value
    return DATASET_URL + (value if value.startswith("#") else f"/blob/main/{value.lstrip('./')}")
