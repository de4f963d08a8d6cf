"""Find the facts in a message, whatever its wording."""

import re


def numbers(text):
    """List the numbers in a text. The digits of a name, such as trn2 or 8B, are left out."""
    return re.findall(r"(?<![\w.])\d+(?:[.,]\d+)*(?!\.?\w)", text)


def in_order(*facts):
    """Return a pattern for a text that has these facts in this order, with anything between.

    A fact that starts or ends with a digit does not match a part of a longer number.
    """
    patterns = []
    for fact in map(str, facts):
        before = r"(?<!\d)" if fact[0].isdigit() else ""
        after = r"(?!\d)" if fact[-1].isdigit() else ""
        patterns.append(before + re.escape(fact) + after)
    return re.compile(".*".join(patterns), re.DOTALL)


def mentions(text, *facts):
    """Tell whether a text has these facts in this order, wherever its lines are wrapped."""
    return bool(in_order(*facts).search(" ".join(text.split())))
