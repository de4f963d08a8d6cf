"""Mask the tokens, keys and passwords in a line that is to be kept or published."""

import re

MASK = "***"

_VALUE = r"""(?:"[^"]+"|'[^']+'|["']?[^\s"'&]+)"""
_IS = r"""\\?["']?\s{0,3}[=:]\s{0,3}\\?"""
_SECRET = (
    r"(?:pass(?:word|wd|phrase)|secret|credentials?|cookie"
    r"|(?:api|access|secret|private|account|license)[ _-]?key(?:[_-]?id)?"
    r"|(?:api|access|auth|bearer|refresh|session|security|private|hf|hub)[_-]?token)"
)
# In each, the group is what stays before the mask.
_ANNOUNCED = re.compile(
    "|".join(
        (
            r"()-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*",
            r"(://)[^\s/]{1,500}(?=@)",
            r"([?&][\w-]{0,40}(?:sig|signature|token|key|policy)=)[^\s\"'&]+",
            rf"(authorization{_IS}[\"']?(?:(?:bearer|basic|token) )?)[^\s\"']+",
            r"(\bbearer )(?![a-z]{1,14}\b(?![.-]\w))[^\s\"']+",
            rf"({_SECRET}{_IS})(?!(?:none|true|false)\b){_VALUE}",
            rf"(--[\w-]{{0,30}}(?:token|key|password|secret)(?:=|[\"']?,? )){_VALUE}",
            rf"((?-i:_(?:TOKEN|KEY|PAT|PASS|PWD)){_IS}){_VALUE}",
            # A tokenizer has tokens too, and a checkpoint has keys. They are short, or dotted.
            rf"((?:token|key){_IS}[\"']?|\btoken [\"']?(?=[a-z_-]{{0,40}}\d))"
            r"[\w+/=-]{10,}+(?!\.\w)",
        )
    ),
    re.IGNORECASE,
)
_KNOWN_SHAPE = re.compile(
    r"(?<![A-Za-z0-9])(?:hf_(?:[A-Za-z0-9]{16,}|(?=[a-z]*[A-Z0-9])[A-Za-z0-9]{8,})"
    r"|(?:api_org|gh[pousr]|github_pat|[sr]k_live|hf_oauth)_[\w.-]{8,}"
    r"|(?:sk|glpat|xox[a-z]|pypi)-[\w-]{12,}|AIza[\w-]{20,}|A[KS]IA[A-Z0-9]{12,}"
    r"|eyJ[\w-]{8,}+\.[\w.-]+|[0-9a-f]{32,}\b)"
)
_LONG_RUN = re.compile(r"[A-Za-z0-9+/]{24,}=*")


def masked(line: str) -> str:
    line = _ANNOUNCED.sub(lambda found: found[found.lastindex or 0] + MASK, line)
    line = _KNOWN_SHAPE.sub(MASK, line)
    return _LONG_RUN.sub(lambda run: MASK if _looks_random(run[0]) else run[0], line)


def _looks_random(run: str) -> bool:
    """It has both cases, and unlike a path or a class's name it is not mostly made of words."""
    in_words = sum(map(len, re.findall("[A-Z]?[a-z]{3,}", run)))
    return run not in (run.lower(), run.upper()) and in_words < len(run) / 2
