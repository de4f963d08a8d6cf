"""The steps that merge an adapter into its base, which gives a checkpoint that can be tried."""

import shlex
from collections.abc import Sequence

from trainium_lookup.recipes.steps import LONGEST_PATH, Step, Steps
from trainium_lookup.support.text import one_line

_CAUTION = (
    "No recipe is known for an adapter that is not merged. These commands have not been run on "
    "this adapter. If the base that they name is quantized, put the original in its place."
)
# PEFT's own AutoPeftModel classes are not used: there is none for a vision model, and they take no
# other base than the one that the adapter names.
_MERGE = """\
python3 - {adapter} {base} <<'END'
import os, sys, peft, transformers
adapter, base = sys.argv[1:]
if os.path.exists("merged"):
    sys.exit("./merged exists. Move it away first.")
config = transformers.AutoConfig.from_pretrained(base)
model = getattr(transformers, config.architectures[0]).from_pretrained(base)
# An adapter that added tokens holds embeddings of another size.
embeddings = model.get_input_embeddings()
name = next(name for name, part in model.named_modules() if part is embeddings)
for key, tensor in peft.load_peft_weights(adapter, device="cpu").items():
    if "." + name + "." in key and key.endswith(".weight"):
        model.resize_token_embeddings(len(tensor))
model = peft.PeftModel.from_pretrained(model, adapter).merge_and_unload()
model.save_pretrained("merged")
transformers.AutoProcessor.from_pretrained(base).save_pretrained("merged")
# An adapter's own tokenizer and chat template replace those of the base.
if transformers.utils.has_file(adapter, "tokenizer_config.json"):
    transformers.AutoTokenizer.from_pretrained(adapter).save_pretrained("merged")
with open("merged/README.md", "w") as card:
    print("---", "base_model: " + base, "---", sep="\\n", file=card)
END"""
# An adapter that was trained with Apple's MLX is merged by that library's own command.
_FUSE = "mlx_lm.fuse --adapter-path {adapter} --model {base} --save-path merged"


def merge_steps(
    adapter: str, base: str, *, is_mlx: bool = False, source: Sequence[str] = ()
) -> Steps:
    """Return the steps that merge an adapter, which is a Hub id or a folder, into its base.

    `source` holds the options that tell `show` where its data is, such as `--sample`.
    """
    tool, template = ("mlx-lm", _FUSE) if is_mlx else ("peft", _MERGE)
    merge = template.format(adapter=_quoted(adapter), base=_quoted(base))
    show = shlex.join(["trainium-lookup", "show", "./merged", "--save", ".", *source])
    steps = (
        Step(("Install the tool.",), ("Merging needs no Trainium.",), f"pip install {tool}"),
        Step(("Merge the adapter.",), command=merge),
        Step(("Get the script and the steps for the merged model.",), command=show),
    )
    return Steps("Merge this adapter into its base first", _CAUTION, steps)


def _quoted(name: str) -> str:
    """Quote an id or a path for a shell."""
    return shlex.quote(one_line(name, LONGEST_PATH))
