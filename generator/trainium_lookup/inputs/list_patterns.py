"""Every guess about how a list of models is written.

The Check page gets `SOURCES` as data, so each must mean the same in JavaScript, without lookbehind.
They ignore letter case.
"""

import re

from trainium_lookup.names.ids import WEIGHTS_TAG

_LETTER = "a-z\u00c0-\u1fff\u3040-\ud7ff"
_HUB = r"(?:www\.)?(?:huggingface|hf)\.co/"
_KEY = r"""(--[\w-]+(?= )|[\w.-]+(?=["']? *(?::(?!//)|=)))["']? *[:=]?"""
_URL = rf"(?:[a-z][a-z0-9]*://|{_HUB})[\w.~:/?#@!$&+=%-]+"
_BULLET = r"(?:[-*+•>]|\d+[.)]|##+) +"
_DATE = r"\d{4}-\d\d-\d\d"
_BARE_WORD = r"(?:[\w.~$@+/\u00c0-\u052f-]|%(?=2[5f]|3a))+"
# A heading in Markdown that starts with an id is no comment.
_NO_HEADING = r"(?!##+ \S+/)"

_MODEL = "(?:model|llm|modell|modèle|modelo|模型|モデル)s?"
_OF_HUB = "(?:hf|hub|huggingface)"
_ITS = f"(?:{_OF_HUB}|repo|ids?|names?|url|link|orpath)*"

SOURCES = {
    # The text as a whole
    "odd_space": "[\x0b\x0c\x1a\x1c-\x1f\x85\u1680\u2028\u2029]",
    "escape": r"\\([/_])",
    "string": r"""'(?:[^'\\\n]|\\[^\n])*'|"(?:[^"\\\n]|\\[^\n])*["]""",
    "escaped_break": r"(\\\\)|(?:\\[nrt])+",
    # Cut short, since several patterns take quadratic time on a run of filler.
    "long_run": r"(([-._~!? ])\2{39})\2+",
    "quoted": r'(?:^|[\t,;\n]) *"[^"\t,;\n][^"]*(?:""[^"]*)*"(?=[\t,;\n]|$)',
    "swallowed_row": r"\n[^\n]*(?:/[^\s,;/]*[\t,;]|[\t,;][^\s,;/]*/)",
    # Lines. "#12" is a number, and "#" before a separator is the title of a column.
    "comment_line": rf"^\s*{_NO_HEADING}(?://|#+ (?! *[\t,;|])|#+[^\s,;|]*/)",
    "comment": rf'"[^"]*"|(?:^|\s){_NO_HEADING}((?:#(?!\d+(?![\w-]))|//)\s*[^\t|]*)',
    "rule": r"^(?=.*(?:--|==|-:|:-|\|-))[-=:|+\s]+$",
    "outer_pipes": r"^ *\||\| *$",
    "open_quote": r'^"[^"]+$',
    "bullet": rf"^\s*{_BULLET}",
    "leading_key": rf"""^[\s"'{{\[-]*(?:export )?{_KEY}[\s\[(]*""",
    "item": rf"^(?:\s|{_BULLET})",
    "columns": rf"\S[ ]*[\t|]|\S  +\S|[,;] *{_DATE}|{_DATE} *[,;]",
    "code": r"""[={}]|["']: """,
    # Settings, code and sentences. A size such as "8B" gives a name away.
    "no_name": (
        r"""\w["'] *:|^(?![^:=]*\db\b|[a-z]+-\d[\w.-]*: )"""
        r"(?:.*(?:[={}]|:(?: |$)|</|\]\(|\\$)"
        # A call, unlike "Mixtral(prod)", and a date that tells when, unlike "gpt-4o-2024-08-06".
        r"|.*(?:\w\((?![\w ,.-]+\))|(?:print|\.[a-z_]+)\()"
        rf"|\W*{_DATE}(?:t\d| )|.*(?:{_DATE}[t ]\d\d:|(?:ed|\b(?:of|on|at|since|date)) {_DATE})"
        r"|\s*(?:```|<\w+[ >]|#|--[a-z]|(?:import|from|set) |\[[\w.-]+\]$)"
        rf"|(?!\s*{_BULLET})\s*(?:(?:\S+ +){{3,}}\S*[.!?]$|(?:\S+ +){{9}}))"
    ),
    # Nesting. A field is a key, a bracket or a value, or a key with either.
    "markdown_title": "^##+ ",
    "title": r"^(?:\[[\w.-]+\]$|[^\s:=*+•>\d\[{-][^:=]*$)",
    "leading_link": r"^[*_]*\[([^\]]+)\]\(",
    "field": (
        r"""(?=[^\s,])(?:["'*]*(\w[\w .-]{0,60})["'*]* *(?:=|:\**(?=[\s"'\[{]|$)|"""
        r""":(?=(?:[\d.-]+|true|false|null)[,}])) *)?"""
        r"""(?:([\[{])|([\]}])|("[^"]*"|'[^']*'|[^,\[\]{}]+))?"""
    ),
    # Cells
    "wrapping": rf"""^[\s"'\[{{]*(?:{_BULLET})?(?:\[[ x]\] )?["']*|[\s"'\]}}]+$""",
    "name": rf"^(?!(?:(?:grand |sub)?totals?|sum|null|true|false)(?:$|:| \d))(?=.*[{_LETTER}])",
    "sized": r"^(?!.*models).*[a-z].*\db\b",
    "with_size": r"[a-z].*\d[bm]\b",
    "digit": r"\d",
    "link": r"\]\(|href=",
    # Words, each with the key whose value it is
    "word": rf"""(?:{_KEY}[ "'\[]*)?({_URL}|{_BARE_WORD}(?:{WEIGHTS_TAG})?)""",
    "percent": "%(?:25)*([2-7][0-9a-f])",
    # What parts an address from the values and other addresses in it.
    "in_address": rf"[?&#= ]|/(?=https?:/)|\b/(?={_HUB})",
    "punctuation": r"^(?:[-_+@]+|~~|\.{3,})|[._~:!?]+$",
    "on_hub": rf"^(?:(?:https?://)?{_HUB}|hf://)|(?:^|/)models--",
    "not_a_model": r"^(?:dataset|space)s?/[^/]+/|(?:^|/)(?:dataset|space)s--",
    "path": rf"^(?=.*[a-z])[\w{_LETTER}][\w+{_LETTER}-]*(?:/[\w.+@{_LETTER}-]+)+/?$",
    "ownerless": r"^[a-z].*[\d-]",
    "plain_words": r"^[a-z]+/[a-z]+$",
    "idiom": (
        r"^(?:[a-z]{1,2}/[a-z]{1,2}|and/or|yes/no|pass/fail|os\.environ/.*|\d+/[a-z]{3}/\d+)$"
        r"|/(?:s|sec|min|h|hr|hour|day|month)$"
        r"|\.(?:md|rst|txt|py|sh|ipynb|jsonl?|ya?ml|toml|csv|html|png|jpg|svg|jinja)$"
    ),
    # Titles of columns, and keys, once `not_in_title` is taken out of them
    "not_in_title": f"[^{_LETTER}]",
    "heading": (
        f"^(?:.*models|(?:base|{_OF_HUB})*(?:{_MODEL}|repo|repository|checkpoint)s?{_ITS}(?:path)?"
        f"|{_OF_HUB}?(?:id|name|url|link)s?)$"
    ),
    "model_title": f"{_MODEL}{_ITS}$|^{_OF_HUB}(?:repo)?ids?$|^repoids?$",
    "models_title": "(?:model|llm|checkpoint|modèle|modelo)(?:s|ids|names|list|map)$",
    "setting_title": (
        "(?:type|precision|quantization|revision|version|region|device|backend|provider|engine"
        "|format|mode|level|dir|path|host|url|key|token|secret|size|memory|timeout)$"
    ),
    "vague_title": f"^(?:{_OF_HUB}|model|repo|repository|checkpoint|id|name|url|link|path)+s?$",
    "relative_title": (
        f"^{_OF_HUB}?(?:base|basedon|baseline|parent|original|teacher|previous|replaces"
        "|similarto|compared(?:to|with)|servedmodelname|tokenizer|datasets?"
        f"|.*(?:tuned|derived|distilled|quantized)(?:from|of))(?:model)?{_ITS}$"
    ),
    "second_title": f"^(?:fallback|backup|draft|alternative)(?:model)?s?{_ITS}$",
    "remark_title": (
        "(?:team|owner|department|contact|note|comment|remark|description|reason|tag|label"
        "|licen[cs]e|language|image|volume|architecture|modeltype)s?$"
    ),
}

# One cell, which a separator in quotes or in brackets does not end.
CELL = r' *"[^"]*(?:""[^"]*)*" *|(?:\([^()\t|]*\)|.)*?'
# A tie between two goes to the earlier.
SEPARATORS = (r"\t", r"\|", ",", ";", "  +")


class _Patterns:
    """`SOURCES`, each compiled when it is first used."""

    def __getattr__(self, name: str) -> re.Pattern[str]:
        if name not in SOURCES:
            raise AttributeError(name)
        pattern = re.compile(SOURCES[name], re.IGNORECASE | re.DOTALL | re.ASCII)
        setattr(self, name, pattern)
        return pattern


PATTERNS = _Patterns()
