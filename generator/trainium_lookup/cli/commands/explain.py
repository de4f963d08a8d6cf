import json
import sys

from trainium_lookup.cli.explanation import as_text
from trainium_lookup.lookup.log import explain, read_log
from trainium_lookup.present import causes
from trainium_lookup.read.dataset import VERDICTS
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console


def run(source: SourceOptions, *, file: str, as_json: bool) -> bool:
    if file == "-" and sys.stdin.isatty():
        console.note("Paste the log, then press Ctrl+D on a line of its own.")
    log = read_log(file)
    catalog = catalog_from(source, (*VERDICTS, "error"))
    found = explain(catalog.causes, log)
    if found.truncated:
        console.warn(causes.TRUNCATED)
    if as_json:
        console.answer(json.dumps(causes.explanation_json(found, sample=catalog.sample), indent=2))
    else:
        console.answer(as_text(found, sample=catalog.sample))
    return found.cause is not None
