"""What holds for every list, however damaged."""

import re
from urllib.parse import unquote

from support import mangled
from trainium_lookup.inputs.model_list import read_list
from trainium_lookup.names.ids import id_named_by
from trainium_lookup.support.errors import Problem


def readings():
    for seed in range(1000):
        table = mangled.table(seed)
        try:
            yield table, read_list(table.text, mangled.knows)
        except Problem:
            assert table.text.count('"') % 2, table.text


def ids(texts):
    return {id_named_by(text, mangled.knows) for text in texts}


def test_no_id_vanishes():
    for table, found in readings():
        named = ids(found.entries) | ids(each.text for each in found.passed_over)
        assert named >= {*table.models, *table.bases}, table.text


def test_what_is_passed_over_stands_on_the_line_that_is_named():
    for table, found in readings():
        lines = re.split(r"\r\n?|\n", unquote(table.text))
        for each in found.passed_over:
            assert unquote(each.text) in lines[each.line - 1], table.text


def test_a_model_is_left_out_only_where_the_list_cannot_pass_or_it_may_be_a_base():
    for table, found in readings():
        if not table.bases and all(mangled.knows(each or "") for each in ids(found.entries)):
            assert ids(found.entries) == set(table.models), table.text
