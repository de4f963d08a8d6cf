import csv
import io
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainium_lookup.inputs.own_results.rows import OwnResult, own_results_as_csv, read_own
from trainium_lookup.inputs.own_results.values import free_text
from trainium_lookup.inputs.text_file import TextFile, decoded
from trainium_lookup.records import Stack, Status
from trainium_lookup.support.errors import Problem

HEADER = "model_id,result,neuronx_cc,library,library_version"
ROW = "team/bot,pass,2.28.7631.0,transformers,5.10.0"
CLEAN = f"{HEADER}\n{ROW}\n"
BOT = OwnResult("team/bot", Stack("2.28.7631.0", "transformers", "5.10.0"), Status.PASS, "pass")


def read(text):
    return read_own(TextFile("own.csv", text))


def with_cell(column, cell):
    cells = dict(zip(HEADER.split(","), ROW.split(","), strict=True)) | {column: cell}
    return f"{';'.join(cells)}\n{';'.join(cells.values())}\n"


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", separator) for separator in (",", ";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",,\n", "\n,,,,\n\n")),
        f"sep=;\n{CLEAN.replace(',', ';')}",
        f"Our runs,,,,\n\n{CLEAN}# team/bot,fail,2.28.7631.0,transformers,5.10.0",
        f"Model ID,Result,neuronx-cc,Library,LibraryVersion\n{ROW}",
        f"ticket,{HEADER},note\n#12,{ROW}",
        f"{CLEAN}{HEADER}\n",
        with_cell("model_id", "https://huggingface.co/team/bot/tree/main"),
        with_cell("library", "Transformers"),
        with_cell("library_version", "v5.10.0"),
        with_cell("base_model", "N/A"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert read(text) == [BOT]


@pytest.mark.parametrize(
    "cell", ["2026-11-23", "23.11.2026", "11/23/26 12:00 AM", "23 Nov 2026 00:00"]
)
def test_a_date_that_can_mean_one_day_is_read(cell):
    assert read(with_cell("tested_at", cell))[0].tested_at == datetime(2026, 11, 23, tzinfo=UTC)


@pytest.mark.parametrize("cell", ["4", "4.0", "4,00", "4E+00"])
def test_cores_are_read_in_any_format_of_a_number(cell):
    assert read(with_cell("neuron_cores", cell))[0].neuron_cores == 4


@pytest.mark.parametrize(
    ("label", "status"),
    [("PASSED", "pass"), ("Fail", "fail"), ("OOM", "fail")]
    + [(label, "other") for label in ("ok", "TRUE", "pass?", "not pass", "skipped")],
)
def test_an_unknown_label_is_never_a_pass(label, status):
    assert read(with_cell("result", label)) == [replace(BOT, status=status, label=label)]


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        *(("library_version", each) for each in ("5.1", "5,1", "5", "05.09.00", "5.9.2000")),
        *(("library_version", each) for each in ("2000-05-09", "5/9/2000", "5.10.*", "main", "")),
        *(("model_id", each) for each in ("../x", "./bot", "a/.", "a/b/c", "my bot", "")),
        *(("model_id", f"hf.co/team/bot{each}") for each in (":Q4_K_M", "/tree/step-100")),
        ("neuronx_cc", "2.29E+07"),
        ("model_id", "#REF!"),
        ("result", ""),
        ("library", "=cmd()"),
        ("tested_at", "01/02/2026"),
        ("tested_at", "46349"),
        ("neuron_cores", "2.5"),
        ("base_model", "/models/base"),
    ],
)
def test_a_cell_in_doubt_is_an_error_that_names_its_line(column, cell):
    with pytest.raises(Problem, match=f"own.csv, line 2: .*{column}"):
        read(with_cell(column, cell))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f'{HEADER},note\n{ROW},"two\nlines"\n\n{ROW},a,b\n', "line 5: .*more cells"),
        (f'{HEADER},note\n{ROW},"open\n{ROW},\n', "line 2: .*not CSV"),
        (f"{ROW}\n{CLEAN}", "line 1: .*above.* header"),
        (f"{CLEAN}<<<<<<< HEAD\n", "line 3: .*no result"),
        (f"{HEADER},Result\n{ROW},fail\n", "line 1: .*more than one.* result"),
        ("model_id,result,library\n", "no column neuronx_cc, library_version"),
    ],
)
def test_no_row_is_skipped_or_misread(text, fault):
    with pytest.raises(Problem, match=fault):
        read(text)


def test_rows_keep_their_order_and_lose_the_teams_columns():
    rows = read(f"{HEADER},customer\n{ROW},Initech\n{ROW.replace('pass', 'fail')},Initech\n")
    assert [row.status for row in rows] == ["pass", "fail"]
    assert b"Initech" not in own_results_as_csv(rows)


TEXTS = (st.text("=+-@'\",;#\t\n aé日") | st.text(st.characters(categories="LNPSZ"))).map(free_text)
ROWS = st.builds(
    replace,
    st.just(BOT),
    model_id=st.sampled_from(["team/bot", "-a/b", "gpt2"]),
    neuron_cores=st.none() | st.integers(1, 64),
    tested_at=st.sampled_from([None, datetime(2026, 1, 2, 3, 4, 5, 6, tzinfo=UTC)]),
    error=TEXTS.map(lambda text: text or None),
    note=TEXTS.map(lambda text: text or None),
)


@given(st.lists(ROWS, max_size=3))
def test_the_published_form_reads_back_equal_and_has_no_formula(rows):
    text = decoded(own_results_as_csv(rows))
    assert read(text) == rows
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
