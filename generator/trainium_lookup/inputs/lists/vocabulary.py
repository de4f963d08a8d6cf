"""The words and shapes that the list reader knows.

The Check page gets these patterns as data, so each must mean the same in JavaScript. All of them
ignore letter case.
"""

import re

_LETTER = "a-z\u00c0-\u1fff\u3040-\ud7ff"
_HUB = r"(?:www\.)?(?:huggingface|hf)\.co[/:]"
_BULLET = r"(?:[-*+•>]|\d+[.)]) +(?:\[[ x]\] )?"
_DATE = r"\d{4}-\d\d-\d\d"
_MODEL = "(?:model|llm|checkpoint|modell|modèle|modelo|模型|モデル)"
_IDENTIFIER = "(?:hf|hub|huggingface|repo|repository|id|name|url|link|path|or)"
_BASE = f"(?:hf)?(?:base|parent)models?{_IDENTIFIER}*|basedon|(?:finetuned|derived|distilled)from"
_STAGE = "(?:dev|test|qa|staging|prod|production|live)"

# What a column's title, a key or a flag says. Only its letters are matched.
TITLES = {
    "model": (
        f"{_MODEL}s?(?:{_IDENTIFIER}s?)*(?:inuse|used)?$"
        "|^(?:(?:hf|hub|huggingface|repo)+ids?|vllmserve)$"
    ),
    "many_models": f"{_MODEL}(?:s|ids|names|list|map)$",
    # Nothing but words such as "name", "id" and "model".
    "identifier": f"^(?:(?:{_MODEL}|{_IDENTIFIER})s?)+$",
    # In a record, these may hold a nickname for the model that another key gives.
    "label": f"^(?:{_MODEL}?name|id)$",
    # A second model of the same row, which is never the first one's label.
    "second_model": "fallback|backup|draft|alternative",
    "base": f"^(?:{_BASE})$",
    "path": "^path$",
    "ignored": (
        f"^(?:{_BASE}|tokenizer{_IDENTIFIER}*|servedmodelname|replaces|trainiumdetail"
        "|(?:note|comment|remark|description|dataset|error|errormessage|traceback)s?)$"
    ),
    "setting": (
        "(?:type|precision|quantization|revision|version|region|device|backend|provider|driver"
        "|format|mode|level|dir|directory|folder|file|host|key|token|secret|size|memory|timeout"
        "|volume|tag|branch|platform|zone|namespace|endpoint|instance|hardware|gpu|license|licence)s?$"
        "|^(?:(?:docker|container|base)?images?|stage|env|environment|engine|uses|from|out|output|logs?"
        "|(?:out|output|log|data|cache|mount|save)path|context|defaults|tz|task)$"
    ),
    # The usual columns of a team's sheet, whose cells are seldom models.
    "team_column": (
        "(?:team|owner|lead|contact|service|app|application|project|product|ticket|use|usecase"
        "|purpose|status|result|kind|priority|date|cost|site|department|stack|step)s?$"
    ),
    "stage": f"^(?:{_STAGE}|primary|fallback|current|inventory|fleet)$",
}

SHAPES = {
    "not_letter": f"[^{_LETTER}]",
    # Finding ids in text
    "word": (
        rf"(?:[a-z][a-z0-9]{{0,9}}://|{_HUB})[\w.~:/?#@!$&+=%-]+"
        r"|(?:\b[a-z]:(?=\\))?(?:[\w.~$@+/%\u00c0-\u052f-]|[:\\](?=\w))+"
    ),
    "word_edges": r"^(?:[-_+@]+|~~|\.{3,})|[._~:!?=]{1,9}$",
    "escape": r"\\([/_])|%(?:25)*(2[356f]|3[adf])",
    "link": r"!?\[([^\[\]]*)\]\(([^()]*)\)",
    "address_separator": rf"[?&#= ]|/(?=https?:/)|\b/(?={_HUB})",
    "hub_address": rf"^(?:(?:https?://|git@)?{_HUB}|hf://)",
    "on_hub": rf"^(?:(?:https?://|git@)?{_HUB}|hf://)|(?:^|[/\\])models--",
    "owner_and_name": (rf"^(?=.*[a-z])[\w{_LETTER}][\w+{_LETTER}-]*(?:/[\w.+@:{_LETTER}-]+)+/?$"),
    # The name of nearly every real id has a letter, and also a digit, "-" or "_".
    "typical_name": r"^[^/]+/(?=[^/]*[a-z])[^/]*[\d_-][^/]*$",
    "other_repository": (
        r"^(?:dataset|space)s?/[^/]+/|(?:^|/)(?:dataset|space)s--|(?:\.co/|hf://)(?:dataset|space)s/"
        r"|\.co/settings/"
    ),
    # Idioms, dates, units, files and media types, which only look like ids.
    "not_an_id": (
        rf"^(?:[a-z]{{1,2}}/[a-z]{{1,2}}|and/or|yes/no|pass/fail|input/output|{_STAGE}/{_STAGE})$"
        r"|^(?:\d+/[a-z]{3}/\d+|[qh]\d/\d+)$"
        r"|/(?:s|ms|sec|min|h|hr|hour|day|month|tok|token|req|request)$"
        r"|\.(?:md|rst|txt|py|js|ts|sh|ipynb|jsonl?|ya?ml|toml|csv|html|png|jpg|svg|jinja|log)$"
        r"|^(?:application|text|multipart|src|docs|scripts|tests|examples|configs?)/(?!.*\d[bm]\b)"
    ),
    # Names without an id
    # A bullet, quotes, emphasis, and the brackets of a list that is written as JSON or YAML.
    "outer_markup": (
        rf"""^\s*(?:{_BULLET})?(?:\{{?\s*"?\w+"? *: *(?=\[))?[\s"'`*“‘\[]*"""
        r"""|"?\s*\]\s*\}$|[\s"'`*”’\],;]{1,40}$"""
    ),
    "remark": r"\([^()]*\)|<(?!br)[^<>]*>| [-:] .*",
    "name_separator": r"[,;|\t]|<br ?/?>| (?:and|or|[+&/]) ",
    "folder": r"^[.~/]|[/\\]\S*[/\\]|^\w[:\\]",
    "family": r"^[a-z]{2,}",
    "compound_word": r"^[a-z][\w.]*(?:[-_\d][\w.]*)$|^[a-z][\w.]*(?:-[\w.]+)+$",
    "model_suffix": r"[-_](?:\d[\d.x]*[bm]|llm|base|large|instruct)(?:[-_]|$)|bert|gpt",
    "name_with_size": r"\b[a-z][\w.-]{0,40}(?: [\d.]+)? \d[\d.x]*b\b",
    # What is known to be no model
    "placeholder": (
        rf"^[^{_LETTER}]*$|^(?:n/?a|n\.a\.|tb[acd]|todo|null|none|true|false|etc\.?|sep=.?)$"
        "|^models?$"
    ),
    "total": r"^(?:(?:grand |sub)?totals?(?::? \d+(?: \w+)?|:| models:? \d+)?|sum|\d+ models?)$",
    "date": (
        rf"^{_DATE}[\d:tz .+-]*$|^q[1-4](?: 20\d\d)?$"
        rf"|^(?:[a-z]+ )*(?:[a-z]+ed|of|on|at|since|date):? {_DATE}$"
    ),
    "sentence": (
        r"^(?=.*(?:^| )(?:[^\s,;]+ ){2}[^\s,;])(?:\S+ +){3,}\S*[.!?]$|^[a-z]+ [a-z]+ [a-z]+[.!?]$"
    ),
    "heading": r"""^[^=,]*:(?:\*\*)?$|^[\s{]*"?[\w ]+"? *[:=] *\[$""",
    "model_word": rf"(?:^|[^a-z])(?:{_MODEL}|inventory|fleet)s?(?:[^a-z]|$)",
    "year_or_quarter": r"\b(?:20\d\d(?:-\d\d){0,2}|[qh][1-4])\b",
    # Lines
    "bullet": rf"^\s*{_BULLET}",
    "opens_array": r"""^\s*(?:\{?\s*"?\w+"? *: *)?\[\s*(?:["']|$)|^\s*\{\s*$""",
    "horizontal_rule": r"^(?=.*(?:--|==|-:|:-|\|-))[-=:|+\s]+$",
    # "#12" is a number, "#N/A" is a spreadsheet's error, and "## owner/name" names a model.
    "comment_line": r"^\s*(?!##+ \S+/)(?://|#!|#+ (?! *[\t,;|])|#+[\w-]{2,}/[\w.-]{3,})",
    "comment_at_end": r'^((?:"[^"]*"|[^"])*?)(\s(?:#(?: |[\w.-]+/)|// ).*|<!--.*-->\s*)$',
}

# The names of some models start with these words, which tell nothing about a family.
COMMON_WORDS = ("", "model", "the", "our", "my", "new", "test", "text", "chat", "code", "vision")

FOR_SCRIPTS = {"titles": TITLES, "shapes": SHAPES, "commonWords": COMMON_WORDS}

_FLAGS = re.IGNORECASE | re.ASCII
_TITLES = {kind: re.compile(source, _FLAGS) for kind, source in TITLES.items()}
PATTERNS = {name: re.compile(source, _FLAGS) for name, source in SHAPES.items()}


def says(title: str, *kinds: str) -> bool:
    """Whether a title, key or flag is of one of these kinds, which are keys of `TITLES`."""
    letters = PATTERNS["not_letter"].sub("", title)
    return any(_TITLES[kind].search(letters) for kind in kinds)


def looks_like(text: str, *shapes: str) -> bool:
    """Whether a text has one of these shapes, which are keys of `SHAPES`."""
    return any(PATTERNS[shape].search(text) for shape in shapes)
