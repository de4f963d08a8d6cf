"""Prepare a log for showing, with the line that gives its error set apart."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainium_lookup.causes.reasons import Reason, reason_in, without_colours

# With more than this on either side, the error's line would be out of view on a phone.
_LINES_AROUND = 6
_CHARACTERS_AROUND = 500
# In characters. A longer line loses its middle.
_LONGEST_LINE = 1200
_LONGEST_LINE_IN_VERDICT = 280


@dataclass(frozen=True, slots=True)
class ShownLog:
    """A log without colour codes, in three parts. `line` gives its error, and may be empty."""

    before: str
    line: str
    after: str

    @property
    def text(self) -> str:
        """Return the whole log."""
        return self.before + self.line + self.after

    @property
    def short_line(self) -> str:
        """Return the error's line, cut short enough for the box that gives a verdict."""
        return shortened(self.line.strip(), _LONGEST_LINE_IN_VERDICT)

    @property
    def excerpt(self) -> "ShownLog":
        """Return the error's line and a few lines around it. A short log is returned whole."""
        above = self.before.split("\n")[:-1]
        below = self.after.split("\n")[1:]
        return ShownLog(
            "".join(f"{line}\n" for line in reversed(_nearest(reversed(above)))),
            shortened(self.line),
            "".join(f"\n{line}" for line in _nearest(below)),
        )


def shown_log(log: str, reason: Reason | None = None) -> ShownLog:
    """Split a log at the line that gives its error.

    Pass the log's `reason` if it is already known, to save finding it again.
    """
    reason = reason or reason_in(log)
    text = without_colours(log)
    if reason is None:
        return ShownLog("", "", text)
    lines = text.split("\n")
    line = lines[reason.line]
    start = sum(len(each) + 1 for each in lines[: reason.line])
    return ShownLog(text[:start], line, text[start + len(line) :])


def shortened(line: str, most: int = _LONGEST_LINE) -> str:
    """Cut the middle out of a long line. Its end is kept, since the reason often stands there."""
    return line if len(line) <= most else f"{line[: most // 2]} … {line[-most // 2 :]}"


def _nearest(lines: Iterable[str]) -> list[str]:
    """Take as many of the first lines as fit, and add an ellipsis if there are more."""
    kept: list[str] = []
    for line in lines:
        if len(kept) == _LINES_AROUND or sum(map(len, kept)) + len(line) > _CHARACTERS_AROUND:
            return [*kept, "…"]
        kept.append(line)
    return kept
