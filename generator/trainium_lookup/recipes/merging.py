"""The steps that merge an adapter into its base, which gives a checkpoint that can be tried."""

import shlex
from collections.abc import Sequence

from trainium_lookup.recipes.steps import Step, Steps
from trainium_lookup.support.text import one_line

_CAUTION = (
    "No recipe is known for an adapter that is not merged. These commands have not been run on "
    "this adapter. If the base that they name is quantized, put the original in its place."
)
_MERGE = """\
python3 - {adapter} {base} <<'END'
import sys, peft, transformers
adapter, base = sys.argv[1:]
kind = getattr(transformers, transformers.AutoConfig.from_pretrained(base).architectures[0])
model = peft.PeftModel.from_pretrained(kind.from_pretrained(base), adapter)
model.merge_and_unload().save_pretrained("merged")
transformers.AutoProcessor.from_pretrained(base).save_pretrained("merged")
END"""
_FUSE = "mlx_lm.fuse --adapter-path {adapter} --model {base} --save-path merged"


def merge_steps(
    adapter: str, base: str, *, is_mlx: bool = False, source: Sequence[str] = ()
) -> Steps:
    """Return the steps that merge an adapter, which is a Hub id or a folder, into its base.

    `source` holds the options that tell `show` where its data is, such as `--sample`.
    """
    template = _FUSE if is_mlx else _MERGE
    merge = template.format(adapter=_quoted(adapter), base=_quoted(base))
    show = shlex.join(["trainium-lookup", "show", "./merged", "--save", ".", *source])
    steps = (
        Step(("Merge it.",), command=merge),
        Step(("Get the script and the steps for the merged model.",), command=show),
    )
    return Steps("Merge this adapter into its base first", _CAUTION, steps)


def _quoted(name: str) -> str:
    return shlex.quote(one_line(name, 4000))
