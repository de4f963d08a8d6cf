"""Text that would do something if it were not kept as text."""

from support.data import row

TEXT = (
    "</pre></script></title>]]><img src=x onerror=window.ran=1><script>window.ran=1</script>"
    "\"' {{ 7*7 }} {% x %} @@root@@ **b** $(id) `id` \\ \x1b[31m\x07\u202e"
)
LONG_ID = f"{'o' * 96}/{'n' * 96}"
ROWS = [
    row("acme/error", "FAIL", error=f"{TEXT}\n  {'x' * 400}", packages=["fine", TEXT], run_py=TEXT),
    row("acme/label", TEXT, task=TEXT, torch=f"1{TEXT}"),
    row("acme/reason", "EXCLUDED", exclusion=TEXT),
    row("acme/error", target=TEXT),
    row("acme/stack", neuronx_cc=f"1{TEXT}", library=TEXT, library_version=TEXT),
    row("acme/error", neuronx_cc=f"1{TEXT}"),
    row(LONG_ID, "FAIL"),
    row(TEXT),
    *(row(name) for name in ("gpt2", "a/con", "a/index.html", "_a/.b")),
]
ROWS = [each | {TEXT: TEXT} for each in ROWS]
CARD = f"""---
license: mit
---
# Card
{TEXT}

[bad](javascript:window.ran=1) [file](data/a.parquet) ![pixel](https://example.org/a.png)
<iframe src="https://example.org"></iframe><style>*{{display:none}}</style>
<a href="https://example.org" onclick="window.ran=1" style="position:fixed" id="content">kept</a>
"""
