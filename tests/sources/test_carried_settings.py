"""A site's snapshot.zip carries the settings that its dataset was read with."""

from dataclasses import replace
from pathlib import Path

import pytest

from support import data, sites
from trainium_lookup.settings import ReadingSettings
from trainium_lookup.snapshot import folders
from trainium_lookup.snapshot.zipped import to_zip

SETTINGS = "columns: {result: v}, labels: {SUCCESS: pass, Bad: fail}, ignore_files: 1.parquet"
CHECK = ("check", "acme/model")


def config(settings):
    Path("my.yml").write_text(f"plugins: [trainium-lookup: {{{settings}}}]")
    return "--config", "my.yml"


@pytest.fixture
def rows(lookup):
    """Write rows in which the model passes only with all three settings."""
    later = data.row(result="FAIL", v="FAIL", tested_at=data.day(21))
    return data.write(Path("rows"), [data.row(result="FAIL", v="SUCCESS")], [later])


@pytest.fixture
def site(lookup, rows):
    lookup("build", "--from", rows, *config(SETTINGS))
    return Path("site")


def test_answers_and_a_rebuild_agree_with_the_site_without_its_config(lookup, site):
    with sites.served(site) as url:
        for source in (site, site / "snapshot.zip", url):
            assert lookup(*CHECK, "--from", source).err == ""
    lookup("build", "--from", site, "--out", "again")
    assert sites.contents(Path("again")) == sites.contents(site)
    lookup("pull", "--from", site)
    lookup(*CHECK, "--offline")


def test_the_users_own_settings_come_first(lookup, site):
    for own in ("columns: {result: result}", "labels: {success: other}", "ignore_files: []"):
        lookup(*CHECK, "--from", site, *config(own), status=1)
    for own in ("columns: {}, labels: {}", "columns: {task: null}, labels: {OK: fail}"):
        lookup(*CHECK, "--from", site, *config(own))


def test_a_restore_takes_over_neither_settings_nor_own_results(lookup, rows, site):
    own = b"model_id,result,neuronx_cc,library,library_version\n"
    Path("own.zip").write_bytes(to_zip(replace(folders.load_any(site), own_results=own)))
    lookup("pull", "--from", rows, "--restore", "own.zip")
    stored = folders.load(Path("snapshot"))
    assert (stored.reading, stored.own_results) == (ReadingSettings(), None)


def test_a_setting_that_is_taken_out_of_the_config_does_not_live_on_in_the_store(lookup, rows):
    lookup("pull", "--from", rows, *config(SETTINGS))
    lookup(*CHECK, "--offline", status=1)
