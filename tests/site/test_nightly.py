"""A site that is published every night for years."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from support import data, orcas, sites
from support.data import NEW, OLD, row
from support.facts import numbers
from trainium_lookup.snapshot import folders


def a_night_later(snapshot):
    """Return the snapshot with a new commit and new download counts, but no new result."""
    later = snapshot.origin.pulled_at + timedelta(days=1)
    listings = snapshot.listings
    return replace(
        snapshot,
        origin=replace(snapshot.origin, revision="2" * 40, committed_at=later, pulled_at=later),
        listings=replace(
            listings,
            models=tuple(replace(m, downloads=n) for n, m in enumerate(listings.models)),
            rankings=tuple(replace(each, pulled_at=later) for each in listings.rankings),
            caches=replace(listings.caches, pulled_at=later),
        ),
    )


def test_a_quiet_night_changes_no_file_of_any_model(sample_site, lookup):
    folders.save(a_night_later(folders.load(folders.SAMPLE)), Path("later"))
    lookup("build", "--from", "later")
    before, after = sites.contents(sample_site), sites.contents(Path("site"))
    changed = {path for path in before | after if before.get(path) != after.get(path)}
    assert "assets/data/pull.js" in changed
    assert [path for path in changed if path.startswith(("models/", "api/v1/models/"))] == []


def test_with_result_pages_for_runs_only_no_verdict_or_link_is_lost(orca_site, lookup):
    Path("my.yml").write_text("plugins: [{trainium-lookup: {result_pages: runs}}]")
    lookup("build", "--from", orcas.write(Path("orcas")), "--config", "my.yml")
    site = Path("site").resolve()
    assert sites.broken_links(site) == []
    gone = sites.contents(orca_site).keys() - sites.contents(site).keys()
    excluded = [each["model_id"] for each in orcas.ROWS if each["result"] == "EXCLUDED"]
    assert gone == {f"models/{name}/{NEW}/index.html" for name in excluded}
    results = sites.api(site, "models/a/large")["results"]
    assert [(each["status"], each["page"]) for each in results] == [
        ("excluded", "models/a/large/index.html"),
        ("pass", f"models/a/large/{OLD}/index.html"),
    ]
    assert all(
        (site / each["page"]).exists() for each in sites.api(site, f"stacks/{NEW}")["results"]
    )
    history = "//*[contains(@class,'history')]//tbody/tr/td[2]"
    assert sites.texts(site, results[0]["page"], history) == ["Excluded not prioritized", "Pass"]


def test_a_long_history_folds_and_keeps_every_verdict(build):
    rows = [
        row(result="FAIL" if n % 2 else "PASS", library_version=f"5.{n}", tested_at=data.day(1))
        for n in range(48)
    ]
    page = sites.page(build(*rows), "models/acme/model/index.html")
    statuses = "table[contains(@class,'history')]//*[contains(@class,'status')]/text()"
    assert page.xpath(f"//{statuses}") == ["Fail", "Pass"] * 24
    assert len(page.xpath(f"//details/{statuses}")) == 42
    (summary,) = page.xpath("//details[table[contains(@class,'history')]]/summary")
    assert numbers(summary.text_content()) == ["42", "21"]
