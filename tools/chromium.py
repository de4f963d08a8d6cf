"""Start a Chrome or Chromium from this machine, or else Playwright's own."""

import os
import shutil

from playwright.sync_api import Browser, Error, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_UNWANTED_FEATURES = (
    # The window's own toolbar is made of web pages, which cost more to open than ours.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"),
    # This list replaces Playwright's. So it repeats those that steady input or stay offline.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "Translate"),
    *("NetworkTimeServiceQuerying", "OptimizationHints"),
)
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
]


def launch(playwright: Playwright) -> Browser | None:
    """Start the first browser that works, or return None. CHROMIUM may name the program."""
    paths = filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *_NAMES)))
    # The "chrome" channel finds Chrome where macOS and Windows keep it.
    for path, channel in (*((each, None) for each in paths), (None, "chrome"), (None, None)):
        try:
            return playwright.chromium.launch(executable_path=path, channel=channel, args=_QUIET)
        except Error:
            continue
    return None
