"""One walk in a second browser, from a folder on a disk."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support import sites
from support.data import SCRIPT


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


def test_search_filter_check_and_save(firefox, orca_site, tmp_path):
    wait = WebDriverWait(firefox, 30, poll_frequency=0.1)

    def found(selector):
        return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def comes_to_read(selector, texts):
        read = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        wait.until(lambda _: firefox.execute_script(read, selector) == texts)

    firefox.get((orca_site / "index.html").as_uri())
    found(".filters input").send_keys("lynx")
    comes_to_read("tbody .lead a", ["a/lynx"])

    firefox.find_element(By.PARTIAL_LINK_TEXT, "Check").click()
    found("textarea").send_keys("a/mid\na/small")
    comes_to_read(".verdict.pass .headline", ["All 2 models pass on the target stack."])

    found(".finder input").send_keys("small")
    comes_to_read(".hit:first-child b", ["a/small"])
    found(".hit").click()
    comes_to_read("h1", ["a/small"])
    found("a[href^='blob:']").click()
    saved = tmp_path / "run.py"
    wait.until(lambda _: saved.exists() and saved.read_bytes() == SCRIPT.encode())
