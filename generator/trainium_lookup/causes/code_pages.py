"""AWS's pages on the compiler's error codes."""

_FOLDER = "https://awsdocs-neuron.readthedocs-hosted.com/en/latest/compiler/error-codes"

# Many codes have no page, so only those in that folder's table of contents are linked.
_NUMBERS = {
    "EARG": [1],
    "EBIR": [23],
    "EBVF": [30],
    "EDVR": [3, 4],
    "EHCA": [5],
    "EMOD": [25],
    "ENKI": [3],
    "EOOM": [1, 2],
    "ESFH": [2],
    "ESPP": [4, 47],
    "EUOC": [2],
    "EVRF": [1, 4, 5, 6, 7, 9, 10, 11, 13, 15, 16, 17, 18, 19, 22, 31, *range(35, 67)],
    "EXSP": [1],
    "EXTP": [4],
}
_PAGES = {
    f"NCC_{kind}{number:03}": f"{_FOLDER}/{kind}{number:03}.html"
    for kind, numbers in _NUMBERS.items()
    for number in numbers
}


def code_page(code: str | None) -> str | None:
    """Return the URL of AWS's page on an error code, or None if it has no page."""
    return _PAGES.get(code or "")
