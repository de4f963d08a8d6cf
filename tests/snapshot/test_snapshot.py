import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import data, sites
from support.facts import mentions
from tools import make_sample
from trainium_lookup import limits
from trainium_lookup.read.dataset import read
from trainium_lookup.settings import Column, ReadingSettings, Settings
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.contents import Facts, Parent, Snapshot
from trainium_lookup.snapshot.zipped import from_zip, to_zip
from trainium_lookup.support.errors import Problem

FORMAT_1 = sites.ROOT / "tests/files/snapshot-format-1.zip"
FORMAT_2 = sites.ROOT / "tests/files/snapshot-format-2.zip"
FORMAT_3 = sites.ROOT / "tests/files/snapshot-format-3.zip"
FACTS = Facts("gryphon", ("GryphonLM",), 707, "mit", "awq", True)


def altered(change):
    """Return the zip of format 1 with the entries that `change` returns. None removes one."""
    with zipfile.ZipFile(FORMAT_1) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (entries | change(entries)).items():
            if content is not None:
                archive.writestr(name, content)
    return file.getvalue()


def in_manifest(**values):
    return altered(
        lambda old: {"manifest.json": json.dumps(json.loads(old["manifest.json"]) | values)}
    )


@pytest.mark.parametrize(
    ("file", "facts"),
    [(FORMAT_1, Facts()), (FORMAT_2, FACTS), (FORMAT_3, FACTS)],
    ids=["1", "2", "3"],
)
def test_each_format_opens_whole(lookup, file, facts):
    snapshot = folders.load_any(file)
    assert (snapshot.sample, snapshot.origin.revision) == (True, "1" * 40)
    assert (snapshot.origin.committed_at, snapshot.origin.pulled_at) == (data.day(21), data.day(22))
    assert snapshot.card == "Made up.\n"
    assert snapshot.history.model_ids == ("acme/gone", "acme/model")
    assert snapshot.history.stacks == {data.NEW: data.day(22)}
    (tuned,) = snapshot.listings.models
    assert (tuned.gated, tuned.downloads, tuned.parents) == (
        True,
        7,
        (Parent("acme/model", "adapter"),),
    )
    assert tuned.facts == facts
    assert snapshot.listings.rankings[0].model_ids == ("acme/tuned", "acme/model")
    assert "1 stack, 3 models" in lookup("build", "--from", file).out
    (result,) = sites.api(Path("site"), "models/acme/model")["results"]
    assert (result["status"], result["wall_time_s"]) == ("pass", 725)
    assert data.NEW_CC in result["neff_cache_command"]


def test_what_is_written_is_format_3():
    assert to_zip(folders.load_any(FORMAT_3)) == FORMAT_3.read_bytes()


def test_format_3_adds_the_reading_settings_and_own_results():
    before, snapshot = folders.load_any(FORMAT_2), folders.load_any(FORMAT_3)
    assert (before.reading, before.own_results) == (ReadingSettings(), None)
    columns = {"wall_time_s": [Column("wall_time_s", "seconds")], "selected": None}
    assert snapshot.reading == ReadingSettings(columns, {"SUCCESS": "pass"}, ["scratch/"])
    assert snapshot.own_results.startswith(b"model_id,result,")
    assert snapshot.files == before.files


@given(st.none() | st.binary())
def test_own_results_are_carried_byte_for_byte(content):
    snapshot = Snapshot({"data/own.csv": b"A table"}, own_results=content)
    assert from_zip(io.BytesIO(to_zip(snapshot)), "a zip") == snapshot


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FORMAT_1.read_bytes()[:-30], "whole zip"),
        (b"<html>", "whole zip"),
        (in_manifest(format=4), "format 4.*newer"),
        (in_manifest(sample=False), "manifest.json .*checksum"),
        (altered(lambda _: {"data/0.parquet": b"x"}), "data/0.parquet .*checksum"),
        (altered(lambda _: {"history.json": None}), "history.json .*missing"),
        (altered(lambda _: {"manifest.json": None}), "not a snapshot"),
        (altered(lambda _: {"../escape": b""}), "leaves the folder"),
        (altered(lambda _: {"/escape": b""}), "leaves the folder"),
        (altered(lambda _: {"C:\\escape": b""}), "leaves the folder"),
        (altered(lambda _: {"bomb": bytes(2 * limits.MB)}), "1,000,000 bytes unpacked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_changes_nothing(lookup, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "SNAPSHOT_BYTES", limits.MB)
    lookup("pull", "--from", FORMAT_1)
    Path("bad.zip").write_bytes(content)
    before = sites.contents(Path())
    for command in ("pull", "build"):
        assert re.search(cause, lookup(command, "--from", "bad.zip", status=2).err)
    assert sites.contents(Path()) == before


@given(st.integers(0, FORMAT_1.stat().st_size - 1), st.integers(1, 255))
def test_a_flipped_byte_is_refused_or_changes_nothing(position, mask):
    content = bytearray(FORMAT_1.read_bytes())
    content[position] ^= mask
    try:
        snapshot = from_zip(io.BytesIO(content), "a zip")
    except Problem:
        return
    assert snapshot == folders.load_any(FORMAT_1)


def test_a_damaged_snapshot_is_detected_and_a_pull_mends_it(hub, lookup):
    lookup("pull")
    hub.models.pop(2)
    Path("snapshot/data/0.parquet").write_bytes(data.parquet([data.row("acme/forged")]))
    assert mentions(lookup("build", "--offline", status=2).err, "data/0.parquet", "checksum")
    assert "damaged" in lookup("pull").err
    assert "4 models" in lookup("build", "--offline").out


def test_a_pull_leaves_a_foreign_folder_alone(hub, lookup):
    Path("snapshot").mkdir()
    Path("snapshot/manifest.json").write_text("{}")
    assert "left alone" in lookup("pull", status=2).err
    assert sites.contents(Path("snapshot")) == {"manifest.json": b"{}"}


@pytest.mark.parametrize("path", ["rows", "rows/data", "rows/data/0.parquet"])
def test_from_takes_a_folder_or_a_file(lookup, path):
    data.write(Path("rows"), [data.row()])
    lookup("check", "acme/model", "--from", path, status=0)


@pytest.mark.parametrize("path", ["rows", "rows/data", "rows/data/target=trn1"])
def test_from_keeps_the_folders_that_are_columns(lookup, path):
    Path("rows/data/target=trn1/n=1").mkdir(parents=True)
    Path("rows/data/target=trn1/n=1/p.parquet").write_bytes(data.parquet([data.known()]))
    assert "trn1" in lookup("check", "acme/model", "--from", path, status=2).err


def test_a_file_copied_out_of_the_sample_is_still_marked(lookup):
    shutil.copy(next(folders.SAMPLE.rglob("*.parquet")), "one.parquet")
    ran = lookup("check", "a/b", "--from", "one.parquet", "--json", status=1)
    assert json.loads(ran.out)["sample"]


def test_the_embedded_sample_is_what_its_generator_makes():
    def facts(snapshot):
        results = read(snapshot, Settings()).results
        return snapshot.origin, snapshot.listings, list(map(repr, results))

    assert facts(folders.load(folders.SAMPLE)) == facts(make_sample.make())
