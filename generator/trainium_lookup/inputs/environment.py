"""A listing of a machine's versions, such as `pip list` prints."""

import re
from urllib.parse import unquote

from trainium_lookup.catalog.versions import is_same
from trainium_lookup.causes.reasons import without_colours
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed

COMPILER = "neuronx-cc"
# Between a name and its version: marks such as == or a table's rule, and the word "version".
# A bound such as >= states no version. A new line is another package's, unless that word follows.
_BETWEEN = r"(?:\W{0,80}version)?[^\w\n<>~!^]{0,200}"
# With any suffix but a wheel's tag.
_THEN_VERSION = _BETWEEN + r"v?(\d+\.\d[\w.+]*(?:-(?!cp\d|py\d)[a-z][\w.]*)?)"


def version_in(listing: TextFile, package: str) -> str | None:
    text, source = unquote(without_colours(listing.text)), listing.name
    spelled = "[-_]".join(map(re.escape, package.split("-")))
    name = rf"(?<![\w.-])(?:{spelled}{'|neuronx compiler' * (package == COMPILER)})(?!\w|-[a-z])"
    stated = re.findall(name + _THEN_VERSION, text, re.IGNORECASE)
    versions = list(dict.fromkeys(version.rstrip(".") for version in stated))
    if not all(is_same(one, other) for one in versions[:20] for other in versions):
        raise Problem(f"{source} has more than one version of {package}: {listed(versions, 6)}.")
    if not versions and re.search(
        rf"(^\W{{0,9}}|egg=|^-e .*/){name}", text, re.IGNORECASE | re.MULTILINE
    ):
        raise Problem(
            f"{source} lists {package} with no exact version. Give what `pip list` prints."
        )
    return max(versions, key=len, default=None)
