r"""What logs look like, as data. reasons.py and the browser's reasons.js both run on it.

So a pattern must mean the same in both languages: no lookbehind, flag, named group or `\s`.
Logs are long, so one that is tried on every line must not backtrack far.
"""

from dataclasses import dataclass

from trainium_lookup.causes.known import CRASHES, MESSAGES, STOPS, signal_pattern


@dataclass(frozen=True, slots=True)
class Sign:
    """A kind of line that can give a failure's reason.

    `pattern` is tried on a line without its prefix, and `level` on the whole of it.
    """

    pattern: str
    level: str = ""
    take_last: bool = False
    may_be_vague: bool = False


@dataclass(frozen=True, slots=True)
class Limits:
    """The most that is read: of a log its end, of a line both ends, and of a reason its start."""

    characters: int = 2_500_000  # More than a cell of the dataset holds.
    lines: int = 100_000
    line_end: int = 2_000
    words: int = 60


def _either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


LIMITS = Limits()

_TAG = r"\[(?:NCC_[A-Z]+\d+|[A-Z]{3}\d{3}|F\d{3})\]"
_CODE = rf"(?:{_TAG}|\bNCC_[A-Z]+\d+\b)"
# A shell's prompt, its trace of a command, or a comment.
_SHELL = r"(?:\++|[#$]) "
_CLASS = r"[A-Z]\w*(?:Error|Exception)"
_MODULE = r"(?:[a-z_]\w*\.)+"
_EXCEPTION = rf"^(?:{_MODULE}[A-Z]\w+|\w*(?:Error|Exception|Interrupt|Exit|Iteration))(?::|$)"
_RAISED = rf"{_EXCEPTION}|\w(?:Error|Exception):(?: |$)|error message="
_TIME = r"\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d| [AP]M| UTC)?"
_DATE = r"(?:\d{2,4}[-/](?:\d\d|[A-Z][a-z]{2})(?:[-/]\d{2,4})?|[A-Z][a-z]{2} +\d\d?)"
_MOMENT = rf"(?:{_DATE}[T_ ])?{_TIME}"
_TROUBLE = (
    r"[Ff]ail|FAIL|[Ee]rror|[Cc]annot|[Cc]ould not|[Uu]nable|[Ii]nvalid|[Uu]nsupported|[Mm]ismatch"
    r"|[Tt]imed? ?out|exceed|not (?:supported|found|available)|[Oo]ut of (?:memory|bound)"
)
_ERROR_LEVEL = r"ERROR|\berror:|^Error:|\bE\d{4} \d|: E "
_FATAL_LEVEL = r"FATAL|CRITICAL|\bF\d{4} \d|(?:^| )F [^ ]+:\d+\]"
# How Transformers ends the names of a model's classes, after the name of its family.
_WHOLE = r"(?:Config|Model|For[A-Z]\w+)"
_PART = r"(?:Attention|DecoderLayer|Block|MLP|RotaryEmbedding|Processor|Tokenizer(?:Fast)?)"

# Ranks, processes, times, levels and loggers, in any order. A warning keeps its level.
_PREFIXES = (
    rf"(?!{_CODE})\[[^\[\]]{{0,120}}\](?:<std\w+>)?",
    r"\([^()]{0,60}pid=[^()]{0,60}\)",
    _MOMENT,
    r"\d+(?::\d+)?(?=: |  | \[| [A-Z]{4})",
    r"(?:ERROR|FATAL|CRITICAL|USER)\b(?::[\w.]+:| - [\w.]+ -)?|[Ee]rror:",
    r"- [\w.]+ - (?=[A-Z]{4})",
    r"[EF](?:\d{4}(?= \d)|(?=  | [^ ]+:\d+\]))",
    r"(?:\d+ |[\w.-]{1,40}: )?[^ ]{1,200}\.[a-z]{1,3}:\d+(?::\d+)?[\]:]",
    r"\|\|\w+\|\||[A-Z]{3,5}:\w+ |[\w.-]{1,40} +\| ",
    rf"(?!{_SHELL})[>|#*=+.-]+(?= |\[|[A-Z])",
)

# What holds the reason on its own line. The last of them on a line is the innermost.
_WRAPPERS = (
    rf"(?:\b|\\n)(?={_CLASS}:(?: |$))",
    rf"\bgot (?={_CLASS}\()",
    r'error message="?(?=.*\w)',
    r"failed with unexpected error: (?=.)",
    r"Failed compilation with \[[^\]]*\]: (?=.)",
    r"what\(\): +",
)

# What only says that something else went wrong.
_VAGUE = (
    r"^(?:ChildFailedError|Process(?:Raised|Exited)Exception|CalledProcessError|SystemExit)",
    r"^(?:BackendCompilerFailed|EngineDeadError|BrokenProcessPool|BrokenPipeError|RemoteTraceback)",
    r"error occurred on Neuron for operation|failed with unexpected error:?$",
    r"(?:[Cc]ompilation failed|COMPILATION FAILED|EXECUTION FAILED)(?:[.\"]*$| for [^ ]+ after)",
    r"(?:failed|exited) with (?:(?:exit|return) ?)?(?:code |status )?-?\d+[.\"]*$",
    r"non-zero exit|exited unexpectedly|Connection (?:closed|reset) by peer",
    r"^(?:failed \(exitcode|terminate called)",
    r"(?:[Ss]ee|[Cc]heck) [a-z ]{0,30}above|look up to see|requirements defined correctly",
    # The frame that Python and launchers print around an error.
    r"^(?:Traceback \(|During handling of|The above exception|Root Cause \(|Failures:|error_file)",
    r"^(?:[^ ]+ FAILED$|<NO_OTHER|traceback +:|Process \d+ terminated with the following)",
)

_ROOT = r"(?:[A-Za-z]:)?[\w.~-]*"
_NAME = r"[\w.@+=~-]+"
_LIBRARY = rf"{_NAME}\.so(?:\.\d+)*"
_FILE = rf"{_NAME}\.[a-z][a-z\d]*"

# Tried in this order at each place in a reason: what counts although it looks as if it varied,
# what varies between runs of one cause, and any other word.
_TELLING = (
    r"(?:named|import name) '[\w.]+'",
    r"(?:[Ss]tatus|Errno|[Cc]ode|[Ss]ignal)[ =:]+-?\d+\b",
    r"\d{3}(?= (?:Client|Server) Error| Forbidden| Unauthorized| Not Found| Too Many)",
    r"(?:\d\d?-?bit|\d-?[Dd])\b",
    r"(?:[<>!=]=|[<>+*/%@])(?=: | [\w(])(?!\w)",
    # Of a thing that is counted, the name without the number.
    r"(?:[Rr]ank|[Ww]orker|[Ll]ayer|[Cc]ore|[Dd]evice|[Tt]ensor|node|job|p?id)(?=\d)",
    r"(?:neuron|nc|nd|sg|arg|input|output|SB|PSUM)(?=\d)",
)
_VARYING = (
    r"^(?:RuntimeError|Exception)\b|(?:COMPILATION|NRT EXECUTION) FAILED:| with collectives",
    _MOMENT,
    r"<class '[^']*'>|<[\w. <>]{1,200} at 0x\w+>",
    rf"\w+://[^ '\"]+|{_ROOT}(?:[/\\]{_NAME})+/?|tmp\w{{8}}\b",
    r"0x[0-9a-fA-F]+|[0-9a-f]{8}(?:-[0-9a-f]{4,})+|(?=[a-f]+\d|\d+[a-f])[0-9a-f]{6,}\b",
    # The compiler's names for instructions and tensors.
    r"\{[^{} ]*\}(?=@)|[({][\w.-]*\.\d+\w*[)}]|%[A-Za-z_][\w.-]*",
    # A model's family.
    rf"[A-Z]\w*(?:{_WHOLE}|{_PART})\.(?=\w+\()",
    rf"(?!Auto|Generation|{_WHOLE}\b)[A-Z]\w*?(?={_WHOLE}\b|{_PART}' object)",
    # What a model generated.
    r"(?:[Ee]xpected|[Gg]ot|[Gg]enerated|[Aa]ctual)[ :=]+(?:'[^']* [^']*'|\"[^\"]* [^\"]*\")",
    r"\d+(?:[.,x]\d+)*(?:e[+-]?\d+)?(?: ?(?:[kKMGT]i?B|[BKM]|bytes?|ms|s|seconds?|minutes?)\b)?",
)
# Digits belong to a word, as in conv3d, unless an underscore sets them off, as in layer_3.
_WORD = r"(?!\d)(?:[A-Za-z\d]|_(?!\d))+|[\u00c0-\u1fff\u3040-\ud7ff]+"


def _token(*files: str) -> str:
    """The group holds a word. Of the path to one of `files` or to a device, only folders vary."""
    end = r"(?![\w/\\@+=~-]|\.\w)"
    folders = (
        rf"{_ROOT}(?:[/\\]{_NAME})*[/\\](?={_either(*files)}{end})",
        rf"(?:/dev|(?:/{_NAME})*/s?bin)/(?={_NAME}{end})",
    )
    return f"({'|'.join(_TELLING)})|{'|'.join((*folders, *_VARYING))}|({_WORD})"


PATTERNS = {
    "colour": r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\r\n]{0,2000}(?:\x07|\x1b\\)|\(B)",
    "line_end": r"\r\n?",
    "space": r"[\t\u00a0]",
    # Hidden characters, also as pages spell them out, and those that the languages count apart.
    "noise": _either(
        r"(?:\\x1b|\\033|\\u001b|\^\[)\[[0-9;]*m|\\x[0189][0-9a-f]|\\x7f|\\u(?:20[026][0-9a-f]|061c)",
        r"[^\n -~\u00a1-\u061b\u061d-\u167f\u2010-\u2027\u2030-\u205e\u2070-\u2fff\u3001-\ud7ff]",
    ),
    "prefix": rf"^ *(?:{_either(*_PREFIXES)}:? *){{0,16}}",
    "frame": r'^File "[^"]*", line \d+',
    "indented": " {4}",
    "ignored": r"^(?:Exception ignored|Error in atexit)",
    "echo": rf"^{_SHELL}(?!{_CLASS}:|{_CODE})",
    "exception": _EXCEPTION,
    "raised": _RAISED,
    "traceback": r"^Traceback \(",
    "caused": r"^The above exception was the direct cause",
    # A quoted value of JSON, CSV, logfmt or a Python dict, and what makes it the line's reason.
    "field": r"""(?:^|[ ,;:=|(\[{])("(?:[^"\\]|\\.|"")*"|'(?:[^'\\]|\\.)*')(?![^ ,;|)\]}])""",
    "escape": r"""\\(["'\\/])|"(?=")""",
    "reason": f"{_RAISED}|{_CODE}",
    # The first level on a line is the line's. The group holds one that is no failure.
    "level": _either(
        r"(\bWARN|[Ww]arning\b|\bINFO\b|\bDEBUG\b|\b[WI]\d{4} \d|: [WI] |\[warn|\bwarn\(|\[?NCC_W"
        rf"|{_CODE}:? (?:WARN|[Ww]arning))",
        rf"{_CODE}|{_ERROR_LEVEL}|FATAL|Error\b|Exception\b|error message=",
    ),
    "code": _CODE,
    "wrapping": rf"^(?:.*?(?={_CODE}.*[a-z])|.*{_either(*_WRAPPERS)}|{_MODULE}(?=[A-Z]\w+(?::|$)))",
    "vague": _either(*_VAGUE),
    # Tried on a reason and the next line, with a line end between them.
    "runs_on": r":\n|\nReason:",
    "assertion": r"^assert ",
    "advice": _either(
        r"(?: -|[.!]) +(?:Please|Try|Use|Consider|See|Check|Set|Make sure|You (?:may|can)|For more"
        r"|To (?:fix|enable)|Did you mean)\b",
        r'"? *(?:neff cache key|python stack trace)=|"?\\n',
    )
    + ".*",
    "token": _token(_LIBRARY),
    # Where a file is missing, it matters which.
    "missing": r"No such file|FileNotFound|not (?:be )?found|not (?:exist|find)|[Mm]issing",
    "token_of_missing": _token(_LIBRARY, _FILE),
}

# The first kind that a log has decides.
SIGNS = (
    # A code is reported if it opens a message, or stands in an error.
    Sign(rf'^{_TAG}|^{_CODE}:|"{_TAG} |{_TAG}:? +[A-Z(=]', may_be_vague=True),
    Sign(_CODE, r"(?:ERROR|FATAL|FAILED)[\]: ]|[Ee]rror:|error message=", may_be_vague=True),
    Sign(_RAISED, take_last=True),
    Sign(r"Assertion .{1,500} failed|Check failed|what\(\):|LLVM ERROR"),
    Sign("|".join(known.pattern for known in MESSAGES), may_be_vague=True),
    Sign("[a-z]", _FATAL_LEVEL),
    Sign(signal_pattern(*CRASHES), take_last=True, may_be_vague=True),
    Sign(_TROUBLE, _ERROR_LEVEL),
    Sign("[a-z]", _ERROR_LEVEL),
    Sign(signal_pattern(*STOPS), take_last=True, may_be_vague=True),
    Sign(_CODE, may_be_vague=True),  # It is only mentioned.
    Sign(rf"{_TROUBLE}|^(?:[A-Z][a-z]+){{2,}}: ", take_last=True),
    Sign(_RAISED, take_last=True, may_be_vague=True),
    Sign(r"\w", take_last=True, may_be_vague=True),
)
