"""Turn the dataset's card, which is its README, into HTML that can run nothing and load nothing."""

import re

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

from trainium_lookup.support.markdown import FRONT_MATTER, front_matter
from trainium_lookup.support.text import listed
from trainium_lookup.upstream import DATASET_URL

_HARMLESS_TAGS = {
    *("p", "br", "hr", "blockquote", "pre", "code", "ul", "ol", "li", "a"),
    *("b", "i", "em", "strong", "s", "sub", "sup", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}


def licence_of(card: str) -> str | None:
    """Return the licences that the card's front matter names, joined with commas."""
    named = front_matter(card).get("license")
    names = named if isinstance(named, list) else [named]
    return listed(name for name in names if name and isinstance(name, str)) or None


def to_html(card: str) -> Markup:
    """Render the card's Markdown, and keep only harmless tags and links."""
    html = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .render(FRONT_MATTER.sub("", card))
    )
    clean = nh3.clean(
        html,
        tags=_HARMLESS_TAGS,
        attributes={"*": set(), "a": {"href"}},
        attribute_filter=_with_link_to_hub,
        url_schemes={"http", "https", "mailto"},
    )
    # A link around a removed image has nothing left to click.
    clean = re.sub(r"<a\b[^<>]*>\s*</a>", "", clean)
    # The card's headings go under the page's own.
    return Markup(re.sub(r"<(/?)h([1-6])>", _two_levels_down, clean))


def _two_levels_down(heading_tag: re.Match[str]) -> str:
    """Rewrite a tag such as <h1> or </h1> as <h3> or </h3>. HTML has no level past 6."""
    slash, level = heading_tag.groups()
    return f"<{slash}h{min(int(level) + 2, 6)}>"


def _with_link_to_hub(_tag: str, attribute: str, value: str) -> str:
    """Point a relative link of the card at the dataset on the Hub, and not at this site."""
    if attribute != "href" or re.match("(?i)https?://|mailto:", value):
        return value
    return DATASET_URL + (value if value.startswith("#") else f"/blob/main/{value.lstrip('./')}")
