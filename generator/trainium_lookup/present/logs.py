"""A log as it is shown: without colour codes, and parted at its deciding line."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainium_lookup.causes.reasons import Reason, reason_in, without_colours

# What may stand on either side of the deciding line, if that is to be in view on a phone.
_LINES_AROUND, _CHARACTERS_AROUND = 6, 500
_LONGEST_LINE, _LONGEST_GLIMPSE = 1200, 280


@dataclass(frozen=True, slots=True)
class ShownLog:
    """The three parts make up the text. `line` is empty if no line decides."""

    before: str
    line: str
    after: str

    @property
    def text(self) -> str:
        return self.before + self.line + self.after

    @property
    def glimpse(self) -> str:
        """As much of the deciding line as fits in a verdict."""
        return shortened(self.line.strip(), _LONGEST_GLIMPSE)

    @property
    def excerpt(self) -> "ShownLog":
        """The deciding line and its neighbours. It equals a log that is short."""
        above = self.before.split("\n")[:-1]
        below = self.after.split("\n")[1:]
        return ShownLog(
            "".join(f"{line}\n" for line in reversed(_nearest(reversed(above)))),
            shortened(self.line),
            "".join(f"\n{line}" for line in _nearest(below)),
        )


def shown_log(log: str, reason: Reason | None = None) -> ShownLog:
    """Give the log's `reason` if it is at hand, to save finding it again."""
    reason, text = reason or reason_in(log), without_colours(log)
    if reason is None:
        return ShownLog("", "", text)
    lines = text.split("\n")
    line = lines[reason.line]
    start = sum(len(each) + 1 for each in lines[: reason.line])
    return ShownLog(text[:start], line, text[start + len(line) :])


def shortened(line: str, most: int = _LONGEST_LINE) -> str:
    """Both ends, since a wrapper puts the reason last."""
    return line if len(line) <= most else f"{line[: most // 2]} … {line[-most // 2 :]}"


def _nearest(lines: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for line in lines:
        if len(kept) == _LINES_AROUND or sum(map(len, kept)) + len(line) > _CHARACTERS_AROUND:
            return [*kept, "…"]
        kept.append(line)
    return kept
