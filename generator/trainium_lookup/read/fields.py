"""Every guess about the dataset's columns: what they are called, and what they hold.

The rest of the package applies these, and parses numbers, dates and lists in any usual spelling.

A name is a regular expression, matched whole against a column's name without its case and
separators. Underscores here are only for the eye.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from trainium_lookup.read import software, values


@dataclass(frozen=True, slots=True)
class Field:
    """Something that a result needs, and how to find it.

    `loose` names could mean other things. They count only where no other name is present and
    the cells can be read as this field. A `certain` field's own name beats every other.
    `expected` is the column that it takes no guess to use, if that is not `name`. A struct may be
    about something else, so a `top_level` field is never sought in one. `free_text` may mention
    anything, other hardware included.
    """

    name: str
    read: Callable[..., Any]
    names: str
    loose: str = ""
    loose_cells: str = ""
    certain: bool = False
    expected: str = ""
    top_level: bool = False
    free_text: bool = False
    units: values.Units = field(default_factory=dict)
    assumed_unit: str | None = None

    def is_called(self, column: str, *, loosely: bool = False) -> bool:
        return self._match(self.loose if loosely else self.names, column) is not None

    def unit_in(self, column: str) -> str | None:
        """The unit that a column's name states."""
        if match := self._match(f"{self.names} {self.loose}", column):
            return match.groupdict().get("unit")
        words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", column).lower())
        return next((word for word in reversed(words) if word in self.units), None)

    def _match(self, names: str, column: str) -> re.Match[str] | None:
        pattern = "|".join(names.replace("_", "").split())
        unit = f"(?:(?:in)?(?P<unit>{'|'.join(self.units)}))?" if self.units else ""
        return re.fullmatch(f"(?:{pattern}){unit}", squashed(column)) if pattern else None


def squashed(column: str) -> str:
    return re.sub("[^a-z0-9]", "", column.lower())


_DEVICE = "(hbm|device|neuron|accelerator)(_mem(ory)?)?"
_USE = "(_usage|_used)?"

FIELDS = (
    Field(
        "model_id",
        values.model_id,
        "(hf_|hub_|hugging_face_)?(model|repo|repository|model_repo)(_id)? hub_id hf_id",
        loose="(model|repo)_(name|path|url)(_or_path)? checkpoint id name",
        certain=True,
        top_level=True,
    ),
    Field(
        "neuronx_cc",
        values.name,
        "(neuronx?_cc|(neuronx?_)?compiler)(_version|_ver)? cc_version versions?_neuronx_cc",
        loose="n?cc",
        certain=True,
    ),
    Field("library", values.slug, "(hf_)?(library|lib)(_name)?", "framework(_name)?", certain=True),
    Field(
        "library_version",
        values.name,
        "(hf_)?(library|lib)_(version|ver)",
        loose="framework_version",
        certain=True,
    ),
    Field(
        "result",
        values.name,
        "(test_|run_)?(result|status|outcome|verdict)",
        loose="state label",
        certain=True,
        top_level=True,
    ),
    Field(
        "neuron_cores",
        values.cores,
        "(num_|n_|number_of_)?(neuron_|logical_)?cores(_used)? (neuron_)?core_count",
        loose="(tp|ep|(tensor|expert)_parallel)(_size|_degree)? world_size",
        certain=True,
    ),
    # Certain for safety: without it, a pass on other hardware would count as one on trn2.
    Field(
        "target",
        values.name,
        "(neuron_|hardware_|hw_|compile_)?target target_(hardware|device|platform|instance)",
        loose="(hardware|hw|device|instance|accelerator|platform|chip)(_type|_family|_name)?",
        loose_cells=r"(?i)\b((trn|inf)\d|trainium|inferentia|[cgt]pu|cuda|nvidia|[abh]\d00)",
        certain=True,
    ),
    Field("task", values.slug, "(model_|hf_|hub_)?task(_name|_type)? pipeline(_tag|_task)?"),
    Field(
        "selected",
        values.flag,
        "(is_|in_)?(selected|selection)",
        loose="(is_)?(featured|curated|highlighted)",
    ),
    Field(
        "tested_at",
        values.moment,
        "(last_)?tested(_at|_on|_date) (test|run)_(date|timestamp|datetime) ran?_at run_at"
        " date_tested last_tested",
        loose="date timestamp datetime tested test_time (finished|completed|executed)_at",
    ),
    Field(
        "wall_time_s",
        values.seconds,
        "(total_|test_|run_|e2e_)?(wall(_clock)?(_time)?|duration|elapsed(_time)?)"
        " (total|execution|e2e)_time time_(taken|elapsed) (run|test)_time(?=(in)?[smh])",
        loose="(run_|test_)?time (total_)?(?=seconds|minutes)",
        units=values.SECONDS_IN,
        assumed_unit="seconds",
    ),
    Field(
        "hbm_peak_gb",
        values.gigabytes,
        f"(peak|max)_{_DEVICE}{_USE} {_DEVICE}_(peak|max){_USE} (peak|max)_mem(ory)?{_USE}"
        f" mem(ory)?_peak (device|neuron)_peak_mem(ory)? hbm{_USE}",
        loose=f"(device_|hbm_)?mem(ory)?{_USE}",
        units=values.GB_IN,
        assumed_unit="GB",
    ),
    Field(
        "error",
        values.message,
        "(errors?|err|exception|failure)(_message|_msg|_text|_log|_details?|_output|_reason)?"
        " (error_)?(traceback|stack_trace) fail_reason",
        loose="stderr (error|failure)_summary",
        free_text=True,
    ),
    Field(
        "exclusion",
        values.message,
        "exclusion(_reason)? (excluded?|skip|skipped)_(reason|because)"
        " reason_(excluded|skipped|for_exclusion) why_(excluded|skipped)",
        loose="reason",
        free_text=True,
    ),
    Field(
        "packages",
        software.packages,
        "(extra_|additional_|required_)?(pip_|python_)?"
        "(packages|pkgs|requirements|dependencies|deps)(_txt|_json|_list)?"
        " (extra_)?pip(_installs?|_extras)? install_(list|requires) extra_installs?",
        loose="extras install",
        expected="extra_packages",
        free_text=True,
    ),
    Field(
        "run_py",
        values.script,
        "run_py(_script|_source|_content)? (repro|reproducer)(_py|_code)?"
        " (run_|repro_|reproduce_|reproduction_|test_|python_|inference_)?"
        "script(_py|_text|_source|_content|_code)?",
        loose="(source_|python_)?code source snippet recipe",
        loose_cells=r"\bimport\b",
        free_text=True,
    ),
    Field(
        "versions",
        software.versions,
        "(stack_|software_|package_|component_|env_|neuron_)?versions(_json)?",
        loose="(software_|neuron_|tested_)?(stack|env|environment)(_json|_info)? software",
    ),
)
BY_NAME = {each.name: each for each in FIELDS}

# No row can be placed without these. The last three may also stand among the versions.
REQUIRED = ("model_id", "result", "neuronx_cc", "library", "library_version")
# A file with none of these holds no tests.
SIGNS_OF_TESTS = ("result", "neuronx_cc", "versions")
# pandas adds such columns to a file when it saves a frame with its index.
INDEX_COLUMN = re.compile("__index_level_")

# The result's labels, as lower-case words.
PASS_LABEL = re.compile(r"pass(ed)?")
EXCLUDED_LABEL = re.compile(r"(excluded?|skip(ped)?|not ?(run|tested)|untested)\b.*")
FAILURE_WORD = re.compile(
    r"\b(fail(s|ed|ing|ure)?|error(s|ed)?|timed? ?out|oom|out ?of ?memory|mismatch(ed)?"
    r"|crash(ed)?)\b"
)
# After one of these, a word of failure no longer plainly means one: NO_ERROR, PASS_WITH_ERRORS.
QUALIFIER_WORD = re.compile(r"\b(pass(ed)?|success\w*|ok|no|not|non|without|expected)\b")

# A column with no telling name is the script if its cells are Python like this.
SCRIPT_CELLS = re.compile(r"^(import \w|from [\w.]+ import )", re.MULTILINE)
TRACEBACK = "Traceback (most recent call last)"

# Hardware as a word of a value, and as a whole value. A CPU is the tests' own reference.
HARDWARE_WORD = re.compile(
    r"(?<![a-z0-9])((aws)?(trn[_-]?|inf|trainium[ _-]?)\d[a-z]?(\.?\d*xl(arge)?)?|inferentia\d?"
    r"|(nvidia|tesla)[ _-]?[a-z]\d+[a-z]?|tpu[ _-]?v\d\w?|[pg]\d[a-z]{0,3}\.\d*xlarge"
    r"|h[12]00|(?-i:[AB][12]00))(?![a-z0-9])",
    re.IGNORECASE,
)
HARDWARE_VALUE = re.compile(r"(aws.?)?trainium|cuda(:\d)?|[gt]pu|a100", re.IGNORECASE)
# What either of those holds, in a form that Arrow can search for.
HARDWARE_HINT = r"trn[_-]?\d|inf\d|trainium|inferentia|[abh][12]00|cuda|[gt]pu|nvidia|tesla|xlarge"
# A target that may have been meant as trn2.
NEARLY_TRN2 = re.compile(r"(trn|trainium)\W?2", re.IGNORECASE)
# Columns whose values are other models' ids, which may be named after hardware.
MODEL_COLUMN = re.compile(r"model|base|parent|repo|tokenizer|judge|checkpoint|hub|url", re.I)
# Columns that feed no field, and whose text may mention anything.
FREE_TEXT_COLUMN = re.compile(
    r"(|run|test|full|compiler?|build)logs?|std(out|err)|prompt|(generated|output)text|completion"
)
# In any other column, free text is told by its form.
SENTENCE = re.compile(r"(?<!\S)(?:[A-Za-z']+[,.]? ){3}[A-Za-z']+[,.]?(?!\S)")
# A line of a record and not of a log: JSON, one word, or a key with up to three.
RECORD_LINE = re.compile(
    r"^[ \t-]*+(\{.*\}|\S++|[\w.-]++ ?[:=] *\S++(?: [^\s#]++){0,2})(?: *#.*)?[ \r]*$", re.MULTILINE
)

_NOT_STATED = re.compile(r"n/?a|none|null|unknown|missing|not.?(found|installed)|tbd|\W*", re.I)

# Where no column names the library, the one of these that has a version is it.
LIBRARIES = ("transformers", "diffusers", "sentence-transformers")

# Columns that each hold the version of one part of the stack.
VERSION_COLUMN = re.compile(
    r"(py)?torch(neuronx|xla|vision|audio)?|nki|python|libneuronxla|transformers|diffusers"
    r"|sentencetransformers|(aws)?neuronx?(runtime(lib)?|driver|sdk|tools|collectives|dkms)"
    r"|(?!model|dataset|schema|script|test|harness|format|data)\w+version|versions?\w+"
)
VERSION_CELLS = re.compile(r"\s*v?\d")


@lru_cache(maxsize=1024)
def component_name(written: str) -> str:
    """`torchNeuronxVersion` and `versions.torch_neuronx` are both `torch-neuronx`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|\.", "-", written)
    bare = re.sub(r"^versions?-|-?version$|-ver$", "", values.slug(words[:200]))
    return {"neuronxcc": "neuronx-cc", "torchneuronx": "torch-neuronx"}.get(bare, bare or written)


@lru_cache(maxsize=1024)
def is_stated(part: str | None) -> bool:
    """Whether a part of a stack has a value, and not a word for the lack of one."""
    return part is not None and not _NOT_STATED.fullmatch(part)
