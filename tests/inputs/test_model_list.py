"""What the reader gives, in both languages, and what holds for every list, however damaged."""

import re
from contextlib import suppress
from urllib.parse import unquote

import pytest

from support import mangled
from support.check_cases import BROKEN, CASES, CONFIGS, LIST, NAMES, ROWS
from trainium_lookup.inputs.checkpoints.config_text import config_in
from trainium_lookup.inputs.lists.reader import read_list
from trainium_lookup.inputs.text_file import TextFile
from trainium_lookup.names.ids import id_named_by, plain_id
from trainium_lookup.support.errors import Problem

IDS = {*mangled.KNOWN, *("acme/good-8b", "acme/bad", "acme/painter", "gpt2")}


@pytest.fixture(scope="module")
def window(scripts, site_from):
    return scripts(site_from(ROWS), "data/check", "model-list", "config-text")


def read(text):
    return read_list(TextFile("list", text), IDS)


@pytest.fixture(scope="module")
def readings():
    """Pair damaged tables with what is read from them, leaving out those that are refused."""
    found = []
    for table in map(mangled.table, range(500)):
        with suppress(Problem):
            found.append((table, read(table.text)))
    assert len(found) > 400
    return found


def ids(texts):
    return {id_named_by(text, mangled.knows) for text in texts if text}


def test_no_id_vanishes(readings):
    for table, found in readings:
        shown = ids(each.text for each in (*found.entries, *found.skipped))
        bases = " ".join(each.base or "" for each in found.entries)
        for model in {*table.models, *table.bases} - shown:
            assert model.partition("/")[2] in bases, table.text


def test_what_is_skipped_stands_on_the_line_that_is_named(readings):
    for table, found in readings:
        lines = re.split(r"\r\n?|\n", unquote(table.text))
        for each in found.skipped:
            assert each.text in lines[each.line - 1], table.text


def test_a_failing_model_outside_the_ignored_places_is_never_green():
    for text in map(mangled.with_a_failing_model, range(500)):
        entries = read(text).entries
        is_folder = any("wyvern-29b" in (each.path or "") for each in entries)
        assert is_folder or ids(each.text for each in entries) - set(mangled.PASSING), text


@pytest.mark.parametrize("name", ["our-team/legal-32b", "us/law_1"])
def test_a_private_id_at_any_place_is_an_entry(name):
    for seed in range(250):
        text = mangled.with_a_planted_name(seed, name)
        assert name in [each.text for each in read(text).entries], text


def test_any_private_id_in_a_fallback_column_is_an_entry():
    text = "Model,Fallback\ngpt2,us/helper\ngpt2,GPU\n"
    assert [each.text for each in read(text).entries] == ["gpt2", "us/helper", "gpt2"]


@pytest.mark.parametrize("name", ["elberta-base", "customer-llm", "Griffin 3.1 8B"])
def test_a_bare_name_at_any_place_is_an_entry_or_is_skipped(name):
    for seed in range(250):
        found = read(text := mangled.with_a_planted_name(seed, name))
        assert any(name in each.text for each in (*found.entries, *found.skipped)), text


@pytest.mark.parametrize("mark", ",;\t")
def test_an_entry_has_its_line_base_path_and_the_other_cells_of_its_row(mark):
    text = 'Fleet\n\nTeam,Model,Base model,Path\n" a ""b""\nc",us/ours,acme/bad,out/v-2\n=1,gpt2\n'
    found = read(text.replace(",", mark))
    ours, gpt2 = found.entries
    assert (ours.text, ours.line, ours.base, ours.path) == ("us/ours", 5, "acme/bad", "out/v-2")
    assert ours.row.titled_cells[0] == ("Team", ' a "b"\nc')
    assert (gpt2.line, gpt2.base, gpt2.path) == (6, None, None)
    assert dict(gpt2.row.titled_cells) == {
        "Team": "=1",
        "Model": "gpt2",
        "Base model": "",
        "Path": "",
    }
    assert (found.tables[0].rows, found.skipped) == ([ours.row, gpt2.row], [])


def test_in_a_row_that_is_too_long_no_title_hides_a_name():
    found = read("Team,Model\nsearch-team,gpt2\ncustomer-llm,gpt2,extra")
    assert [each.text for each in found.skipped] == ["customer-llm"]


def test_a_markdown_cell_keeps_its_escaped_pipe():
    (table,) = read("| Model | Use |\n|-|-|\n| gpt2 | a \\| b |").tables
    assert table.rows[0].cells == ("gpt2", "a | b")


def test_the_browser_reads_text_as_the_command_does(window):
    def in_python(text):
        try:
            found = read(text)
        except Problem:
            return None
        return [
            [[e.text, e.line, e.base, e.path, e.row and e.row.line] for e in found.entries],
            [[each.text, each.line] for each in found.skipped],
            [[list(t.titles), [list(row.cells) for row in t.rows]] for t in found.tables],
        ]

    in_script = """([texts, ids]) => {
        const read = Lookup.listReader(Lookup.data.check.rules, new Map(ids.map(id => [id, id])));
        return texts.map(text => {
            const {entries, skipped, tables, problem, isCode} = read(text);
            if (problem) return null;
            return isCode ? "code" : [
                entries.map(e => [e.text, e.line, e.base, e.path, e.row && e.row.line]),
                skipped.map(each => [each.text, each.line]),
                tables.map(table => [table.titles, table.rows.map(row => row.cells)]),
            ];
        });
    }"""
    texts = [case.text for case in CASES]
    texts += [f"{one.text}\n{other.text}" for one in CASES[::3] for other in CASES[1::11]]
    texts += [mangled.table(seed).text for seed in range(300)]
    texts += [mangled.with_a_planted_name(seed, "customer-llm") for seed in range(200)]
    texts += map(mangled.with_a_failing_model, range(300))
    readings = window.evaluate(in_script, [texts, list(IDS)])
    assert readings.count("code") < len(texts) / 5
    pairs = zip(texts, readings, strict=True)
    assert [text for text, found in pairs if found not in ("code", in_python(text))] == []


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
