"""Follow a variable that stands where a model is expected to the values that the file gives it.

In `NAME=griffin` and `serve --model $NAME`, the model is "griffin".
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from trainium_lookup.inputs.lists.values import Place, Value

# ${NAME:-default}, which is read as its default.
_DEFAULT = re.compile(r"\$\{\w+:?[-=]([^{}]+)\}")
# $NAME, ${NAME}, ${NAME[@]}, $(NAME), ${{ matrix.name }} and {{ .Values.name }}
_VARIABLE = re.compile(r"(?:\$[{(]{0,2}|\{\{) *[\w.]*?(\w+)(?:\[.*\]|:?\?.*)? *[})]{0,2}")
_COULD_HOLD_MODEL = (Place.CODE, Place.DATA, Place.MODEL)


def with_variables_followed(values: Sequence[Value]) -> list[Value]:
    """Move the values of such variables to a model's place, and drop the variables themselves.

    A variable that the file does not set stays. It becomes an entry, since it could be any model.
    """
    values = [replace(value, text=_DEFAULT.sub(r"\1", value.text)) for value in values]
    assigned = {
        value.key.lower()
        for value in values
        if value.text and _variable(value) != value.key.lower()
    }
    used_as_model = {_variable(value) for value in values if value.place is Place.MODEL}
    followed = used_as_model & assigned
    result = []
    for value in values:
        if value.place is Place.MODEL and _variable(value) in followed:
            result.append(replace(value, text=""))
        elif value.key.lower() in followed and value.place in _COULD_HOLD_MODEL:
            result.append(replace(value, place=Place.MODEL, may_be_label=False))
        else:
            result.append(value)
    if result == values:
        return result
    # A value that was moved may itself be a variable.
    return with_variables_followed(result)


def _variable(value: Value) -> str | None:
    """Return the name of the variable that is all of a value, in lower case."""
    found = _VARIABLE.fullmatch(value.text.strip())
    return found[1].lower() if found else None
