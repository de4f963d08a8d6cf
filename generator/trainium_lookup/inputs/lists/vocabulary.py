"""Define the patterns by which the list reader recognises titles and text.

`TITLES` tell what a column's title, a key or a flag is about: it "says model" if it matches the
pattern named "model". `SHAPES` tell what any other text looks like.

The Check page gets these patterns as data, so each must mean the same in JavaScript. All of them
ignore letter case.
"""

import re

# The letters of most scripts, as a range for a character class.
_LETTER = "a-z\u00c0-\u1fff\u3040-\ud7ff"
_HUB = r"(?:www\.)?(?:huggingface|hf)\.co[/:]"
# "- ", "1. " or "- [x] "
_BULLET = r"(?:[-*+•>]|\d+[.)]) +(?:\[[ x]\] )?"
_DATE = r"\d{4}-\d\d-\d\d"
_MODEL = "(?:model|llm|checkpoint|modell|modèle|modelo|模型|モデル)"
# Words that only say how a model is named. "or" is for model_name_or_path.
_IDENTIFIER = "(?:hf|hub|huggingface|repo|repository|id|name|url|link|path|or)"
_BASE = f"(?:hf)?(?:base|parent)models?{_IDENTIFIER}*|basedon|(?:finetuned|derived|distilled)from"
_STAGE = "(?:dev|test|qa|staging|prod|production|live)"

# Only a title's letters are matched, so "Model ID", "model_id" and "--model-id" are all "modelid".
TITLES = {
    # "Model", "draft_model_id", "LLM in use", "HF repo ID", and the command "vllm serve"
    "model": (
        f"{_MODEL}s?(?:{_IDENTIFIER}s?)*(?:inuse|used)?$"
        "|^(?:(?:hf|hub|huggingface|repo)+ids?|vllmserve)$"
    ),
    # "models", "MODEL_IDS", "model_list"
    "many_models": f"{_MODEL}(?:s|ids|names|list|map)$",
    # Nothing but words such as "name", "id" and "model".
    "identifier": f"^(?:(?:{_MODEL}|{_IDENTIFIER})s?)+$",
    # In a record, these may hold a nickname for the model that another key gives.
    "label": f"^(?:{_MODEL}?name|id)$",
    # A second model of the same row, which is never the first one's label.
    "second_model": "fallback|backup|draft|alternative",
    # "base_model", "Fine-tuned from"
    "base": f"^(?:{_BASE})$",
    # The folder of a row's checkpoint.
    "path": "^path$",
    # These may mention a model that the team does not run: "base_model", "tokenizer", "Notes",
    # and "trainium_detail", a column that `check --format csv` adds.
    "ignored": (
        f"^(?:{_BASE}|tokenizer{_IDENTIFIER}*|servedmodelname|replaces|trainiumdetail"
        "|(?:note|comment|remark|description|dataset|error|errormessage|traceback)s?)$"
    ),
    # These often hold something like an id that is no model: "image", "region", "output_dir"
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
    # Titles under which a list may group its models: "Production", "Fallback"
    "stage": f"^(?:{_STAGE}|primary|fallback|current|inventory|fleet)$",
}

SHAPES = {
    "not_letter": f"[^{_LETTER}]",
    # ---- Finding ids in text ----
    # A whole URL, or else a run of the characters that an id or a path can have.
    "word": (
        rf"(?:[a-z][a-z0-9]{{0,9}}://|{_HUB})[\w.~:/?#@!$&+=%-]+"
        r"|(?:\b[a-z]:(?=\\))?(?:[\w.~$@+/%\u00c0-\u052f-]|[:\\](?=\w))+"
    ),
    # Punctuation that is no part of the word, as in "_name_" or "name."
    "word_edges": r"^(?:[-_+@]+|~~|\.{3,})|[._~:!?=]{1,9}$",
    # "\/" and "\_" from JSON or Markdown, and a URL's "%2F" however often it was encoded.
    # The codes are those of the signs # % & / : = and ?.
    "escape": r"\\([/_])|%(?:25)*(2[356f]|3[adf])",
    # "[label](address)"
    "link": r"!?\[([^\[\]]*)\]\(([^()]*)\)",
    # Where one address may end and another start, as in "https://a.example/?to=hf.co/owner/name".
    "address_separator": rf"[?&#= ]|/(?=https?:/)|\b/(?={_HUB})",
    # "https://huggingface.co/…", "git@hf.co:…", "hf://…"
    "hub_address": rf"^(?:(?:https?://|git@)?{_HUB}|hf://)",
    # The same, or a path in the Hub client's cache: "hub/models--owner--name"
    "on_hub": rf"^(?:(?:https?://|git@)?{_HUB}|hf://)|(?:^|[/\\])models--",
    # "owner/name", or a longer form such as "router/owner/name:tag"
    "owner_and_name": rf"^(?=.*[a-z])[\w{_LETTER}][\w+{_LETTER}-]*(?:/[\w.+@:{_LETTER}-]+)+/?$",
    # The name of nearly every real id has a letter, and also a digit, "-" or "_".
    "typical_name": r"^[^/]+/(?=[^/]*[a-z])[^/]*[\d_-][^/]*$",
    # A dataset, a Space or a settings page on the Hub.
    "other_repository": (
        r"^(?:dataset|space)s?/[^/]+/|(?:^|/)(?:dataset|space)s--|(?:\.co/|hf://)(?:dataset|space)s/"
        r"|\.co/settings/"
    ),
    # These only look like ids: "and/or", "Q3/2026", "tokens/s", "team/notes.md", "text/plain"
    "not_an_id": (
        rf"^(?:[a-z]{{1,2}}/[a-z]{{1,2}}|and/or|yes/no|pass/fail|input/output|{_STAGE}/{_STAGE})$"
        r"|^(?:\d+/[a-z]{3}/\d+|[qh]\d/\d+)$"
        r"|/(?:s|ms|sec|min|h|hr|hour|day|month|tok|token|req|request)$"
        r"|\.(?:md|rst|txt|py|js|ts|sh|ipynb|jsonl?|ya?ml|toml|csv|html|png|jpg|svg|jinja|log)$"
        # A media type or a common folder, unless a size such as 7b follows.
        r"|^(?:application|text|multipart|src|docs|scripts|tests|examples|configs?)/(?!.*\d[bm]\b)"
    ),
    # ---- Names without an id ----
    # A bullet, quotes, emphasis, and the brackets of a list that is written as JSON or YAML.
    "outer_markup": (
        rf"""^\s*(?:{_BULLET})?(?:\{{?\s*"?\w+"? *: *(?=\[))?[\s"'`*“‘\[]*"""
        r"""|"?\s*\]\s*\}$|[\s"'`*”’\],;]{1,40}$"""
    ),
    # What may follow a name: " (live)", " - for chat", or an HTML tag.
    "remark": r"\([^()]*\)|<(?!br)[^<>]*>| [-:] .*",
    # What stands between two names in one line or cell: "a, b", "a and b", "a / b"
    "name_separator": r"[,;|\t]|<br ?/?>| (?:and|or|[+&/]) ",
    # "./tuned", "~/tuned", "out/runs/3", "C:\tuned"
    "folder": r"^[.~/]|[/\\]\S*[/\\]|^\w[:\\]",
    # The letters that a name starts with: "Qwen" in "Qwen3-8B"
    "family": r"^[a-z]{2,}",
    # One word with a hyphen, an underscore or a digit: "customer-llm", "gpt2"
    "compound_word": r"^[a-z][\w.]*(?:[-_\d][\w.]*)$|^[a-z][\w.]*(?:-[\w.]+)+$",
    # A part that is common in models' names: "-7b", "-instruct", "bert"
    "model_suffix": r"[-_](?:\d[\d.x]*[bm]|llm|base|large|instruct)(?:[-_]|$)|bert|gpt",
    # "Llama 3.1 8B", "Mixtral 8x7B"
    "name_with_size": r"\b[a-z][\w.-]{0,40}(?: [\d.]+)? \d[\d.x]*b\b",
    # ---- What is known to be no model ----
    # "N/A", "TBD", "none", Excel's first line "sep=;", or anything with no letter.
    "placeholder": (
        rf"^[^{_LETTER}]*$|^(?:n/?a|n\.a\.|tb[acd]|todo|null|none|true|false|etc\.?|sep=.?)$"
        "|^models?$"
    ),
    # "Total", "Total: 12", "12 models"
    "total": r"^(?:(?:grand |sub)?totals?(?::? \d+(?: \w+)?|:| models:? \d+)?|sum|\d+ models?)$",
    # "2026-10-21", "Q3 2026", "Last updated 2026-10-21"
    "date": (
        rf"^{_DATE}[\d:tz .+-]*$|^q[1-4](?: 20\d\d)?$"
        rf"|^(?:[a-z]+ )*(?:[a-z]+ed|of|on|at|since|date):? {_DATE}$"
    ),
    # Four words or more and a full stop, or three if they have only letters. Names with commas
    # between them are no sentence.
    "sentence": (
        r"^(?=.*(?:^| )(?:[^\s,;]+ ){2}[^\s,;])(?:\S+ +){3,}\S*[.!?]$|^[a-z]+ [a-z]+ [a-z]+[.!?]$"
    ),
    # "Search team:", or the line that opens an array: "models = ["
    "heading": r"""^[^=,]*:(?:\*\*)?$|^[\s{]*"?[\w ]+"? *[:=] *\[$""",
    # A word such as "models" or "fleet", anywhere in a text.
    "model_word": rf"(?:^|[^a-z])(?:{_MODEL}|inventory|fleet)s?(?:[^a-z]|$)",
    # The digits that a title may have: "Models 2026", "Q3 fleet"
    "year_or_quarter": r"\b(?:20\d\d(?:-\d\d){0,2}|[qh][1-4])\b",
    # ---- Lines ----
    "bullet": rf"^\s*{_BULLET}",
    # The first line of a list that is written as JSON.
    "opens_array": r"""^\s*(?:\{?\s*"?\w+"? *: *)?\[\s*(?:["']|$)|^\s*\{\s*$""",
    # "-----", "=====", "|---|---|"
    "horizontal_rule": r"^(?=.*(?:--|==|-:|:-|\|-))[-=:|+\s]+$",
    # "# text", "// text" or "#owner/name". These are no comments: the number "#12", a
    # spreadsheet's error "#N/A", and the Markdown heading "## owner/name".
    "comment_line": r"^\s*(?!##+ \S+/)(?://|#!|#+ (?! *[\t,;|])|#+[\w-]{2,}/[\w.-]{3,})",
    # The groups are a line's text, and a comment after it that is outside any quotes.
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
    # The patterns ignore the case of ASCII letters only, and a title may be "MODÈLE".
    letters = PATTERNS["not_letter"].sub("", title).lower()
    return any(_TITLES[kind].search(letters) for kind in kinds)


def looks_like(text: str, *shapes: str) -> bool:
    """Whether a text has one of these shapes, which are keys of `SHAPES`."""
    return any(PATTERNS[shape].search(text) for shape in shapes)
