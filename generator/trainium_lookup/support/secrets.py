"""Mask the tokens, keys and passwords in a line that is to be stored or published.

The end of a secret cannot be recognised, since a password can hold any character. So a line is
masked from its first sign of a secret to its end.
"""

import re

MASK = "***"

# A value that is known to be no secret, as Python or JSON writes it.
_NO_VALUE = r"(?-i:(?:None|True|False)(?:[,)}\s]|$)|(?:null|true|false)(?:[,}]|$))"
# The "=" or ":" after a name, with any quotes and spaces.
_ASSIGNED = rf"""\\?["']?\]?\s{{0,3}}[=:](?!\s{{0,3}}{_NO_VALUE})\s{{0,3}}"""
# What stands between an option and its value, in a shell's command or in a Python list.
_THEN_VALUE = r"""(?:=|["']?,?\s+)"""
# An option's dash must not be in the middle of a word or a path.
_OPTION_START = r"(?<![\w/.-])"
# Names for a secret. After a space, "pass" counts only as "pass=", since tests pass too.
_SECRET_NAME = (
    r"(?:pass(?:word|wd|phrase|code)s?|secrets?|credentials?|creds|cookies?|authorization"
    r"|(?<![a-z])(?:pwd|pw|pat|auth)|(?<![a-z ])pass|(?<![a-z])pass(?==)"
    r"|(?:api|access|secret|private|account|license|signing|encryption)[ _-]?key(?:[_-]?id)?)"
)
# Models and parsers have tokens too, such as eos_token. These names are known to be no secret.
_MODEL_TOKEN = re.compile(
    r"(?<![a-z])(?:pad|eos|bos|unk|sep|cls|mask|image|video|audio|vision|special|start|end|stop"
    r"|next|last|first|per)[_-]token|\b(?:at|per|next|unexpected) token",
    re.IGNORECASE,
)

# A match of any of these ends just where a secret may start.
_BEFORE_SECRET = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # A name and its value: password=…, "api_key": …, HF_TOKEN=…, auth=(…).
        rf"{_SECRET_NAME}(?:[_-]\w{{1,20}})?{_ASSIGNED}",
        rf"(?:token|(?-i:_KEY)){_ASSIGNED}",
        # "key: …" and "token …" are common in errors, so their value must be long and have no dots.
        rf"key{_ASSIGNED}(?=[\"']?[\w+/=-]{{10,}}+(?!\.\w))",
        r"\btoken (?=[\"']?(?=[a-z_-]{0,40}\d)[\w+/=-]{10,}+(?!\.\w))",
        # A sentence: "with password …", "Bearer …". A short plain word after "bearer" is prose.
        r"\b(?:pass(?:word|wd|phrase)|secret)\s+(?!(?:is |was )?"
        r"(?:required|authentication|incorrect)\b)",
        r"\bbearer (?![a-z]{1,14}(?:\s|$))",
        # A call that takes a login: HTTPBasicAuth(…), login(…).
        r"(?:auth|login|credentials)\((?!\))",
        # An option: --token …, --user name:…, -p …, -p…. Ports and compilers' flags are no secret.
        rf"{_OPTION_START}--?[\w-]{{0,30}}(?:token|key|{_SECRET_NAME}){_THEN_VALUE}",
        rf"{_OPTION_START}(?:-u|--user|--proxy-user){_THEN_VALUE}?(?=[^\s:]{{1,100}}:)",
        rf"{_OPTION_START}(?<!mkdir )-p(?!(?:thread|ipe|edantic|ie)\b|\s\d+:\d+\s){_THEN_VALUE}?",
        # An address: https://…@host, user:…@host, ?signature=…. An image's digest also follows
        # an "@", and so do SB and PSUM, the buffers on a Trainium chip.
        r"://(?=[^\s/]{1,500}@)",
        r"\w:(?!//)(?=\S{1,500}@(?!sha256:|(?-i:SB|PSUM))[\w\[])",
        r"[?&][\w-]{0,40}(?:sig|signature|token|key|policy)=",
        # A secret whose own first characters show what it is. Most start with their issuer's name.
        # AIza is Google's, AKIA and ASIA are AWS's, xox is Slack's, and eyJ starts a web token.
        r"(?=-----BEGIN [A-Z ]{0,30}PRIVATE KEY)",
        r"(?-i:(?<![A-Za-z0-9])(?=hf_(?:[A-Za-z0-9]{16}|(?=[a-z]*[A-Z0-9])[A-Za-z0-9]{8})"
        r"|(?:api_org|gh[pousr]|github_pat|[sr]k_live|hf_oauth)_[\w.-]{8}"
        r"|(?:sk|glpat|xox[a-z]|pypi)-[\w-]{12}|AIza[\w-]{20}|A[KS]IA[A-Z0-9]{12}"
        r"|eyJ[\w-]{8,}+\.[\w.-]|(?<!/)[0-9a-f]{32,}\b))",
    )
]
# Long hex in a path is nearly always a commit or a cache's key. It is masked, but unlike after
# any other secret, the rest of its line is kept.
_HEX_IN_PATH = re.compile(r"(?<=/)[0-9a-f]{32,}\b")
# A long run of the characters of Base64 is a secret if it also looks random.
_LONG_RUN = re.compile(r"[A-Za-z0-9+/]{24,}")


def masked(line: str) -> str:
    """Replace everything after a line's first sign of a secret with the mask."""
    line = _HEX_IN_PATH.sub(MASK, line)
    # A model's tokens are blanked out letter by letter, so positions stay those of the line.
    searched = _MODEL_TOKEN.sub(lambda name: "x" * len(name[0]), line)
    matches = [pattern.search(searched) for pattern in _BEFORE_SECRET]
    starts = [match.end() for match in matches if match]
    starts += [run.start() for run in _LONG_RUN.finditer(line) if _looks_random(run[0])]
    start = min(starts, default=len(line))
    return line[:start] + MASK if start < len(line) else line


def _looks_random(run: str) -> bool:
    """Tell whether a run of characters has both cases and, unlike a path or a name, few words."""
    letters_in_words = sum(len(word) for word in re.findall("[A-Z]?[a-z]{3,}", run))
    has_both_cases = run not in (run.lower(), run.upper())
    return has_both_cases and letters_in_words < len(run) / 2
