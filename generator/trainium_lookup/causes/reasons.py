"""Find the reason for a failure in a log.

1. The log is split into lines, and each loses its prefix of ranks, times and loggers.
2. The kinds of line that show a failure, called signs, are tried from the strongest to the weakest.
   The first that the log has picks a line.
3. That line loses whatever wraps its message, such as the exceptions that passed it on.
4. The message is split into words, and gaps that vary between runs. Failures whose words are equal
   have the same cause.

A relayed line is one that a server passed on from a program, under a prefix of its own.
Patterns are named by strings, such as "frame". They and the signs are defined in patterns.py.

The browser does the same in errors/reasons.js, so change the two together.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from trainium_lookup.causes.known import KNOWN, KnownCause
from trainium_lookup.causes.patterns import LIMITS, PATTERNS, SIGNS, Sign


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a run failed, as its log says.

    Attributes:
        line: The number of the line that gives it, counted from the end. The last line is -1.
        words: The words that stay the same between runs, without numbers, paths or ids.
        gaps: The text before, between and after the words. There is one more gap than words.
        code: The compiler's error code, such as NCC_EOOM001.
        known: The entry of the table of known causes that it matches.
        vague: Whether it only says that something else went wrong, as ChildFailedError does.
        is_error: False if the log has no error, so that these are merely its last words.
    """

    line: int
    words: tuple[str, ...]
    gaps: tuple[str, ...]
    code: str | None = None
    known: KnownCause | None = None
    vague: bool = False
    is_error: bool = True

    @property
    def key(self) -> str:
        """Return a text that is equal for all reasons of one cause."""
        if self.known:
            return f"#{self.known.id}"
        return " ".join(self.words) or self.gaps[0]


@dataclass(frozen=True, slots=True)
class LogLine:
    """A line of a log that is not blank.

    Attributes:
        number: Its number, counted from the end. The last line is -1.
        whole: The line without colours or hidden characters.
        text: The line without its prefix of ranks, times and loggers.
        skipped: Whether it is source code, a shell's command, or an error that Python ignored.
        relayed: What the program itself wrote, if a server passed the line on with a prefix.
    """

    number: int
    whole: str
    text: str
    skipped: bool
    relayed: str | None


def without_colours(log: str) -> str:
    """Remove a log's colour codes, and make every line end a newline."""
    return _pattern("line_end").sub("\n", _pattern("colour").sub("", log))


def is_too_long(log: str) -> bool:
    """Tell whether a log is so long that only its end is read."""
    return len(log) > LIMITS.characters or without_colours(log).count("\n") >= LIMITS.lines


def line_at(log: str, number: int) -> str:
    """Return a line of a log without colours. The number counts from the end, so the last is -1."""
    return without_colours(log[-LIMITS.characters :]).split("\n")[number].strip()


def reason_in(log: str) -> Reason | None:
    """Find the reason that a log gives for its failure. Return None if it has no text."""
    return reason_among(lines_of(log))


def reason_among(lines: Sequence[LogLine]) -> Reason | None:
    """Find the reason that some lines of a log give. Return None if there are no lines."""
    lines = _without_pytest_summary(lines)
    if not lines:
        return None
    reason = _deciding_reason(lines)
    # A server passes on a program's traceback at a level of its own, such as INFO, and then logs
    # an error of its own that says less. So the relayed lines are read again by themselves.
    relayed = [replace(line, whole=line.relayed) for line in lines if line.relayed]
    servers_lines = (line for line in lines if not line.relayed)
    if relayed and (reason.vague or not _any_has("own_failure", servers_lines)):
        inner = _deciding_reason(relayed)
        if inner.is_error and not inner.vague:
            return inner
    return reason


def has_fatal_error(lines: Sequence[LogLine]) -> bool:
    """Tell whether any line reports an error of a kind that ends a run, such as an exception."""
    if _any_has("traceback", lines):
        return True
    return any(_find(sign, lines) is not None for sign in SIGNS if sign.is_fatal)


def is_harmless(line: LogLine) -> bool:
    """Tell whether a line is logged at a level that reports no failure, such as WARNING or INFO."""
    return _has_harmless_level(line.whole)


def lines_of(log: str) -> list[LogLine]:
    """Split the end of a log into cleaned lines, and leave out the blank ones."""
    cleaned = without_colours(log[-LIMITS.characters :])
    cleaned = _pattern("space").sub(" ", cleaned)
    cleaned = _pattern("noise").sub("", cleaned)
    cleaned = _pattern("model_text").sub(r"\1", cleaned)
    raw_lines = cleaned.split("\n")[-LIMITS.lines :]
    wholes = [_shortened(line.strip(" ")) for line in raw_lines]
    prefixes = _relay_prefixes(wholes)

    lines = []
    follows_frame = in_ignored_error = False
    numbers = range(-len(raw_lines), 0)
    for number, raw, whole in zip(numbers, raw_lines, wholes, strict=True):
        if not whole:
            continue
        relayed = _after_relay_prefix(whole, prefixes)
        text, kind = _text_and_kind(whole if relayed is None else relayed)
        if kind == "ignored":
            in_ignored_error = True
        # A traceback shows the source code of each frame, indented under its `File` line.
        is_source = follows_frame and kind != "exception" and _has("indented", raw)
        skipped = in_ignored_error or is_source or kind in ("frame", "shell")
        lines.append(LogLine(number, whole, text, skipped, relayed))
        follows_frame = kind == "frame"
        if kind == "exception":
            in_ignored_error = False
    return lines


def _shortened(line: str) -> str:
    """Cut the middle out of a very long line."""
    most = LIMITS.kept_at_each_end
    return f"{line[:most]} … {line[-most:]}" if len(line) > 2 * most else line


@lru_cache(maxsize=10_000)  # The errors of a dataset have most of their lines in common.
def _text_and_kind(line: str) -> tuple[str, str | None]:
    """Return a line without its prefix, and the name of the pattern that tells its kind."""
    text = _without("prefix", line)
    for kind in ("frame", "shell", "ignored", "exception"):
        if _pattern(kind).match(text):
            return text, kind
    return text, None


def _relay_prefixes(lines: Sequence[str]) -> list[re.Pattern[str]]:
    """Learn the prefixes that servers put on the lines that they pass on.

    Such a prefix stands before a traceback's `File` line, and before some other line too.
    """
    sources = (_relay_prefix_of(line) for line in lines if 'File "' in line)
    distinct = list(dict.fromkeys(source for source in sources if source))
    prefixes = [re.compile(source, re.ASCII) for source in distinct[: LIMITS.relays]]
    return [
        prefix
        for prefix in prefixes
        if any(prefix.match(line) and not _has("relay", line) for line in lines)
    ]


@lru_cache(maxsize=10_000)
def _relay_prefix_of(line: str) -> str | None:
    """Make a pattern for what stands before `File` in a line of a traceback.

    Return None for a usual prefix, such as a rank or a time, which is taken off anyway.
    """
    found = _pattern("relay").match(line)
    if not found:
        return None
    _, kind = _text_and_kind(line)
    if kind == "frame" and not _has_harmless_level(found[1]):
        return None
    return "^" + _pattern("relay_part").sub(_pattern_for_part, found[1])


def _pattern_for_part(part: re.Match[str]) -> str:
    """Turn a part of a server's prefix into a pattern that fits that part on every line."""
    word_with_digit, spaces, punctuation = part.groups()
    if word_with_digit:
        return r"\w+"
    if spaces:
        return " +"
    return f"\\{punctuation}" if punctuation else part[0]


def _after_relay_prefix(line: str, prefixes: Iterable[re.Pattern[str]]) -> str | None:
    """Return what follows a server's prefix on a line, or None if the line has no such prefix."""
    for prefix in prefixes:
        if found := prefix.match(line):
            return line[found.end() :]
    return None


def _without_pytest_summary(lines: Sequence[LogLine]) -> Sequence[LogLine]:
    """Drop pytest's shortened copies of an exception, if the exception itself is there."""
    rest = [line for line in lines if not _has("pytest_summary", line.whole)]
    return rest if len(rest) < len(lines) and _any_has("exception", rest) else lines


def _deciding_reason(lines: Sequence[LogLine]) -> Reason:
    """Return the reason on the line that shows the strongest sign of a failure."""
    for sign in SIGNS:
        index = _find(sign, lines)
        if index is not None:
            chain = [_reason_at(lines, each) for each in _exception_chain(lines, index)]
            is_error = sign.is_error or _any_has("hint_of_error", lines)
            return replace(_most_informative(chain), is_error=is_error)
    # Every line is harmless or skipped. The last is used as it is, and no known cause is sought.
    last = lines[-1]
    is_cut_traceback = any(_has("frame", line.text) for line in lines)
    return Reason(last.number, *_words_and_gaps(last.text or last.whole), is_error=is_cut_traceback)


def _find(sign: Sign, lines: Sequence[LogLine]) -> int | None:
    """Return the index of the first line that shows a sign, or the last if the sign says so."""
    pattern, level = re.compile(sign.pattern, re.ASCII), re.compile(sign.level, re.ASCII)
    indexes = range(len(lines))
    for index in reversed(indexes) if sign.take_last else indexes:
        line = lines[index]
        if line.skipped or not (level.search(line.whole) and pattern.search(line.text)):
            continue
        # The sign must still be there without phrases such as "0 errors".
        whole, text = (_pattern("no_failure").sub("", each) for each in (line.whole, line.text))
        if sign.is_error and not (level.search(whole) and pattern.search(text)):
            continue
        if not is_harmless(line) and (sign.may_be_vague or not _has("vague", _unwrapped(line))):
            return index
    return None


def _exception_chain(lines: Sequence[LogLine], index: int) -> list[int]:
    """List a line's index, then that of each exception that Python calls its direct cause."""
    chain = [index]
    cause_is_above = False
    for above in reversed(range(index)):
        line = lines[above]
        if _has("direct_cause", line.text):
            cause_is_above = True
        elif cause_is_above and _has("traceback", line.text):
            break
        elif not line.skipped and _has("raised", line.text) and not is_harmless(line):
            if cause_is_above:
                chain.append(above)
            elif line.text != lines[chain[-1]].text:  # Each rank prints its own copy.
                break
            cause_is_above = False
    return chain


def _most_informative(chain: Sequence[Reason]) -> Reason:
    """Choose among an exception and its causes, which come outermost first.

    A known cause says more than what led to it: "gated repository" is better than its HTTP 401.
    """
    if recognized := [each for each in chain if each.known or each.code]:
        return recognized[-1]
    if specific := [each for each in chain if not each.vague]:
        return specific[-1]
    return chain[0]


def _reason_at(lines: Sequence[LogLine], index: int) -> Reason:
    """Read the reason on one line, with a neighbouring line if the reason needs it."""
    text = _unwrapped(lines[index])
    below = next((line.text for line in lines[index + 1 :] if line.text), "")
    if _has("continues", f"{text}\n{below}"):
        text = f"{text} {below}"
    elif text == "AssertionError":
        # It has no message, so the `assert` statement just above it serves as one.
        for above in reversed(lines[max(index - 2, 0) : index]):
            if _has("assertion", above.text):
                text = f"{text}: {above.text}"
                break
    found = _pattern("code").search(text)
    code = found[0].strip("[]") if found else None
    known = next((each for each in KNOWN if re.search(each.pattern, code or text, re.ASCII)), None)
    vague = not (code or known) and _has("vague", text)
    words, gaps = _words_and_gaps(_without("advice", text) or text)
    return Reason(lines[index].number, words, gaps, code, known, vague)


def _unwrapped(line: LogLine) -> str:
    """Return a line's innermost message, without the exceptions that wrap it."""
    text = _quoted_reason(line.text)
    return _without("prefix", _without("wrapping", text)) or text


def _quoted_reason(text: str) -> str:
    """Return the quoted field that holds the error in a line of JSON or CSV, or else the line."""
    fields = [each for each in _pattern("field").finditer(text) if _has("reason", each[1])]
    if not fields or _has("reason", text[: fields[0].start(1)]):
        return text
    return _pattern("escape").sub(r"\1", fields[-1][1][1:-1])


def _words_and_gaps(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Split a message into the words that stay the same between runs, and the text around them."""
    tokens = _pattern("token_with_file_names" if _has("missing", text) else "token")
    is_http = _has("http", text)
    words: list[str] = []
    gaps: list[str] = []
    end = 0
    for token in tokens.finditer(text):
        # The pattern's groups hold what is kept. A match outside them varies between runs.
        word = token[1] or token[2]
        if not word and is_http and _has("http_status", token[0]):
            word = token[0]
        if word:
            if len(words) == LIMITS.words:
                return tuple(words), (*gaps, "…")
            words.append(word)
            gaps.append(text[end : token.start()])
            end = token.end()
    return tuple(words), (*gaps, text[end:])


def _has_harmless_level(text: str) -> bool:
    """Tell whether the first log level in a text is one such as WARNING or INFO."""
    level = _pattern("level").search(text)
    return bool(level and level[1])


def _any_has(name: str, lines: Iterable[LogLine]) -> bool:
    """Tell whether the named pattern is in any line that could report a failure."""
    return any(
        not line.skipped and _has(name, line.text) and not is_harmless(line) for line in lines
    )


def _has(name: str, text: str) -> bool:
    """Tell whether the named pattern is in a text."""
    return _pattern(name).search(text) is not None


def _without(name: str, text: str) -> str:
    """Remove the first match of the named pattern from a text."""
    return _pattern(name).sub("", text, count=1)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """Compile the named pattern when it is first needed, since most commands read no log."""
    # In JavaScript, \w, \d and \b match only ASCII, and both languages must read a log alike.
    return re.compile(PATTERNS[name], re.ASCII)
