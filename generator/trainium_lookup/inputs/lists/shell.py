"""Read a shell script, a `.env` file, or another file of `NAME=value` lines.

Dockerfiles, Makefiles, INI and Terraform have their assignments rewritten as the shell's first.
Each word becomes a value whose key is the variable or flag before it, as in `--model NAME`.
"""

import re
import shlex
from collections.abc import Iterator, Sequence

from trainium_lookup.inputs.lists.values import Place, Record, Value, place_under
from trainium_lookup.inputs.lists.vocabulary import looks_like, says
from trainium_lookup.support.errors import Problem

# A word of a command, and the line that it stands on.
Word = tuple[str, int]

# The group is all that stands before a "#" or "// " that starts a word outside any quotes.
_COMMENT = re.compile(r"""((?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^"'\\])*?)(?<!\S)(?:#|// )""", re.S)
# "NAME = value", and a Makefile's "NAME ?= value"
_SPACED_ASSIGNMENT = re.compile(r"^(\s*[\w.-]+) *[:?+]?= +|^(\s*[\w.-]+) +[:?+]?=")
# "ENV NAME value"
_DOCKER_ASSIGNMENT = re.compile(r"^ENV +(\w+) +")
# "name: value", which is an assignment only in an INI file's section.
_INI_ASSIGNMENT = re.compile(r"^([\w.-]+): +")
_DOCKER_COMMANDS = ("CMD", "ENTRYPOINT", "RUN")
# "GREETING=it's up", which a `.env` file allows and the shell does not.
_UNQUOTED_ASSIGNMENT = re.compile(r"""\s*(?:export +)?([\w.-]+=[^"'\s$(][^"]*)""")
# "NAME=value" or "--flag=value", as one word.
_ASSIGNMENT = re.compile(r"(-{0,2}[A-Za-z_][\w.-]*)\+?=(.*)", re.S)
_FLAG = re.compile(r"--?[A-Za-z][\w.-]*")
# "<<END", with the marker as its group.
_HERE_DOCUMENT = re.compile(r"""(?<!<)<<-? *["']?([A-Za-z_]\w*)""")
# An INI file's section, or a Terraform variable, says what the values in it are.
_SECTION = re.compile(r'\[([\w.-]+)\]|variable "(\w+)" *\{')


def shell_values(text: str) -> list[Value]:
    """Return the values of a script's commands, and its comments."""
    values, record, section = [], Record(), ""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if heading := _SECTION.fullmatch(line.strip()):
            section = heading[1] or heading[2]
            continue
        line = _DOCKER_ASSIGNMENT.sub(r"\1=", _SPACED_ASSIGNMENT.sub(r"\1\2=", line))
        if section:
            line = _INI_ASSIGNMENT.sub(r"\1=", line)
        command, comments = _read_command(line, number, lines)
        values += comments
        values += command_values(_without_exec_form(command), record, section)
        if marker := _HERE_DOCUMENT.search(line):
            values += _here_document(marker[1], lines, record)
    return values


def command_values(command: Sequence[Word], record: Record, section: str = "") -> Iterator[Value]:
    """Yield each word of a command, under the variable or flag that it is the value of."""
    key = ""  # The variable or flag that the next word is a value of.
    takes_many = False  # Whether that goes on after one word, as in an array.
    before = ""
    image = _image_in(command)
    for word, line in command:
        if assignment := _ASSIGNMENT.fullmatch(word):
            name, text = assignment.groups()
            # Under `[models]` every name holds a model, and Terraform's `default` is its variable.
            is_in_models = says(section, "many_models") and not says(name, "setting", "ignored")
            key = section if is_in_models or (section and name == "default") else name
            yield Value(name, line, Place.KEY)
            yield from _values_of(text.removeprefix("["), line, key, record)
            takes_many = text.startswith("[") or text.endswith(",")
            if text and not takes_many:
                key = ""
        elif _FLAG.fullmatch(word) or word == "FROM":
            key, takes_many = word, says(word, "many_models")
            yield Value(word, line, Place.KEY)
        elif (before, word) == ("vllm", "serve"):
            key, takes_many = "vllm serve", False
            yield Value(key, line, Place.KEY)
        elif word == "in" and command[0][0] == "for":
            key, takes_many = before, True  # As in `for model in a b c`.
        elif word == "(" and before.endswith("="):
            takes_many = True
        elif not word.strip("();|&<>]"):
            key, takes_many = "", False  # An operator ends the command or the array.
        else:
            is_image = word == image and not says(key, "model")
            yield from _values_of(word, line, "image" if is_image else key, record)
            if not takes_many or word.endswith("]"):
                key = ""
        before = word


def has_flag(text: str) -> bool:
    """Whether a string in data or code looks like a command with options."""
    return bool(re.search(r"(?:^|\s)--[a-z]|\bvllm serve\s", text))


def _without_exec_form(command: list[Word]) -> list[Word]:
    """Turn a Dockerfile's `CMD ["serve", "--quiet"]` into the words of `CMD serve --quiet`."""
    words = [word for word, _ in command]
    if len(words) < 2 or words[0] not in _DOCKER_COMMANDS or not words[1].startswith("["):
        return command
    return [(item, line) for word, line in command for item in word.strip("[],").split(",") if item]


def _image_in(command: Sequence[Word]) -> str | None:
    """Return the image of a container's command, which is written just as an id is."""
    words = [word for word, _ in command]
    if not {"docker", "podman"} & set(words):
        return None
    first = next((word for word in words if looks_like(word, "owner_and_name")), None)
    if first and looks_like(first, "model_suffix"):
        return None
    return first


def _values_of(text: str, line: int, key: str, record: Record) -> Iterator[Value]:
    """Yield a word as a value. One that is itself a command, as after `sh -c`, is read as one."""
    place = place_under(key, Place.CODE)
    if place is not Place.MODEL and " " in text and has_flag(text):
        yield from command_values([(word.strip("\"',"), line) for word in text.split()], record)
    else:
        for number, part in enumerate(text.split("\n"), line):
            yield Value(part, number, place, key, record, may_be_label=says(key, "label"))


def _read_command(
    line: str, number: int, following: Iterator[tuple[int, str]]
) -> tuple[list[Word], list[Value]]:
    """Return the words and comments of the command that starts on a line, and may go on below."""
    words: list[Word] = []
    comments = []
    text, start = line, number
    while True:
        if comment := _COMMENT.match(text):
            comments.append(Value(text[comment.end(1) :], number, Place.COMMENT))
            text = comment[1]
        is_continued = text.rstrip().endswith("\\")
        try:
            words += [(word, start) for word in _split(text.rstrip().removesuffix("\\"))]
        except ValueError as error:
            # A quote is open. Either it is an apostrophe in a value, or it is closed further down.
            if assignment := _UNQUOTED_ASSIGNMENT.fullmatch(text):
                return [*words, (assignment[1], start)], comments
            below = next(following, None)
            if below is None:
                raise Problem(f"The quote on line {start} is not closed.") from error
            number, text = below[0], f"{text}\n{below[1]}"
            continue
        below = next(following, None) if is_continued or _is_in_array(words) else None
        if below is None:
            return words, comments
        number, text = below
        start = number


def _split(text: str) -> list[str]:
    """Split a command into words and operators. Raise `ValueError` if a quote is not closed."""
    # Substitutions are kept whole, since their brackets and spaces do not end a word.
    text = re.sub(r"\$\{\{.*?\}\}|\{\{.*?\}\}", lambda each: each[0].replace(" ", ""), text)
    text = re.sub(r"\$\((\w+)\)", r"${\1}", text)
    lexer = shlex.shlex(text, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    return list(lexer)


def _is_in_array(words: Sequence[Word]) -> bool:
    """Whether the words end inside `NAME=(` or `NAME=[`, so that the command goes on."""
    is_open, before = False, ""
    for word, _ in words:
        if (word == "(" and before.endswith("=")) or "=[" in word:
            is_open = True
        if word.startswith(")") or word.endswith("]"):
            is_open = False
        before = word
    return is_open


def _here_document(
    marker: str, following: Iterator[tuple[int, str]], record: Record
) -> Iterator[Value]:
    """Yield the values of a here-document. It may be in any language, so quotes are ignored."""
    for number, line in following:
        if line.strip() == marker:
            return
        # `"model": "x"` and `model = "x"` both become `model=x`.
        joined = re.sub(r"""["']?\s*(?::\s|=)\s*""", "=", line)
        words = re.findall(r"""[^\s"',()]+""", re.sub(r"""=["']""", "=", joined))
        yield from command_values([(word, number) for word in words], record)
