"""Start a Chrome or Chromium from this machine, or else Playwright's own."""

import os
import shutil

from playwright.sync_api import Browser, Error, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update"]


def launch(playwright: Playwright) -> Browser | None:
    """CHROMIUM may name the program. None if no browser starts."""
    paths = filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *_NAMES)))
    # The "chrome" channel finds Chrome where macOS and Windows keep it.
    for path, channel in (*((each, None) for each in paths), (None, "chrome"), (None, None)):
        try:
            return playwright.chromium.launch(executable_path=path, channel=channel, args=_QUIET)
        except Error:
            continue
    return None
