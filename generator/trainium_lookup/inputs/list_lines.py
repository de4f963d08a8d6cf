"""The rules for a plain list, and for anything else. list-lines.js is the browser's twin.

Nesting is read from indents and brackets alone, so that JSON, YAML, shell and Python share one
reader, and a fragment of any of them will do.
"""

from collections.abc import Iterator, Mapping

from trainium_lookup.inputs.list_patterns import PATTERNS
from trainium_lookup.inputs.list_words import (
    Record,
    Role,
    Value,
    Words,
    split_comment,
    titled,
    unwrapped,
)


def line_values(
    lines: Mapping[int, str], words: Words, *, has_tables: bool, header_line: int
) -> Iterator[Value]:
    """`lines` are by their number. Every word of them ends up in one value."""
    texts, fenced, language = {}, set[int](), ""
    for number, line in lines.items():
        if words.knows(line):
            texts[number] = line
            continue
        text, comment = ("", line) if PATTERNS.comment_line.search(line) else split_comment(line)
        if comment:
            yield Value(comment, number, "comment", Record())
        if text.strip():
            texts[number] = text.rstrip()
        if fence := PATTERNS.fence.search(text):
            language = fence[1] or ""
        if fence or language:
            fenced.add(number)
    bodies = {at: PATTERNS.bullet.sub("", text, count=1) for at, text in texts.items()}
    unsure = {at: body for at, body in bodies.items() if not words.knows(body)}
    headings = {at for at, body in unsure.items() if PATTERNS.heading.search(body)}
    code = {at for at, body in unsure.items() if PATTERNS.code.search(body)} - headings
    is_program = any(PATTERNS.program.search(lines.get(at, "")) for at in (1, *unsure))
    is_list = not has_tables and not is_program and len(code) * 2 < len(texts)

    def role_of_line(number: int, record: Record) -> Role | None:
        """None for a line that is to be read by its keys."""
        body = bodies[number]
        is_nested = record.parent and (code or titled(record.key, "spared", "setting"))
        if is_nested or number in headings or (number in code and not PATTERNS.sized.search(body)):
            return None
        if number not in unsure or PATTERNS.sized.search(body):
            return "names"
        if not is_list or number in fenced:
            ids = tuple(words.ids(body))
            is_listed = unwrapped(body).startswith(ids) or (ids and number < header_line)
            return "ids" if is_listed else None
        is_item = PATTERNS.item.search(texts[number])
        if is_item and PATTERNS.link.search(body) and not words.ids(body):
            above = (lines.get(at, "") for at in range(number, 0, -1))
            title = next((each for each in above if each and not PATTERNS.item.search(each)), "")
            return "ids" if title and not titled(title, "says_models") else "names"
        below = lines.get(number + 1) or lines.get(number + 2, "")
        is_top = number == next(iter(texts))
        beside = (lines.get(number + step, "") for step in (-1, 1))
        is_prose = fenced and body.count(" ") > 1 and not any(map(words.is_id, beside))
        is_title = (
            titled(body, "says_models")
            or ((is_top or is_prose or PATTERNS.rule.search(below)) and words.is_title(body))
            or (is_top and " " in body and titled(below, "bare") and not words.has_family(body))
        )
        return "ids" if is_title and not is_item and not PATTERNS.path.search(body) else "names"

    blocks, brackets, key, last = [Record()], list[Record](), "", ""
    for number, text in texts.items():
        if text == bodies[number] and number not in unsure and len(blocks) == 1 and not brackets:
            yield Value(text, number, "names", Record("", blocks[0]))  # Most lines of a long list.
            continue
        at = indent = len(text) - len(bodies[number])
        if section := PATTERNS.section.search(text):
            blocks[1:] = [Record(section[1], blocks[0], -1)]
        if not indent and text[0].isalpha():
            brackets.clear()
        if not brackets and not is_program:
            is_item = bool(text[:indent].strip())
            while blocks[-1].indent >= indent - is_item:
                blocks.pop()
            if is_item and (number in code or number in headings):
                blocks.append(Record("", blocks[-1], indent - 1))
        if role := "net" if section else None if brackets else role_of_line(number, blocks[-1]):
            yield Value(bodies[number], number, role, Record("", blocks[-1]))
            continue
        line = PATTERNS.default.sub(r"\1", text)
        while token := PATTERNS.token.search(line, at):
            flag, named, opening, closing, value = token.groups("")
            record, at = (brackets or blocks)[-1], token.end()
            if not value:
                role = _role("", record) if "/" in named else "net"
                yield Value(named or token[0], number, role, record)
            if flag or named:
                # Kubernetes writes a variable as a name and a value.
                key = last if named == "value" and last.isupper() else flag or named
                is_yaml = token[0].endswith((":", "*")) and not brackets and not is_program
                if is_yaml and PATTERNS.plain_value.search(line[at:]):
                    value, at = line[at:].strip(), len(line)
                elif is_yaml and not line[at:].strip(" >|+-"):
                    blocks.append(Record(key, record, indent))
            elif opening:
                is_array = opening == "[" and not token.start() and not record.parent
                inner = Record("models" if is_array else key, record)
                # A call's arguments are not the value of the key before it.
                brackets.append(Record("", inner) if len(opening) > 1 else inner)
                key = "model" if titled(opening, "loads_model") else ""
            elif closing:
                brackets, key = brackets[:-1], ""
            if value:
                is_text = key.startswith("--") or (key.isupper() and f"{key}=" in line)
                is_variable = is_program and not is_text and PATTERNS.variable.search(value)
                role, last = "net" if is_variable else _role(key, record), unwrapped(value)
                holder = record.parent if role == "spared" and not key and record.parent else record
                if titled(key or record.key, "base") and not is_variable:
                    holder.base = last
                is_local = is_program and role == "net"  # Its variables are no map of models.
                yield Value(value, number, role, holder, "" if is_local else key or record.key)
                key = key if titled(key, "says_models") and not brackets else ""
        # The value of a flag in a list of arguments, or of a call, may be on the next line.
        is_open = line.endswith("(") or (key.startswith("--") and key in line[-len(key) - 2 :])
        key = key if is_open else ""


def _role(key: str, record: Record) -> Role:
    """Every value of a key, flag or argument that says model."""
    if titled(key or record.key, "spared"):
        return "spared"
    above = record.parent.key if record.parent else ""
    is_inside = titled(record.key, "says_model") or titled(above, "says_models")
    if (
        titled(key or record.key, "says_model", "says_models")
        or (titled(key, "bare") and is_inside)
        or (titled(record.key, "says_models") and not titled(key, "setting"))
    ):
        return "labels" if titled(key, "label") else "names"
    if titled(key, "repo") and record.parent and not record.key and not above:
        return "labels"
    return "ids" if titled(key, "repo") or (not key and titled(above, "says_model")) else "net"
