"""Read a plain list. Each line is taken for a model, unless it is known to be something else."""

from collections.abc import Iterator, Mapping

from trainium_lookup.inputs.lists.name_finder import (
    NameFinder,
    has_only_title_words,
    split_comment,
    unwrapped,
)
from trainium_lookup.inputs.lists.values import Place, Value
from trainium_lookup.inputs.lists.vocabulary import PATTERNS, looks_like, says


def list_values(lines: Mapping[int, str], finder: NameFinder) -> Iterator[Value]:
    """Yield the value and the comment of each line. `lines` are keyed by their numbers."""
    is_first, heading = True, ""
    for number, line in lines.items():
        text, comment = text_and_comment(line)
        if comment:
            yield Value(comment, number, Place.COMMENT)
        if line.startswith("##") or looks_like(text, "heading"):
            heading = line
        if not text.strip():
            continue
        name = unwrapped(finder.tidied(text))
        is_underlined = looks_like(lines.get(number + 1, ""), "horizontal_rule")
        if _is_title(text, name, finder, is_first=is_first):
            # A title such as "Llama model" could also be a model, so it still has to be judged.
            if not has_only_title_words(name):
                place = Place.PROSE if says(name, "many_models") else Place.NEAR_MODELS
                yield Value(name, number, place)
        elif (
            looks_like(name, "heading", "sentence")
            or looks_like(text, "heading")
            or (is_underlined and is_first and not finder.could_be_model(name))
            or _is_link_to_elsewhere(text, heading)
        ):
            yield Value(name.rstrip(":"), number, Place.NEAR_MODELS)
        else:
            yield Value(text, number, Place.MODEL)
        is_first = False


def text_and_comment(line: str) -> tuple[str, str]:
    """Split a line into its text and its comment, either of which may be empty."""
    if looks_like(line, "comment_line"):
        return "", line
    return split_comment(line)


def _is_title(line: str, name: str, finder: NameFinder, *, is_first: bool) -> bool:
    """Whether a line is a title. `name` is the line without its markup.

    "Our legal model" is a title only on the first line, but "Our legal models" is one anywhere.
    """
    if looks_like(line, "bullet") or not finder.is_title(name):
        return False
    if has_only_title_words(name):
        return not finder.knows(name)
    return not finder.likely_ids(name) and (is_first or says(name, "many_models"))


def _is_link_to_elsewhere(line: str, heading: str) -> bool:
    """Whether a line is only a link, under a heading that is not about models."""
    is_link = PATTERNS["link"].fullmatch(PATTERNS["bullet"].sub("", line).strip())
    return bool(is_link and heading) and not looks_like(heading, "model_word")
