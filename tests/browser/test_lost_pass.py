import re

import pytest
from playwright.sync_api import expect

from support.data import NEW, OLD, OLD_CC, row

NOW = {"failed": "FAIL", "unclear": "MAYBE", "excluded": "EXCLUDED", "gone": None}


@pytest.fixture(scope="module")
def site(site_from):
    before = [row(f"passed/{name}", neuronx_cc=OLD_CC) for name in NOW]
    before += [row(f"failed/{name}", "FAIL", neuronx_cc=OLD_CC) for name in NOW]
    after = [
        row(f"{owner}/{name}", result)
        for owner in ("passed", "failed")
        for name, result in NOW.items()
        if result
    ]
    return site_from([*before, *after, row("a/good")])


@pytest.mark.parametrize("now", NOW)
def test_the_check_page_is_red_for_any_lost_pass_and_only_then(visit, site, now):
    page = visit(site, f"check/index.html#current={OLD}&target={NEW}")
    for before, tone in (("passed", "fail"), ("failed", "other")):
        page.get_by_label("Model ids").fill(f"a/good\n{before}/{now}")
        expect(page.locator(f".verdict.{tone}")).to_contain_text(re.compile(r"^\D*1\D+2\b"))
