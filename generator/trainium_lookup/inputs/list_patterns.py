"""Every guess about how a list of models is written.

The Check page gets them as data, so each must mean the same in JavaScript, without lookbehind.
They ignore letter case.
"""

import re

from trainium_lookup.support.patterns import Patterns

_LETTER = "a-z\u00c0-\u1fff\u3040-\ud7ff"
_HUB = r"(?:www\.)?(?:huggingface|hf)\.co[/:]"
_BULLET = r"(?:[-*+•>]|\d+[.)]) +(?:\[[ x]\] )?"
_KEY = r"""["'*]*(\w[\w./@-]{0,200}(?: [a-z]+(?=["'*]*:))?)["'*]*"""
_IS = r"""(?:: [a-z]+ +=| *=(?!=)| *:(?:\*\*|(?=[\s"'\[{]|$|(?:[\d.]+|true|false|null)[,}])))"""
_MODEL = "(?:model|llm|checkpoint|modell|modèle|modelo|模型|モデル)"
_ITS = "(?:hf|hub|huggingface|repo|repository|id|name|url|link|path|or)"
_BASE = f"(?:hf)?(?:base|parent)models?{_ITS}*|basedon|(?:finetuned|derived|distilled)from"

_DATE = r"\d{4}-\d\d-\d\d"
_OTHER_REPO = r"^(?:dataset|space)s?/[^/]+/|(?:^|/)(?:dataset|space)s--"
_SENTENCE = r"^(?:[^\s,;]+,? ){3,}\S*[.!?]$"
# "#12" is a number, "#" alone titles a column, and "## owner/name" is a heading.
_COMMENT_LINE = r"^\s*(?!##+ \S+/)(?://|#!|#+ (?! *[\t,;|])|#+[^\s,;|]*/)"
_RULE = r"^(?=.*(?:--|==|-:|:-|\|-))[-=:|+\s]+$"

SOURCES = {
    # Words
    "word": (
        rf"(?:[a-z][a-z0-9]{{0,9}}://|{_HUB})[\w.~:/?#@!$&+=%-]+"
        r"|(?:\b[a-z]:(?=\\))?(?:[\w.~$@+/%\u00c0-\u052f-]|[:\\](?=\w))+"
    ),
    # For speed: what can be nothing but an id, and so needs no other pattern.
    "only_id": r"^(?!.*(?:--|\.[a-z.]))[a-z][\w-]*/(?=.{7}|.*\d)[\w.-]*[a-z\d]$",
    "around_word": r"^(?:[-_+@]+|~~|\.{3,})|[._~:!?=]{1,9}$",
    "escaped": r"\\([/_])|%(?:25)*(2[356f]|3[adf])|\\[nrt](?![\w.-]*(?:\\[^nrt]|$))",
    "in_address": rf"[?&#= ]|/(?=https?:/)|\b/(?={_HUB})",
    "in_word": r"[/\\:@]",
    "on_hub": rf"^(?:(?:https?://|git@)?{_HUB}|hf://)|(?:^|[/\\])models--",
    "id_like": rf"^(?=.*[a-z])(?!\w/\w$)[\w{_LETTER}][\w+{_LETTER}-]*(?:/[\w.+@:{_LETTER}-]+)+/?$",
    "other_repo": rf"{_OTHER_REPO}|(?:\.co/|hf://)(?:dataset|space)s/",
    "idiom": (
        r"^(?:[a-z]{1,2}/[a-z]{1,2}|and/or|yes/no|pass/fail|os\.environ/.*|\d+/[a-z]{3}/\d+)$"
        r"|^[qh]\d/\d+$|/(?:s|sec|min|h|hr|hour|day|month)$"
        r"|\.(?:md|rst|txt|py|sh|ipynb|jsonl?|ya?ml|toml|csv|html|png|jpg|svg|jinja)$"
    ),
    "two_words": r"^[a-z]+/[a-z]+$",
    "family": r"^[a-z]{2,}",
    "digit": r"\d",
    # Names
    "wrapping": rf"""^\s*(?:{_BULLET})?[\s"'`*“‘\[]*|[\s"'`*”’\],]{{1,40}}$""",
    "aside": r"\([^()]*\)|<(?!br)[^<>]*>| [-:] .*",
    "between_names": r"[,;]|<br ?/?>| (?:and|or|[+&/]) ",
    "path": r"^[.~/]|[/\\]\S*[/\\]|^\w[:\\]",
    "no_name": (
        rf"^[^{_LETTER}]*$|^(?:(?:grand |sub)?totals?(?::? .*\d.*|:)?|sum|null|none|true|false)$"
        rf"|^(?:etc\.?|sep=.?|(?:(?:{_MODEL}|{_ITS})s?[ _]?)+)$|[${{]|{_SENTENCE}|{_OTHER_REPO}"
        rf"|^{_DATE}|(?:ed|\b(?:of|on|at|since|date)) {_DATE}"
    ),
    "sized": r"^[a-z][\w.-]*(?: [\w.]+){0,2}[ -]\d[\d.x]*b\b[^=/]*$",
    "sentence": _SENTENCE,
    # Lines
    "comment_line": _COMMENT_LINE,
    "comment": r'^((?:"[^"]*"|[^"])*?)(\s(?:#(?: |[\w.-]+/)|// ).*|<!--(?:(?!-->).)*-->\s*$)',
    "rule": _RULE,
    "no_row": rf"^ *$|{_COMMENT_LINE}|{_RULE}",
    "no_cells": rf"^  |^[\w., ]+ = |^(?:from|import|return|for) |^\S+ +# |{_SENTENCE}",
    "outer_pipes": r"^\s*\||\|\s*$",
    "date": _DATE,
    "lost_row": r"/[^\s,;|/]*(?:\t|[,;|](?! ))|[\t,;|][^\s,;|/]*/",
    "bullet": rf"^\s*(?:{_BULLET})?",
    "heading": r"^[^=,]*:$|^\[[\w.-]+\]$",
    "item": rf"^\s*{_BULLET}",
    "link": r"^\[[^\]]+\]\(",
    "fence": r"^\s*```+ *((?:ba|z)?sh\b|shell|console|powershell|py)?",
    "section": r"^\[([\w.-]+)\]$",
    "code": (
        rf"""^(?:(?:export |env |arg )?(?![\w.-]+/){_KEY}{_IS}|["'][^"']*["'] *:|[{{}}\]()<]|```"""
        r"""|\[(?![^\]]*\]\()|[^,;\t]*(?:(?:^| )--?[a-z]|[\w\]]\((?:\)|[^)]*["'=])| = |\\$))"""
    ),
    "program": (
        r"^\s*(?:#!/|import [\w{]|from \S+(?: import |[:/])|def \w+\(|class \w+[:(]|return\b"
        r"|print\(|(?:const|let|function) \w"
        r"""|\w[\w., ]{0,80}= *[\w.]+\(|[\w.]+\((?:$|\w*=|["']))"""
    ),
    # A flag, a key, an opening bracket with the name before it, a closing one, or a value.
    "token": (
        r"""["']?(--[\w-]+|vllm serve)["']?=?"""
        rf"|{_KEY}{_IS}|([\w.]{{0,80}}[(\[]|\{{)|([)\]}}])"
        r"""|("(?![\s,)\]}])(?:(?! --)[^"=])*"|'(?![\s,)\]}])(?:(?! --)[^'=])*'"""
        r"""|\$\{[^}]*\}|(?!\\(?:"|$))[^\s,()\[\]{}"']+)"""
    ),
    "default": r"\$\{\w+:?-([^{}]*)\}",
    "plain_value": r"""^ +(?!["'\[{>|])(?!.*(?:=|: |(?:^| )--\w))\S""",
    "variable": r"^[\w.*]+:?$",
    # Titles and keys, once `not_in_title` is taken out of them
    "not_in_title": f"[^{_LETTER}]",
    "says_model": f"{_MODEL}s?(?:{_ITS}s?)*$|^(?:(?:hf|hub|huggingface|repo)+ids?|vllmserve)$",
    "says_models": f"{_MODEL}(?:s|ids|names|list|map)$",
    "loads_model": "(?:frompretrained|loadmodel|^llm|sentencetransformer|snapshotdownload)$",
    "bare": f"^(?:(?:{_MODEL}|{_ITS})s?)+$",
    "label": f"^(?:{_MODEL}?name|id)$",
    "repo": "^(?:repo|id)$",
    "second": "fallback|backup|draft|alternative",
    "base": f"^(?:{_BASE})$",
    "spared": (
        f"^(?:{_BASE}|tokenizer{_ITS}*|servedmodelname|replaces|trainiumdetail"
        "|(?:note|comment|remark|description|dataset)s?)$"
    ),
    "setting": (
        "(?:type|precision|quantization|revision|version|region|device|backend|provider|driver|engine"
        "|format|mode|level|dir|host|key|token|secret|size|memory|timeout|image|volume|team|tag)s?$"
    ),
}
# How many lines tell whether a text is a table, and where its header is.
SAMPLE = 50
# Of two that fit a text equally well, the earlier wins.
SEPARATORS = (r"\t", r"\|", ";", ",", "  +")
# One cell and what ends it. A quote that is never closed is a character like any other.
CELL = r'(?: *"([^"]*(?:""[^"]*)*)" *|([^\n]*?))(SEPARATOR|\n)'
FOR_SCRIPTS = {"patterns": SOURCES, "separators": SEPARATORS, "cell": CELL, "sample": SAMPLE}

PATTERNS = Patterns(SOURCES, re.IGNORECASE | re.ASCII)
