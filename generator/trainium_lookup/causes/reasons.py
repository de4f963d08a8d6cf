"""The innermost reason in a log. errors/reasons.js is the twin of this module."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from trainium_lookup.causes.known import KNOWN, Known
from trainium_lookup.causes.patterns import LIMITS, PATTERNS, SIGNS, Sign
from trainium_lookup.support.patterns import Patterns

# In JavaScript, \w, \d and \b know ASCII alone.
_RE = Patterns(PATTERNS, re.ASCII)


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a log's run failed. `line` counts from the log's end, where the last is -1.

    `words` are what does not vary between runs, and `gaps` the text around them: one more.
    A `vague` reason only says that something else went wrong. One that is not `is_error` is just
    the last words of a log in which no error was found.
    """

    line: int
    words: tuple[str, ...]
    gaps: tuple[str, ...]
    code: str | None = None
    known: Known | None = None
    vague: bool = False
    is_error: bool = True

    @property
    def key(self) -> str:
        """Equal for the reasons of one cause."""
        return f"#{self.known.id}" if self.known else " ".join(self.words) or self.gaps[0]


@dataclass(frozen=True, slots=True)
class _Line:
    """`text` is without the prefix. A line is `aside` if it is code or a command, or ignored.

    Of a line that a server relays, `relayed` is what the program itself wrote.
    """

    number: int
    whole: str
    text: str
    aside: bool
    relayed: str | None


def without_colours(log: str) -> str:
    """Without colour codes, and with one kind of line end."""
    return _RE["line_end"].sub("\n", _RE["colour"].sub("", log))


def is_too_long(log: str) -> bool:
    """Whether only its end is read."""
    return len(log) > LIMITS.characters or without_colours(log).count("\n") >= LIMITS.lines


def line_of(log: str, reason: Reason) -> str:
    """The line that gives the reason, without colours."""
    return without_colours(log[-LIMITS.characters :]).split("\n")[reason.line].strip()


def reason_in(log: str) -> Reason | None:
    """None if the log has no text."""
    lines = _without_recaps(list(_lines(log)))
    if not lines:
        return None
    reason = _decided(lines)
    # A server logs what it relays at a level of its own, such as INFO, and then its own dismay.
    relayed = [replace(line, whole=line.relayed) for line in lines if line.relayed]
    own = (line for line in lines if not line.relayed)
    if relayed and (reason.vague or not _any_has("own_failure", own)):
        inner = _decided(relayed)
        return inner if inner.is_error and not inner.vague else reason
    return reason


def _decided(lines: Sequence[_Line]) -> Reason:
    for sign in SIGNS:
        if (at := _find(sign, lines)) is not None:
            reason = _innermost([_reason(lines, each) for each in _chain(lines, at)])
            return replace(reason, is_error=sign.is_error or _any_has("mishap", lines))
    # What is left is no failure's line, so it is taken as it stands and for no known cause.
    last = lines[-1]
    is_cut_traceback = any(_has("frame", line.text) for line in lines)
    return Reason(last.number, *_split(last.text or last.whole), is_error=is_cut_traceback)


def _any_has(name: str, lines: Iterable[_Line]) -> bool:
    return any(not line.aside and _has(name, line.text) and not _is_quiet(line) for line in lines)


def _lines(log: str) -> Iterator[_Line]:
    cleaned = _RE["noise"].sub(
        "", _RE["space"].sub(" ", without_colours(log[-LIMITS.characters :]))
    )
    raw = cleaned.split("\n")[-LIMITS.lines :]
    wholes = [_both_ends(line.strip(" ")) for line in raw]
    relays = _relays(wholes)
    after_frame = ignoring = False
    for number, (line, whole) in enumerate(zip(raw, wholes, strict=True), start=-len(raw)):
        if not whole:
            continue
        relayed = next((whole[at.end() :] for each in relays if (at := each.match(whole))), None)
        text, kind = _read(whole if relayed is None else relayed)
        ignoring = ignoring or kind == "ignored"
        source = after_frame and kind != "exception" and _has("indented", line)
        aside = ignoring or source or kind in ("frame", "echo")
        yield _Line(number, whole, text, aside, relayed)
        after_frame, ignoring = kind == "frame", ignoring and kind != "exception"


def _both_ends(line: str) -> str:
    most = LIMITS.line_end
    return f"{line[:most]} … {line[-most:]}" if len(line) > 2 * most else line


def _relays(lines: Sequence[str]) -> list[re.Pattern[str]]:
    """The prefixes that stand before a traceback's frame and before some other line."""
    shapes = dict.fromkeys(filter(None, (_relay_of(line) for line in lines if 'File "' in line)))
    relays = [re.compile(shape, re.ASCII) for shape in list(shapes)[: LIMITS.relays]]
    return [
        relay
        for relay in relays
        if any(relay.match(line) and not _has("relay", line) for line in lines)
    ]


@lru_cache(maxsize=10_000)
def _relay_of(line: str) -> str | None:
    """A pattern for the prefix of a frame, unless it is one that hides nothing."""
    found = _RE["relay"].match(line)
    if not found or (_read(line)[1] == "frame" and not _has_quiet_level(found[1])):
        return None
    return "^" + _RE["relay_part"].sub(_part_pattern, found[1])


def _part_pattern(part: re.Match[str]) -> str:
    return r"\w+" if part[1] else " +" if part[2] else f"\\{part[3]}" if part[3] else part[0]


def _without_recaps(lines: list[_Line]) -> list[_Line]:
    """They count only where the exception itself is missing."""
    rest = [line for line in lines if not _has("recap", line.whole)]
    return rest if len(rest) < len(lines) and _any_has("exception", rest) else lines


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
        whole, text = (_RE["all_well"].sub("", each) for each in (line.whole, line.text))
        if sign.is_error and not (level.search(whole) and pattern.search(text)):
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
    return _has_quiet_level(line.whole)


def _has_quiet_level(text: str) -> bool:
    level = _RE["level"].search(text)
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
    end, is_http = 0, _has("http", text)
    for token in _RE["token_of_missing" if _has("missing", text) else "token"].finditer(text):
        status = token[0] if is_http and _has("http_status", token[0]) else None
        if word := token[1] or token[2] or status:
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
