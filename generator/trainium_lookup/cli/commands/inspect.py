from trainium_lookup.read.dataset import read
from trainium_lookup.sources.loading import fetch, report_doubts
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.text import MADE_UP_NOTICE


def run(source: SourceOptions) -> None:
    dataset = read(fetch(source), source.settings)
    console.answer(f"{MADE_UP_NOTICE}\n\n" * dataset.made_up + str(dataset.report))
    dataset.require_usable()
    if source.strict:
        report_doubts(dataset, strict=True)
