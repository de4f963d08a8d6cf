"""Decide which of a file's values are models, by one rule for every kind of file.

A *value* is a piece of the file, and its *place* says where it stands. An *entry* is a model to
check. A *label* is a nickname for the model that the same row or record gives by its id, as "chat"
is in `{name: chat, model: owner/name}`.

Dropping a model could turn a failure into a pass. So a name in a model's place is left out only if
it is known to be no model, and whatever else could be one is reported as skipped.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from trainium_lookup.inputs.lists.model_list import Entry, Row, Skipped
from trainium_lookup.inputs.lists.name_finder import NameFinder, unwrapped
from trainium_lookup.inputs.lists.values import Place, Record, Value
from trainium_lookup.inputs.lists.vocabulary import PATTERNS, looks_like, says

# A longer cell or heading is taken for prose, and is not reported as a possible model.
_MOST_WORDS_IN_A_NAME = 4


class Finding(NamedTuple):
    """A value, and the names in it that are entries."""

    value: Value
    names: list[str]


def judge(values: Iterable[Value], finder: NameFinder) -> tuple[list[Entry], list[Skipped]]:
    """Return the entries among these values and what is skipped, in the order of their lines."""
    tidy = [replace(value, text=finder.tidied(value.text)) for value in values]
    # A URL comes last in its line, so that a model written both ways is shown by its id.
    tidy.sort(key=lambda value: (value.line, "://" in value.text))
    findings = [Finding(value, _names_in(value, finder)) for value in tidy]
    findings = _without_labels(findings, finder)
    findings = _with_neighbours_considered(findings, finder)
    findings = _with_dataset_names(findings, finder)
    entries = _entries(findings, finder)
    return entries, _skipped(findings, entries, finder)


def _names_in(value: Value, finder: NameFinder) -> list[str]:
    """Return the names in a value that are entries, without regard to any other value."""
    if value.place in (Place.COMMENT, Place.IGNORED):
        return []
    if value.place is Place.MODEL:
        return _every_name(value.text, finder)
    if value.place is Place.NEAR_MODELS:
        return [each.text for each in finder.likely_ids(value.text)]
    ids = finder.ids(value.text)
    if value.place in (Place.CELL, Place.DATA, Place.CODE):
        pieces = PATTERNS["name_separator"].split(value.text)
        whole = [finder.whole_id(piece) for piece in pieces]
        # A pair of plain words may be a team, such as "ML/Ops", but not under `fallback`.
        if not says(value.key, "second_model"):
            whole = [each for each in whole if each and each.typical]
        return [each.text for each in ids if each.certain or each in whole]
    return [each.text for each in ids if each.certain]


def _every_name(text: str, finder: NameFinder) -> list[str]:
    """Return the ids in a model's place, and each other name that is not known to be no model."""
    ids = [each.text for each in finder.likely_ids(text)]
    pieces = PATTERNS["name_separator"].split(PATTERNS["remark"].sub("", unwrapped(text)))
    if not ids:
        others = [text]
    elif len(pieces) == 1 or looks_like(text, "sentence"):
        others = []  # The rest of the text is a remark about the id.
    else:
        others = [piece for piece in pieces if not any(each in piece for each in ids)]
    return ids + [name for name in map(unwrapped, others) if not _is_no_model(name)]


def _is_no_model(name: str) -> bool:
    """Whether a name is known to be something else, such as "N/A", a total or a dataset."""
    is_other_repository = looks_like(name, "other_repository") and not looks_like(name, "on_hub")
    return is_other_repository or looks_like(name, "placeholder", "total", "date")


def _without_labels(findings: Sequence[Finding], finder: NameFinder) -> list[Finding]:
    """Drop each name with no id that stands in the row or record of an id."""
    records_with_id = _records_around(
        value
        for value, names in findings
        if names and finder.likely_ids(value.text) and not says(value.key, "second_model")
    )

    def is_label(value: Value) -> bool:
        return (
            value.may_be_label
            and value.record in records_with_id
            and not finder.likely_ids(value.text)
            and not looks_like(value.text, "folder")
            and not says(value.key, "second_model")
        )

    return [Finding(value, [] if is_label(value) else names) for value, names in findings]


def _with_neighbours_considered(findings: Sequence[Finding], finder: NameFinder) -> list[Finding]:
    """Judge again the values whose meaning depends on whether an entry is beside them.

    A `base_model` with no entry beside it is itself the model, as in a config for training. And
    in data, any owner/name that stands beside an entry is an entry too.
    """
    records_with_entry = {value.record for value, names in findings if names}
    records_around_entry = _records_around(value for value, names in findings if names)
    judged = []
    for value, names in findings:
        if value.place is Place.IGNORED and value.record not in records_around_entry:
            place = Place.MODEL if says(value.key, "base", "path") else Place.CELL
            moved = replace(value, place=place)
            judged.append(Finding(moved, _names_in(moved, finder)))
        elif value.place is Place.DATA and value.record in records_with_entry and not names:
            whole = finder.whole_id(value.text)
            ids = [whole.text] if whole and whole.text.count("/") == 1 else []
            judged.append(Finding(value, ids))
        else:
            judged.append(Finding(value, names))
    return judged


def _with_dataset_names(findings: Sequence[Finding], finder: NameFinder) -> list[Finding]:
    """Add each known model that is named without its owner, unless it is an entry already."""
    identities = (_identity(name, finder) for each in findings for name in each.names)
    listed_names = set(map(finder.dataset_name_in, identities))
    judged = []
    for value, names in findings:
        unlisted = []
        if value.place not in (Place.COMMENT, Place.IGNORED, Place.PROSE):
            mentioned = finder.dataset_names(_without(value.text, names))
            unlisted = [
                word
                for word in mentioned
                if finder.dataset_name_in(word) not in listed_names
                and not looks_like(word, "not_an_id", "other_repository")
            ]
        judged.append(Finding(value, names + unlisted))
    return judged


def _entries(findings: Sequence[Finding], finder: NameFinder) -> list[Entry]:
    """Make an entry of each name, with the base and the path that its record gives.

    A model that one line of a record names twice is one entry, as a link's text and address are.
    """
    ignored_values = defaultdict[Record, list[Value]](list)
    for value, _ in findings:
        if value.place is Place.IGNORED and value.text:
            ignored_values[value.record].append(value)

    def text_under(kind: str, record: Record) -> str | None:
        return next((each.text for each in ignored_values[record] if says(each.key, kind)), None)

    entries: dict[tuple[Row | Record, int, str], Entry] = {}
    for value, names in findings:
        record = value.record
        for name in names:
            base, path = text_under("base", record), text_under("path", record)
            key = (record.row or record, value.line, _identity(name, finder))
            entries.setdefault(key, Entry(name, value.line, base, path, record.row))
    return list(entries.values())


def _skipped(
    findings: Sequence[Finding], entries: Sequence[Entry], finder: NameFinder
) -> list[Skipped]:
    """Return what could be a model but is no entry, unless it only repeats an entry."""
    listed_ids = {_identity(entry.text, finder) for entry in entries}
    listed = listed_ids | {each.rpartition("/")[2] for each in listed_ids}
    bases_and_paths = {text for entry in entries for text in (entry.base, entry.path)}
    names_in_record = defaultdict[Record, str](str)
    for value, names in findings:
        names_in_record[value.record] += _without_separators("".join(names))

    skipped = []
    for value, names in findings:
        if says(value.key, "base", "path") and value.text in bases_and_paths:
            continue
        for text in _left_out(value, names, finder):
            # The label "Qwen3 8B" only repeats the id "Qwen/Qwen3-8B" beside it.
            repeats_its_id = (
                value.may_be_label and _without_separators(text) in names_in_record[value.record]
            )
            if _identity(text, finder) not in listed and not repeats_its_id:
                skipped.append(Skipped(text, value.line))
    return list(dict.fromkeys(skipped))


def _left_out(value: Value, names: Sequence[str], finder: NameFinder) -> Iterator[str]:
    """Yield the parts of a value that are no entries, but could be models."""
    rest = _without(value.text, names)
    ids = [each.text for each in finder.ids(rest) if each.certain or each.text.count("/") == 1]
    whole = finder.whole_id(rest)
    if whole and not ids:
        ids = [whole.text]
    yield from ids
    rest = unwrapped(_without(rest, ids))
    if value.place in (Place.COMMENT, Place.IGNORED, Place.PROSE, Place.SETTING, Place.KEY):
        yield from finder.dataset_names(rest)
    elif not names and not ids and _is_doubtful(value, rest, finder):
        yield rest
    elif value.place is Place.MODEL and not looks_like(value.text, "sentence"):
        yield from finder.model_like_names(rest) or finder.compound_words(rest)
    else:
        yield from finder.model_like_names(rest)


def _is_doubtful(value: Value, text: str, finder: NameFinder) -> bool:
    """Whether a value that gave no entry could, as a whole, be the name of a model."""
    if _is_no_model(text):
        return False
    if value.place is Place.UNSURE:
        return True
    if value.place is Place.MODEL:
        # It was taken for a label, which is to be expected only under a title such as "Name".
        return finder.could_be_model(text) or not says(value.key, "identifier")
    if value.place is Place.NEAR_MODELS and finder.mentions_family(text):
        return True
    if value.place is Place.CELL and says(value.key, "team_column"):
        return False
    if value.place in (Place.CELL, Place.NEAR_MODELS):
        return len(text.split()) <= _MOST_WORDS_IN_A_NAME and finder.could_be_model(text)
    return False


def _identity(name: str, finder: NameFinder) -> str:
    """Return a text that is the same for every way to write one model, such as its id and URL."""
    ids = finder.ids(name)
    return ids[0].identity if ids and ids[0].text == name else name.lower()


def _without(text: str, parts: Iterable[str]) -> str:
    """Replace each of these parts of a text by a space, the longest first."""
    for part in sorted(parts, key=len, reverse=True):
        text = text.replace(part, " ")
    return text


def _without_separators(text: str) -> str:
    """Return a text in lower case, with no spaces, dots, underscores or hyphens."""
    return re.sub(r"[\s._-]", "", text.lower())


def _records_around(values: Iterable[Value]) -> set[Record]:
    """Return the records that hold these values, however deep."""
    records = set[Record]()
    for value in values:
        record: Record | None = value.record
        while record and record not in records:
            records.add(record)
            record = record.parent
    return records
