"""What the reader gives, in both languages, and what holds for every list, however damaged."""

import re
from urllib.parse import unquote

import pytest

from support import mangled
from support.check_cases import BROKEN, CASES, CONFIGS, LIST, NAMES, ROWS
from trainium_lookup.inputs.config_text import config_in
from trainium_lookup.inputs.model_list import read_list
from trainium_lookup.names.ids import id_named_by, plain_id

IDS = {*mangled.KNOWN, *("acme/good-8b", "acme/bad", "acme/painter", "gpt2")}


@pytest.fixture(scope="module")
def window(scripts, site_from):
    return scripts(site_from(ROWS), "data/check", "model-list", "config-text")


@pytest.fixture(scope="module")
def readings():
    return [(table, read_list(table.text, IDS)) for table in map(mangled.table, range(500))]


def ids(found):
    return {id_named_by(each.text, mangled.knows) for each in found}


def test_no_id_vanishes(readings):
    for table, found in readings:
        named = ids(found.entries) | ids(found.passed_over)
        assert named >= {*table.models, *table.bases}, table.text


def test_what_is_passed_over_stands_on_the_line_that_is_named(readings):
    for table, found in readings:
        lines = re.split(r"\r\n?|\n", unquote(table.text))
        for each in found.passed_over:
            assert each.text in lines[each.line - 1], table.text


def test_a_failing_model_anywhere_outside_the_spared_places_is_never_green():
    for text in map(mangled.with_a_failing_model, range(1500)):
        assert ids(read_list(text, IDS).entries) - set(mangled.PASSING), text


@pytest.mark.parametrize("mark", ",;\t")
def test_a_table_comes_back_as_written_with_each_entrys_row_and_base(mark):
    text = 'Fleet\n\nTeam,Model,Base model\n" a ""b""\nc",./ours,acme/bad\n,,\n=1,gpt2,\n'
    found = read_list(text.replace(",", mark), IDS)
    (table,) = found.tables
    assert table.titles == ["Team", "Model", "Base model"]
    rows = [[' a "b"\nc', "./ours", "acme/bad"], ["", "", ""], ["=1", "gpt2", ""]]
    assert [row.cells for row in table.rows] == rows
    assert found.entries == [("./ours", 5, "acme/bad", (0, 0)), ("gpt2", 7, None, (0, 2))]


def test_a_markdown_cell_keeps_its_escaped_pipe():
    (table,) = read_list("| Model | Use |\n|-|-|\n| gpt2 | a \\| b |", IDS).tables
    assert table.rows[0].cells == ["gpt2", "a | b"]


def test_a_record_gives_its_base_to_its_own_entry_only():
    found = read_list("- model: us/ours\n  base_model: acme/bad\n- model: gpt2", IDS)
    assert found.entries == [("us/ours", 1, "acme/bad", None), ("gpt2", 3, None, None)]


def test_a_list_of_nothing_but_ids_reads_as_it_does_with_a_comment():
    text = "\n".join([*mangled.KNOWN, "", *mangled.PRIVATE, "GPT2", "gpt2/tuned-1"])
    assert read_list(text, IDS) == read_list(f"{text}\n# The end", IDS)


def test_both_readers_agree(window):
    def in_python(text):
        def row(each):
            return each and {"line": each.line, "lastLine": each.last_line, "cells": each.cells}

        entries, passed_over, tables = read_list(text, IDS)
        return {
            "entries": [e._asdict() | {"place": e.place and list(e.place)} for e in entries],
            "passedOver": [each._asdict() for each in passed_over],
            "tables": [{"header": row(t.header), "rows": list(map(row, t.rows))} for t in tables],
        }

    in_script = """([texts, ids]) =>
        texts.map(Lookup.listReader(Lookup.data.check.rules, new Map(ids.map(id => [id, id]))))"""
    texts = [case.text for case in CASES]
    texts += [f"{one.text}\n{other.text}" for one in CASES[::2] for other in CASES[1::9]]
    texts += [mangled.table(seed).text for seed in range(300)]
    texts += map(mangled.with_a_failing_model, range(300))
    for text, found in zip(texts, window.evaluate(in_script, [texts, list(IDS)]), strict=True):
        assert found == in_python(text), text


@pytest.mark.parametrize(("name", "expected"), NAMES.items())
def test_a_name_is_its_model_only_with_what_is_known_to_keep_the_weights(window, name, expected):
    assert plain_id(name, {"acme/bad"}.__contains__) == expected
    found = window.evaluate("name => Lookup.ids.plain(name, id => id === 'acme/bad')", name)
    assert (found and (found["id"], found["keepsWeights"])) == expected


@pytest.mark.parametrize(("text", "expected"), CONFIGS)
def test_a_config_is_told_from_a_list_whatever_stands_around_it(window, text, expected):
    found = config_in(text)
    assert (found.config or BROKEN if found else LIST) == expected
    in_script = f"""text => {{
        const found = Lookup.configIn(text, Lookup.data.check.configKeys);
        return found === undefined ? "{LIST}" : found ?? "{BROKEN}";
    }}"""
    assert window.evaluate(in_script, text) == expected
