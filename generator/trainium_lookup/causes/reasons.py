"""The innermost reason in a log. errors/reasons.js is the twin of this module."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from trainium_lookup.causes.known import KNOWN, Known
from trainium_lookup.causes.patterns import LIMITS, PATTERNS, SIGNS, Sign

# In JavaScript, \w, \d and \b know ASCII alone.
_RE = {name: re.compile(pattern, re.ASCII) for name, pattern in PATTERNS.items()}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a log's run failed. `line` counts from the log's end, where the last is -1.

    `words` are what does not vary between runs, and `gaps` the text around them: one more.
    A `vague` reason only says that something else went wrong.
    """

    line: int
    words: tuple[str, ...]
    gaps: tuple[str, ...]
    code: str | None = None
    known: Known | None = None
    vague: bool = False

    @property
    def key(self) -> str:
        """Equal for the reasons of one cause."""
        return f"#{self.known.id}" if self.known else " ".join(self.words) or self.gaps[0]


@dataclass(frozen=True, slots=True)
class _Line:
    """`text` is without the prefix. A line is `aside` if it is code or a command, or ignored."""

    number: int
    whole: str
    text: str
    aside: bool


def without_colours(log: str) -> str:
    """Without colour codes, and with one kind of line end."""
    return _RE["line_end"].sub("\n", _RE["colour"].sub("", log))


def is_too_long(log: str) -> bool:
    """Whether only its end is read."""
    return len(log) > LIMITS.characters or without_colours(log).count("\n") >= LIMITS.lines


def reason_in(log: str) -> Reason | None:
    """None if the log has no text."""
    lines = list(_lines(log))
    for sign in SIGNS:
        if (at := _find(sign, lines)) is not None:
            return _innermost([_reason(lines, each) for each in _chain(lines, at)])
    # What is left is no failure's line, so it is taken as it stands and for no known cause.
    return Reason(lines[-1].number, *_split(lines[-1].text or lines[-1].whole)) if lines else None


def _lines(log: str) -> Iterator[_Line]:
    cleaned = _RE["noise"].sub(
        "", _RE["space"].sub(" ", without_colours(log[-LIMITS.characters :]))
    )
    raw = cleaned.split("\n")[-LIMITS.lines :]
    after_frame = ignoring = False
    for number, line in enumerate(raw, start=-len(raw)):
        if not (whole := line.strip(" ")):
            continue
        if len(whole) > 2 * LIMITS.line_end:
            whole = f"{whole[: LIMITS.line_end]} … {whole[-LIMITS.line_end :]}"
        text, kind = _read(whole)
        ignoring = ignoring or kind == "ignored"
        source = after_frame and kind != "exception" and _has("indented", line)
        yield _Line(number, whole, text, ignoring or source or kind in ("frame", "echo"))
        after_frame, ignoring = kind == "frame", ignoring and kind != "exception"


@lru_cache(maxsize=10_000)  # The errors of a dataset have most of their lines in common.
def _read(line: str) -> tuple[str, str | None]:
    """The line without its prefix, and its kind."""
    text = _without("prefix", line)
    kinds = (kind for kind in ("frame", "echo", "ignored", "exception") if _RE[kind].match(text))
    return text, next(kinds, None)


def _find(sign: Sign, lines: Sequence[_Line]) -> int | None:
    pattern, level = re.compile(sign.pattern, re.ASCII), re.compile(sign.level, re.ASCII)
    places = range(len(lines))
    for at in reversed(places) if sign.take_last else places:
        line = lines[at]
        if line.aside or not (level.search(line.whole) and pattern.search(line.text)):
            continue
        if not _is_quiet(line) and (sign.may_be_vague or not _has("vague", _unwrapped(line))):
            return at
    return None


def _chain(lines: Sequence[_Line], at: int) -> list[int]:
    """The line, then each exception that Python calls the direct cause of the one before."""
    chain, linked = [at], False
    for above in reversed(range(at)):
        line = lines[above]
        if _has("caused", line.text):
            linked = True
        elif linked and _has("traceback", line.text):
            break
        elif not line.aside and _has("raised", line.text) and not _is_quiet(line):
            if linked:
                chain.append(above)
            elif line.text != lines[chain[-1]].text:  # Each rank prints its own copy.
                break
            linked = False
    return chain


def _innermost(chain: Sequence[Reason]) -> Reason:
    """A known cause says more than what led to it, as a gated repository does than its 401."""
    named = [each for each in chain if each.known or each.code]
    return (named or [each for each in chain if not each.vague] or chain[:1])[-1]


def _is_quiet(line: _Line) -> bool:
    level = _RE["level"].search(line.whole)
    return bool(level and level[1])


def _unwrapped(line: _Line) -> str:
    text = _unquoted(line.text)
    return _without("prefix", _without("wrapping", text)) or text


def _unquoted(text: str) -> str:
    """Of a record whose reason stands in a quoted field, that field."""
    fields = [each for each in _RE["field"].finditer(text) if _has("reason", each[1])]
    if not fields or _has("reason", text[: fields[0].start(1)]):
        return text
    return _RE["escape"].sub(r"\1", fields[-1][1][1:-1])


def _reason(lines: Sequence[_Line], at: int) -> Reason:
    text = _unwrapped(lines[at])
    below = next(filter(None, (lines[each].text for each in range(at + 1, len(lines)))), "")
    if _has("runs_on", f"{text}\n{below}"):
        text = f"{text} {below}"
    elif text == "AssertionError":
        above = (line.text for line in reversed(lines[max(at - 2, 0) : at]))
        text = next((f"{text}: {each}" for each in above if _has("assertion", each)), text)
    found = _RE["code"].search(text)
    code = found[0].strip("[]") if found else None
    known = next((each for each in KNOWN if re.search(each.pattern, code or text, re.ASCII)), None)
    vague = not (code or known) and _has("vague", text)
    return Reason(lines[at].number, *_split(_without("advice", text) or text), code, known, vague)


def _split(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its words, and the gaps around them."""
    words: list[str] = []
    gaps: list[str] = []
    end = 0
    for token in _RE["token_of_missing" if _has("missing", text) else "token"].finditer(text):
        if word := token[1] or token[2]:
            if len(words) == LIMITS.words:
                return tuple(words), (*gaps, "…")
            words.append(word)
            gaps.append(text[end : token.start()])
            end = token.end()
    return tuple(words), (*gaps, text[end:])


def _has(name: str, text: str) -> bool:
    return _RE[name].search(text) is not None


def _without(name: str, text: str) -> str:
    return _RE[name].sub("", text, count=1)
