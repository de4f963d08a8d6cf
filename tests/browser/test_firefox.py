"""One walk in a second browser, from a folder on a disk."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support import sites
from support.data import SCRIPT
from support.facts import numbers


@pytest.fixture
def firefox(tmp_path):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or sites.program("firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(
        options, webdriver.FirefoxService(sites.program("geckodriver"))
    ) as driver:
        yield driver


def test_a_reader_can_filter_check_search_and_save_in_firefox(firefox, orca_site, tmp_path):
    wait = WebDriverWait(firefox, 30, poll_frequency=0.1)

    def found(selector):
        return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def wait_for_texts(selector, texts):
        read = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        wait.until(lambda _: firefox.execute_script(read, selector) == texts)

    firefox.get((orca_site / "index.html").as_uri())
    found(".filters input").send_keys("lynx")
    wait_for_texts("tbody .lead a", ["a/lynx"])

    firefox.find_element(By.PARTIAL_LINK_TEXT, "Check").click()
    found("textarea").send_keys("a/mid\na/small")
    wait_for_texts(".checked .lead > a", ["a/mid", "a/small"])
    assert numbers(found(".verdict.pass .headline").text) == ["2"]

    found(".finder input").send_keys("small")
    wait_for_texts(".hit:first-child b", ["a/small"])
    found(".hit").click()
    wait_for_texts("h1", ["a/small"])
    found("a[href^='blob:']").click()
    saved = tmp_path / "run.py"
    wait.until(lambda _: saved.exists() and saved.read_bytes() == SCRIPT.encode())
