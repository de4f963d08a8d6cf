"""`show` with a checkpoint's folder."""

import json
import re
import shlex
import struct
from pathlib import Path

import pytest

from support import orcas
from support.checkpoint_cases import CASES, DISGUISED, EIGHT_B, LISTS, REFUSALS, adapter, config
from support.data import row
from support.facts import mentions
from support.schema import validator
from trainium_lookup.present import related


@pytest.fixture
def show(lookup, orca_site):
    def run(*arguments, status):
        return lookup("show", *arguments, "--from", orca_site / "snapshot.zip", status=status)

    return run


@pytest.fixture
def answer(show, orca_site):
    def run():
        found = json.loads(show("./ckpt", "--json", status=1).out)
        validator(orca_site, "show").validate(found)
        return found

    return run


def folder(text, name="config.json"):
    Path("ckpt").mkdir(exist_ok=True)
    Path("ckpt", name).write_text(text, encoding="utf-8")
    return "./ckpt"


def weights(name, *tensors):
    header = {
        f"t{n}": {"dtype": dtype, "shape": shape, "data_offsets": [0, 0]}
        for n, (dtype, shape) in enumerate(tensors)
    }
    encoded = json.dumps(header).encode()
    Path(f"ckpt/{name}.safetensors").write_bytes(struct.pack("<Q", len(encoded)) + encoded)


def words(ran):
    return " ".join(ran.out.split())


@pytest.mark.parametrize(("text", "stated", "blockers", "evidence"), CASES)
def test_a_checkpoint_is_untested_and_gets_its_relatives(show, text, stated, blockers, evidence):
    answer = json.loads(show(folder(text), "--json", status=1).out)
    keys = ("architecture", "base_model", "quantization", "custom_code")
    assert tuple(answer[key] for key in keys) == stated
    assert (answer["status"], answer["result"], answer["blockers"]) == ("untested", None, blockers)
    assert [each["model_id"] for each in answer["evidence"]] == [f"a/{name}" for name in evidence]


@pytest.mark.parametrize(("text", "cause"), [*REFUSALS, ("[]", "one JSON object")])
def test_a_config_that_says_too_little_is_an_error(show, text, cause):
    assert cause in show(folder(text), status=2).err


def test_a_folder_with_no_config_is_an_error(show):
    folder("", "notes.txt")
    for name in ("./ckpt", "ckpt"):
        assert "no config.json" in show(name, status=2).err
    assert "does not exist" in show("./gone", status=2).err


def test_a_folder_named_like_a_passing_model_is_still_untested(show):
    Path("a/mid").mkdir(parents=True)
    Path("a/mid/config.json").write_text(config(model_type="orca"))
    assert related.OWN_CHECKPOINT in words(show("a/mid", status=1))


def test_parameters_are_counted_from_the_headers_alone(show):
    folder(config(model_type="orca"))
    shards = {name: f"model-{name}.safetensors" for name in "ab"}
    folder(json.dumps({"weight_map": shards}), "model.safetensors.index.json")
    for name, file in shards.items():
        tensor = {"dtype": "BF16", "shape": [4 * orcas.B, 1], "data_offsets": [0, 8 * orcas.B]}
        header = json.dumps({name: tensor}).encode()
        Path("ckpt", file).write_bytes(struct.pack("<Q", len(header)) + header)
    answer = json.loads(show("ckpt/config.json", "--json", status=1).out)
    assert (answer["parameters"], answer["evidence"][0]["relation"]) == (8 * orcas.B, "same-size")
    Path("ckpt", shards["b"]).unlink()
    ran = show("ckpt", "--json", status=1)
    assert (json.loads(ran.out)["parameters"], "size is unknown" in ran.err) == (None, True)


@pytest.mark.parametrize(
    ("names", "size", "expected"),
    [
        (["consolidated"], 5, 5),
        (["m-00001-of-00002", "m-00002-of-00002", "adapter_model"], 5, 10),
        (["m-00001-of-00002"], 5, None),
        (["model"], -5, None),
        (["model"], 10**400, None),
    ],
)
def test_weights_with_no_index_count_only_if_they_are_whole(show, names, size, expected):
    folder(config(model_type="orca"))
    for name in names:
        header = json.dumps({name: {"dtype": "BF16", "shape": [size], "data_offsets": [0, 0]}})
        Path(f"ckpt/{name}.safetensors").write_bytes(
            struct.pack("<Q", len(header)) + header.encode()
        )
    assert json.loads(show("ckpt", "--json", status=1).out)["parameters"] == expected


def test_an_adapter_leads_to_its_bases_recipe_and_the_hub_hears_nothing_of_it(hub, lookup):
    out = lookup("show", folder(adapter("acme/big"), "adapter_config.json"), status=1).out
    assert re.search(r"Next step: Try[^.]*script[^.]*acme/big", out)
    assert not [each.path for each in hub.requests if "acme" in each.path or "ckpt" in each.path]
    assert not Path("snapshot").exists()


def test_check_does_not_pass_a_config_for_the_base_that_it_names(lookup, orca_site):
    arguments = ("check", "--file", "ckpt/config.json", "--from", orca_site / "snapshot.zip")
    for text in (config(_name_or_path="a/mid", model_type="orca"), *dict(DISGUISED)):
        folder(text)
        assert "show" in lookup(*arguments, status=2).err
    for name, text in LISTS.items():
        folder(text, name)
        assert "1 of 1 model" in lookup("check", "--file", f"ckpt/{name}", *arguments[3:]).out


@pytest.mark.parametrize(
    ("name", "content", "method"),
    [
        ("quantize_config.json", {"bits": 4}, "gptq"),
        ("quant_config.json", {"quant_method": "awq"}, "awq"),
        ("hf_quant_config.json", {"quantization": {"quant_algo": "FP8"}}, "modelopt"),
    ],
)
def test_a_quantizers_own_file_counts(answer, name, content, method):
    folder(config(model_type="orca"))
    folder(json.dumps(content), name)
    assert (answer()["quantization"], answer()["blockers"]) == (method, ["quantized"])


@pytest.mark.parametrize(
    ("tensor", "method"),
    [
        (("I32", [512, 4096]), "unnamed"),
        (("U8", [32, 64, 90, 16]), "unnamed"),
        (("F8_E4M3", [4096, 4096]), "fp8"),
        (("U8", [1, 1, 2048, 2048]), None),
        (("I64", [49, 49]), None),
    ],
)
def test_the_headers_tell_packed_weights_from_masks(show, answer, tensor, method):
    folder(config(model_type="orca"))
    weights("model", ("BF16", [orcas.B]), tensor)
    assert answer()["quantization"] == method
    assert ("bfloat16" in show("./ckpt", status=1).out) == (method is None)


@pytest.mark.parametrize("stated", ["base_model: a/mid", "base_model:\r\n- 'a/mid'"])
def test_a_fine_tune_names_its_base_in_its_card(answer, stated):
    folder(config(model_type="orca"))
    folder(f"\ufeff---\r\nlicense: mit\r\n{stated}\r\n---\r\n# Ours", "README.md")
    found = answer()
    assert (found["base_model"], found["parameters"]) == ("a/mid", 8 * orcas.B)
    assert (found["parameters_source"], found["next_step"]["model_id"]) == ("base", "a/mid")


def test_a_local_path_is_named_and_an_id_only_suggested(show, answer):
    folder(config(model_type="orca", _name_or_path="/data/models/Mid/"))
    assert mentions(show("./ckpt", status=1).out, "/data/models/Mid/", "local path")
    assert (answer()["base_model"], answer()["suggestions"]) == (None, ["a/mid"])
    assert "may be a/mid" in show(folder(adapter("C:\\w\\mid")), status=2).err


def test_a_base_that_the_user_gave_is_not_said_to_be_declared(show):
    out = words(show("acme/private", "--base", "a/mid", status=1))
    assert "a/mid, which passed" in out
    assert "declares" not in out


def test_a_models_own_config_does_not_make_it_its_derivative(show):
    out = words(show(folder(config(model_type="orca", _name_or_path="a/mid")), status=1))
    assert re.search(rf"{related.DECLARATIONS['source']} a/mid[^.]* passed\.", out)


def test_an_estimate_says_about_and_an_unused_code_says_so(show):
    text = config(model_type="orca", auto_map={"AutoModelForCausalLM": "x.Y"}, **EIGHT_B)
    out = words(show(folder(text), status=1))
    assert all(each in out for each in ("about 8B", "about 16.1 GB", "unused"))


def test_tied_embeddings_leave_a_fine_tune_the_size_of_its_base(answer):
    folder(config(model_type="orca", hidden_size=1000, num_hidden_layers=30, vocab_size=150_000))
    weights("model", ("BF16", [450_000_000]))
    nearest = answer()["evidence"][0]
    assert (nearest["model_id"], nearest["relation"]) == ("a/small", "same-size")


def test_a_file_with_only_a_value_head_does_not_count_towards_the_size(answer):
    folder(config(model_type="orca"))
    weights("value_head", ("F32", [4097]))
    assert answer()["parameters"] is None
    weights("model", ("BF16", [orcas.B]))
    assert answer()["parameters"] == orcas.B


def test_an_embedding_model_gets_no_instance(show, answer):
    folder(config(model_type="orca", architectures=["OrcaForCausalLM"], **EIGHT_B))
    folder("[]", "modules.json")
    assert answer()["blockers"] == ["task"]
    assert "trn2" not in show("./ckpt", status=1).out


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("orca.Q4_K_M.gguf", "GGUF\x03\x00", "a GGUF file"),
        ("model_index.json", config(_class_name="X", _diffusers_version="0.30"), "Diffusers"),
        ("params.json", config(dim=4096, n_layers=32, vocab_size=32000), "Mistral"),
    ],
)
def test_another_format_is_called_by_its_name(show, name, content, kind):
    folder(content, name)
    for path in ("./ckpt", f"ckpt/{name}"):
        assert kind in show(path, status=2).err


def test_a_config_under_another_name_is_read_without_the_files_beside_it(show):
    folder(config(model_type="orca", **EIGHT_B), "other.json")
    weights("model", ("BF16", [5]))
    ran = show("ckpt/other.json", "--save", ".", status=1)
    assert ("about 8B" in ran.out, Path("try.py").exists()) == (True, False)


def test_either_config_of_a_folder_stands_for_the_folder(show):
    folder(config(model_type="orca"))
    folder(adapter("a/mid"), "adapter_config.json")
    assert "merged" in show("ckpt/config.json", "--save", ".", status=1).err


def test_an_mlx_adapter_is_fused_by_its_own_tool(show):
    out = show(folder(config(model="a/mid"), "adapter_config.json"), status=1).out
    assert ("mlx_lm.fuse --adapter-path" in out, "peft" in out) == (True, False)


@pytest.mark.parametrize(("tags", "action"), [("[awq]", "use-original"), ("[awq, sft]", "replace")])
def test_a_quantized_fine_tune_is_no_copy_of_its_base(answer, tags, action):
    folder(config(model_type="orca", quantization_config={"quant_method": "awq"}))
    folder(f"---\nbase_model: a/mid\ntags: {tags}\n---\n", "README.md")
    assert answer()["next_step"]["action"] == action


@pytest.mark.parametrize("named", ["/data/models/mid", None])
def test_an_adapter_whose_base_the_user_names_must_still_be_merged(show, named):
    folder(config(peft_type="LORA", base_model_name_or_path=named), "adapter_config.json")
    assert "--base" in show("./ckpt", status=2).err
    assert "merge_and_unload" in show("./ckpt", "--base", "a/mid", "--save", ".", status=1).out
    assert not Path("try.py").exists()


def test_a_script_that_cannot_be_adapted_leads_to_the_tested_one(lookup):
    script = "import os, transformers\ntransformers.AutoModel.from_pretrained('a/mid')\nos.sync()\n"
    orcas.write(Path("snapshot"), [row("a/mid", run_py=script)])
    folder(config(model_type="orca", _name_or_path="a/mid"))
    ran = lookup("show", "./ckpt", "--offline", status=1)
    assert mentions(words(ran), "by hand", "os.sync", "copy of your checkpoint")
    (command,) = re.findall(r"trainium-lookup (show .*--save \.)", ran.out)
    lookup(*shlex.split(command))
    assert Path("run.py").read_text() == script
