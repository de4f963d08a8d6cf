r"""Define the regular expressions with which logs are read, in Python and in the browser.

reasons.py applies them, and its docstring gives the steps. `PATTERNS` holds them by name, and
`SIGNS` lists the kinds of line that can give the reason for a failure.

A pattern must mean the same in both languages: no lookbehind, flag, named group or `\s`.
Logs are long, so one that is tried on every line must not backtrack far.
"""

from dataclasses import dataclass

from trainium_lookup.causes.known import CRASHES, MESSAGES, STOPS, signal_pattern
from trainium_lookup.causes.outcomes import FAILED, TOKENS_DIFFER


@dataclass(frozen=True, slots=True)
class Sign:
    """A kind of line that can give a failure's reason.

    Attributes:
        pattern: What the line must have, after its prefix of ranks, times and loggers.
        level: What the whole line must have too, such as the level ERROR.
        take_last: Whether the last such line decides, and not the first.
        may_be_vague: Whether to accept a line that names no cause, such as "subprocess failed".
        is_fatal: Whether such an error ends a run. Programs often log the others and go on.
        is_error: False if the line shows no error. A failure with no better line is grouped by it.
    """

    pattern: str
    level: str = ""
    take_last: bool = False
    may_be_vague: bool = False
    is_fatal: bool = False
    is_error: bool = True


@dataclass(frozen=True, slots=True)
class Limits:
    """How much of a log is read."""

    characters: int = 2_500_000  # From the log's end. A cell of the dataset holds fewer.
    lines: int = 100_000
    kept_at_each_end: int = 2_000  # Characters. The middle of a longer line is dropped.
    words: int = 60  # The words at the start of a reason that identify its cause.
    relays: int = 8  # How many servers' prefixes are learned from one log.


def _either(*patterns: str) -> str:
    """Make a pattern that matches whatever any of these does."""
    return f"(?:{'|'.join(patterns)})"


LIMITS = Limits()

# A compiler's error code in brackets, such as [NCC_EOOM001], [XCG815] or [F137].
_TAG = r"\[(?:NCC_[A-Z]+\d+|[A-Z]{3}\d{3}|F\d{3})\]"
_CODE = rf"(?:{_TAG}|\bNCC_[A-Z]+\d+\b)"
# A shell's prompt, its trace of a command, or a comment.
_SHELL = r"(?:\++|[#$]) "
# A string as Python's repr() writes it.
_QUOTED = r"""(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
_CLASS = r"[A-Z]\w*(?:Error|Exception)"
_MODULE = r"(?:[a-z_]\w*\.)+"
# The last line of a traceback, such as "ValueError: …" or "torch.OutOfMemoryError: …".
_EXCEPTION = rf"^(?:{_MODULE}[A-Z]\w+|\w*(?:Error|Exception|Interrupt|Exit|Iteration))(?::|$)"
# Dynamo, the tracer of torch.compile, gives an exception under a heading that is the same for all.
_TRACED = (
    rf"^Explanation: Dynamo failed|^(?:.*\}}\): )?got {_CLASS}\("
    rf"|^Developer debug context: {_CLASS} "
)
# Any way in which a line reports an exception.
_RAISED = rf"{_EXCEPTION}|\w(?:Error|Exception):(?: |$)|error message=|{_TRACED}"
# The compiler's report of a crash. It pads its labels to one width.
_CRASH_BANNER = "An Internal Compiler Error has occurred$"
_CRASH_MESSAGE = "^Error message:(?:  |$)"
# A traceback's line that names a place in the code.
_FRAME = r'File "[^"]*", line \d+'
_TRACEBACK = r"^Traceback \("
# The statuses with which an HTTP server reports an error.
_HTTP_STATUS = r"(?:4[0-2]\d|431|451|499|50\d|51[01]|52\d)"
_TIME = r"\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d| [AP]M| UTC)?"
_DATE = r"(?:\d{2,4}[-/](?:\d\d|[A-Z][a-z]{2})(?:[-/]\d{2,4})?|[A-Z][a-z]{2} +\d\d?)"
_MOMENT = rf"(?:{_DATE}[T_ ])?{_TIME}"
# Words that suggest a failure.
_TROUBLE = (
    r"[Ff]ail|FAIL|[Ee]rror|[Cc]annot|[Cc]ould not|[Uu]nable|[Ii]nvalid|[Uu]nsupported|[Mm]ismatch"
    r"|[Tt]imed? ?out|exceed|not (?:supported|found|available)|[Oo]ut of (?:memory|bound)"
)
# How loggers mark these levels. Those of PyTorch and XLA write a letter and a date, as in "E1020".
_ERROR_LEVEL = r"ERROR|\berror:|^Error:|\bE\d{4} \d|: E "
_FATAL_LEVEL = r"FATAL|CRITICAL|\bF\d{4} \d|(?:^| )F [^ ]+:\d+\]"
# How Transformers ends the names of a model's classes, after the name of its family: those
# of the whole model, as in LlamaForCausalLM, and those of a part, as in LlamaAttention.
_WHOLE = r"(?:Config|Model|For[A-Z]\w+)"
_PART = r"(?:Attention|DecoderLayer|Block|MLP|RotaryEmbedding|Processor|Tokenizer(?:Fast)?)"

# Ranks, processes, times, levels and loggers, in any order. A warning keeps its level.
_PREFIXES = (
    # "[rank0]", or anything else in brackets that is no error code.
    rf"(?!{_CODE})\[[^\[\]]{{0,120}}\](?:<std\w+>)?",
    # "(Worker pid=4242)".
    r"\([^()]{0,60}pid=[^()]{0,60}\)",
    _MOMENT,
    # The number of a rank, or of a process and its thread.
    r"\d+(?::\d+)?(?=: |  | \[| [A-Z]{4})",
    # A level, and the name of a logger after it or before it.
    r"(?:ERROR|FATAL|CRITICAL|USER)\b(?::[\w.]+:| - [\w.]+ -)?|[Ee]rror:",
    r"- [\w.]+ - (?=[A-Z]{4})",
    # A level of one letter, as in "E1020", and a place in the source, as in "api.py:869]".
    r"[EF](?:\d{4}(?= \d)|(?=  | [^ ]+:\d+\]))",
    r"(?:\d+ |[\w.-]{1,40}: )?[^ ]{1,200}\.[a-z]{1,3}:\d+(?::\d+)?[\]:]",
    # "||NEURON_CC_WRAPPER||", the runtime's "NRT:nrt_init", and a container's "web-1 |".
    r"\|\|\w+\|\||[A-Z]{3,5}:\w+ |[\w.-]{1,40} +\|(?: |$)",
    # Marks that quote or frame a line.
    rf"(?!{_SHELL})[>|#*=+.-]+(?= |\[|[A-Z])",
)

# What introduces an inner error on the same line. The last of them on a line is the innermost.
_WRAPPERS = (
    rf"(?:\b|\\n)(?={_CLASS}:(?: |$))",
    rf"\bgot (?={_CLASS}\()",
    r'error message="?(?=.*\w)',
    r"failed with unexpected error: (?=.)",
    r"Failed compilation with \[[^\]]*\]: (?=.)",
    r"what\(\): +",
    rf"{FAILED.pattern} after [\d.]+s: (?:{_MODULE}(?=[A-Z]))?",
    r"\}\): got (?=\w)",
    rf"^Developer debug context: (?={_CLASS} )",
)

# Messages that only say that something else went wrong.
_VAGUE = (
    r"^(?:ChildFailedError|Process(?:Raised|Exited)Exception|CalledProcessError|SystemExit)",
    r"^(?:BackendCompilerFailed|EngineDeadError|BrokenProcessPool|BrokenPipeError|RemoteTraceback)",
    r"error occurred on Neuron for operation|failed with unexpected error:?$",
    r"(?:[Cc]ompilation failed|COMPILATION FAILED|EXECUTION FAILED)(?:[.\"]*$| for [^ ]+ after)",
    r"(?:failed|exited) with (?:(?:exit|return) ?)?(?:code |status )?-?[1-9]\d*[.\"]*$",
    r"non-zero exit|exited unexpectedly|Connection (?:closed|reset) by peer",
    r"^(?:failed \(exitcode|terminate called)",
    r"(?:[Ss]ee|[Cc]heck) [a-z ]{0,30}above|look up to see|requirements defined correctly",
    rf"when making fake tensor call$|{_CRASH_BANNER}",
    r"^(?:Error message:(?: Error class:|$)|Error (?:class|location):|Please contact )",
    # The headings that Python and launchers print around an error.
    r"^(?:Traceback \(|During handling of|The above exception|Root Cause \(|Failures:|error_file)",
    r"^(?:[^ ]+ FAILED$|<NO_OTHER|traceback +:|Process \d+ terminated with the following)",
)

# The parts of a path: what stands before its first slash, and the name of a folder or file.
_ROOT = r"(?:[A-Za-z]:)?[\w.~-]*"
_NAME = r"[\w.@+=~-]+"
_LIBRARY = rf"{_NAME}\.so(?:\.\d+)*"
_FILE = rf"{_NAME}\.[a-z][a-z\d]*"

# These look as if they varied between runs, but they tell causes apart, so they are kept.
_KEPT = (
    # The name of a missing module, a status, a number of bits or dimensions, and an operator.
    r"(?:named|import name) '[\w.]+'",
    r"(?:[Ss]tatus|Errno|[Cc]ode|[Ss]ignal)[ =:]+-?\d+\b",
    r"\d{3}(?= (?:Client|Server) Error| Forbidden| Unauthorized| Not Found| Too Many)",
    r"(?:\d\d?-?bit|\d-?[Dd])\b",
    r"(?:[<>!=]=|[<>+*/%@])(?=: | [\w(])(?!\w)",
    # In a numbered name such as rank3, the name is kept and the number is not.
    r"(?:[Rr]ank|[Ww]orker|[Ll]ayer|[Cc]ore|[Dd]evice|[Tt]ensor|node|job|p?id)(?=\d)",
    # Neuron's own: nc is a core, nd a device and sg a subgraph. SB and PSUM are on-chip buffers.
    r"(?:neuron|nc|nd|sg|arg|input|output|SB|PSUM)(?=\d)",
)
# These vary between runs that have one cause, so they are left out.
_VARYING = (
    # Words that the same error is reported both with and without.
    r"^(?:RuntimeError|Exception)\b|(?:COMPILATION|NRT EXECUTION) FAILED:| with collectives",
    _MOMENT,
    # Python objects, then addresses and paths, and then hashes and other ids in hex.
    r"<class '[^']*'>|<[\w. <>]{1,200} at 0x\w+>",
    rf"\w+://[^ '\"]+|{_ROOT}(?:[/\\]{_NAME})+/?|tmp\w{{8}}\b",
    r"0x[0-9a-fA-F]+|[0-9a-f]{8}(?:-[0-9a-f]{4,})+|(?=[a-f]+\d|\d+[a-f])[0-9a-f]{6,}\b",
    # The compiler's names for instructions and tensors.
    r"\{[^{} ]*\}(?=@)|[({][\w.-]*\.\d+\w*[)}]|%[A-Za-z_][\w.-]*",
    # A model's family.
    rf"[A-Z]\w*(?:{_WHOLE}|{_PART})\.(?=\w+\()",
    rf"(?!Auto|Generation|{_WHOLE}\b)[A-Z]\w*?(?={_WHOLE}\b|{_PART}' object)",
    # The call that Dynamo traced, whose arguments could crowd out the reason.
    r"Failed running call_\w+ .*\}\):",
    # What a model generated.
    r"(?:[Ee]xpected|[Gg]ot|[Gg]enerated|[Aa]ctual)[ :=]+(?:'[^']* [^']*'|\"[^\"]* [^\"]*\")",
    # A number, with any unit.
    r"\d+(?:[.,x]\d+)*(?:e[+-]?\d+)?(?: ?(?:[kKMGT]i?B|[BKM]|bytes?|ms|s|seconds?|minutes?)\b)?",
)
# Digits belong to a word, as in conv3d, unless an underscore sets them off, as in layer_3.
_WORD = r"(?!\d)(?:[A-Za-z\d]|_(?!\d))+|[\u00c0-\u1fff\u3040-\ud7ff]+"


def _token(*files: str) -> str:
    """Make the pattern that splits a message. Its two groups match the words that are kept.

    A path is left out, but the name at its end is kept for a device, a program or any of `files`.
    """
    end = r"(?![\w/\\@+=~-]|\.\w)"
    folders = (
        rf"{_ROOT}(?:[/\\]{_NAME})*[/\\](?={_either(*files)}{end})",
        rf"(?:/dev|(?:/{_NAME})*/s?bin)/(?={_NAME}{end})",
    )
    return f"({'|'.join(_KEPT)})|{'|'.join((*folders, *_VARYING))}|({_WORD})"


PATTERNS = {
    "colour": r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\r\n]{0,2000}(?:\x07|\x1b\\)|\(B)",
    "line_end": r"\r\n?",
    "space": r"[\t\u00a0]",
    # Invisible characters, also when written as escapes such as \x1b. Emoji and the like go too,
    # since Python counts them as one character and JavaScript as two.
    "noise": _either(
        r"(?:\\x1b|\\033|\\u001b|\^\[)\[[0-9;]*m|\\x[0189][0-9a-f]|\\x7f|\\u(?:20[026][0-9a-f]|061c)",
        r"[^\n -~\u00a1-\u061b\u061d-\u167f\u2010-\u2027\u2030-\u205e\u2070-\u2fff\u3001-\ud7ff]",
    ),
    # The test script prints the model's name and words, which could read like an error. A match is
    # replaced by its group.
    "model_text": _either(
        rf"\[support\] (?:prompt|output|cpu output[^:\n]{{0,20}}): {_QUOTED}",
        r"\[support\] === [^ \n]+",
        r"(cpu match: +(?:N|~ near-tie) at token \d+) \(.*",
    ),
    # The test script prints this once, as it starts.
    "run_start": r"\(tp=\d+[^()]*\) ===",
    "prefix": rf"^ *(?:{_either(*_PREFIXES)}:? *){{0,16}}",
    "frame": f"^{_FRAME}",
    # The group holds what a server puts before each line of a traceback that it passes on.
    # It leaves out a rank, which the program wrote itself.
    "relay": rf"^(.{{1,300}}?)(?: *\[rank\d+\]:)? +{_FRAME}(?:, in [^ ]+)?$",
    # The parts of that prefix. Words with digits and runs of spaces vary from line to line.
    "relay_part": r"(\w*\d\w*)|( +)|(\W)|\w+",
    # What shows a failure of the program that wrote the log, and not of one that it relays.
    "own_failure": f"{_TRACEBACK}|{_CODE}|{signal_pattern(*CRASHES)}",
    # pytest repeats an exception in a summary that it cuts short, and as a class after its place.
    "pytest_summary": r"(?:^| )(?:(?:FAILED|ERROR) [^ ]+\.py(?:::.*)? - |[^ ]+\.py:\d+: \w+$)",
    # Phrases that have a word of failure but report none, such as "0 errors".
    "no_failure": _either(
        r"\b(?:0|[Nn]o|without) (?:errors?|failed|failures?)\b",
        r"\b(?:[Ee]rrors?|[Ff]ailed|[Ff]ailures?)[\"']?[=:] ?(?:0|None|null|[Ff]alse)(?![.\w])",
        r"\b(?:[Mm]ax|[Mm]ean|[Aa]bs(?:olute)?|[Rr]el(?:ative)?)[ _]error\b",
        # A measurement that is printed like an exception, such as "TotalTime: 1.5".
        r"^(?!\w*(?:Error|Exception|Exit|Iteration))(?:[A-Z][a-z]+){2,}: [\d.]+$",
        r"LOG_LEVEL\w*[=:] ?\w+",
    ),
    # These are too weak to choose a line by, but a log that has one is not called free of errors.
    "hint_of_error": _either(
        *_VAGUE,
        r"[Dd]enied|[Rr]efused|No (?:such|space|module)|[Nn]ot (?:Found|implemented|permitted)",
        r"[Ff]atal|[Cc]rash|[Pp]anic|[Kk]illed|\bdied|[Aa]bort|Exception|OOM|[Mm]issing",
        r"out of range|has no |does not|must |[Uu]nexpected|Unauthorized|Forbidden|Unavailable",
    ),
    # How a traceback starts the line of source code under each frame.
    "indented": " {4}",
    # The start of an error that Python only prints, as it shuts down.
    "ignored": r"^(?:Exception ignored|Error in atexit)",
    "shell": rf"^{_SHELL}(?!{_CLASS}:|{_CODE})",
    "exception": _EXCEPTION,
    "raised": _RAISED,
    "traceback": _TRACEBACK,
    "direct_cause": r"^The above exception was the direct cause",
    # A quoted value of JSON, CSV, logfmt or a Python dict.
    "field": r"""(?:^|[ ,;:=|(\[{])("(?:[^"\\]|\\.|"")*"|'(?:[^'\\]|\\.)*')(?![^ ,;|)\]}])""",
    # An escaped character inside such a value. Replacing a match by its group undoes the escape.
    "escape": r"""\\(["'\\/])|"(?=")""",
    # What such a value must have to be taken for the line's reason.
    "reason": f"{_RAISED}|{_CODE}",
    # The first level on a line is the line's. The group matches a harmless one, such as INFO.
    "level": _either(
        # The test script's report of a failure counts at whatever level it was logged.
        rf"^(?=.*(?:{TOKENS_DIFFER.pattern}|{FAILED.pattern}))",
        r"(\bWARN|[Ww]arning\b|\bINFO\b|\bDEBUG\b|\b[WI]\d{4} \d|: [WI] |\[warn|\bwarn\(|\[?NCC_W"
        r"|The attention mask (?:is not set|and the pad)"  # Transformers warns with no level.
        rf"|{_CODE}:? (?:WARN|[Ww]arning))",
        rf"{_CODE}|{_ERROR_LEVEL}|FATAL|Error\b|Exception\b|error message=",
    ),
    "code": _CODE,
    # All that stands before a line's innermost message.
    "wrapping": rf"^(?:.*?(?={_CODE}.*[a-z])|.*{_either(*_WRAPPERS)}|{_MODULE}(?=[A-Z]\w+(?::|$)))",
    "vague": _either(*_VAGUE),
    # A reason continues on the next line if this matches the two, joined by a newline.
    "continues": rf":\n|\n(?:Reason:|Explanation: |{_HTTP_STATUS} [A-Z])",
    "assertion": r"^assert ",
    # Advice and details after a message, which differ between versions and are no part of a cause.
    "advice": _either(
        r"(?: -|[.!]) +(?:Please|Try|Use|Consider|See|Check|Set|Make sure|You (?:may|can)|For more"
        r"|To (?:fix|enable)|Did you mean)\b",
        r'"? *(?:neff cache key|python stack trace)=|"?\\n',
    )
    + ".*",
    # This splits a message into words, and what varies between runs.
    "token": _token(_LIBRARY),
    # If a message is about an HTTP request, its status is kept although it is a number.
    "http": _either(
        r"HTTP|[Hh]ttp|URL|\burl\b|API|[Ss]tatus|[Ss]erver",
        r"[Rr]e(?:quest|spon|pl[iy])|[Dd]ownload|[Ff]etch|\b[Hh]ub\b|[Ee]ndpoint",
    ),
    "http_status": f"^{_HTTP_STATUS}$",
    # If a message is about a missing file, the file's name is kept.
    "missing": r"No such file|FileNotFound|not (?:be )?found|not (?:exist|find)|[Mm]issing",
    "token_with_file_names": _token(_LIBRARY, _FILE),
}

# From the strongest sign of a failure to the weakest. The first that a log shows gives its reason.
SIGNS = (
    # A run that got as far as comparing its tokens has survived any other error in its log.
    Sign(TOKENS_DIFFER.pattern, may_be_vague=True, is_fatal=True),
    # A compiler's code that opens a message, and then one that stands in an error.
    Sign(rf'^{_TAG}|^{_CODE}:|"{_TAG} |{_TAG}:? +[A-Z(=]', may_be_vague=True, is_fatal=True),
    Sign(
        _CODE,
        r"(?:ERROR|FATAL|FAILED)[\]: ]|[Ee]rror:|error message=",
        may_be_vague=True,
        is_fatal=True,
    ),
    Sign(_CRASH_MESSAGE, is_fatal=True),
    Sign(_RAISED, take_last=True, is_fatal=True),
    Sign(r"Assertion .{1,500} failed|Check failed|what\(\):|LLVM ERROR", is_fatal=True),
    Sign("|".join(known.pattern for known in MESSAGES), may_be_vague=True, is_fatal=True),
    Sign("[a-z]", _FATAL_LEVEL, is_fatal=True),
    Sign(signal_pattern(*CRASHES), take_last=True, may_be_vague=True, is_fatal=True),
    Sign(_TROUBLE, _ERROR_LEVEL),
    Sign(f"{_CRASH_BANNER}|{_CRASH_MESSAGE}", take_last=True, may_be_vague=True, is_fatal=True),
    Sign("[a-z]", _ERROR_LEVEL),
    Sign(signal_pattern(*STOPS), take_last=True, may_be_vague=True, is_fatal=True),
    # A compiler's code that is only mentioned.
    Sign(_CODE, may_be_vague=True),
    Sign(rf"{_TROUBLE}|^(?:[A-Z][a-z]+){{2,}}: ", take_last=True),
    # An exception once more, and this time even one that names no cause.
    Sign(_RAISED, take_last=True, may_be_vague=True, is_fatal=True),
    # With no sign of a failure at all, the last line that has any text.
    Sign(r"\w", take_last=True, may_be_vague=True, is_error=False),
)
