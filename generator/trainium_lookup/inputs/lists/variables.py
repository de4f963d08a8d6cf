"""Follow a variable that stands in a model's place to the values that the file gives it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from trainium_lookup.inputs.lists.values import Place, Value

_DEFAULT = re.compile(r"\$\{\w+:?[-=]([^{}]+)\}")
# $NAME, ${NAME}, ${NAME[@]}, $(NAME), ${{ matrix.name }} and {{ .Values.name }}
_VARIABLE = re.compile(r"(?:\$[{(]{0,2}|\{\{) *[\w.]*?(\w+)(?:\[.*\]|:?\?.*)? *[})]{0,2}")
_COULD_HOLD_MODEL = (Place.CODE, Place.DATA, Place.MODEL)


def with_variables_followed(values: Sequence[Value]) -> list[Value]:
    """Move the values of such variables to a model's place, and drop the variables themselves.

    A variable that the file does not set stays. It becomes an entry, since it could be any model.
    """
    values = [replace(value, text=_DEFAULT.sub(r"\1", value.text)) for value in values]
    is_set = {
        value.key.lower()
        for value in values
        if value.text and _variable(value) != value.key.lower()
    }
    followed = {_variable(value) for value in values if value.place is Place.MODEL} & is_set
    result = []
    for value in values:
        if value.place is Place.MODEL and _variable(value) in followed:
            result.append(replace(value, text=""))
        elif value.key.lower() in followed and value.place in _COULD_HOLD_MODEL:
            result.append(replace(value, place=Place.MODEL, may_be_label=False))
        else:
            result.append(value)
    return with_variables_followed(result) if result != values else result


def _variable(value: Value) -> str | None:
    """Return the name of the variable that is all of a value, in lower case."""
    found = _VARIABLE.fullmatch(value.text.strip())
    return found[1].lower() if found else None
