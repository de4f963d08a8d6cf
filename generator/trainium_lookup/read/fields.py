"""Every guess about the dataset's columns: what they are called, and what they hold.

A *field* is one fact of a result, such as its model's id. The other modules of this package only
apply these guesses.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from trainium_lookup.read import software, values
from trainium_lookup.records import Status

# This matches between the words of a name such as wallTimeMs, but not inside GiB.
_CAMEL_CASE_BOUNDARY = re.compile("(?<=[a-z])(?=[A-Z][a-z])")


@dataclass(frozen=True, slots=True)
class Field:
    """One fact of a result, with the ways to find its column and to read its cells."""

    name: str
    # This converts a cell, or raises `values.Unreadable`.
    read: Callable[..., Any]
    # These are regular expressions with spaces between them. Each is matched against a column's
    # whole name, without its case and separators, so an underscore here is only for the eye.
    names: str
    # These are written like `names`, but could mean other things too. They count only if no column
    # has one of `names`, and if the column's cells fit the field.
    vague_names: str = ""
    # Cells fit if one of them contains this pattern. Without a pattern, most must be readable.
    cell_pattern: str = ""
    # A column that is called exactly `name` wins, even where another could be the field too.
    exact_name_wins: bool = False
    # A column that is called this, or `name`, is not reported as a guess.
    expected_column: str = ""
    # A struct may be about something else: `judge.model` is not the model that was tested.
    never_in_struct: bool = False
    # The cells may mention anything, so they are not searched for the names of other hardware.
    free_text: bool = False
    # These are the units that a column's name may state, and the one to assume if it states none.
    units: values.Units = field(default_factory=dict)
    assumed_unit: str | None = None

    def is_called(self, column: str) -> bool:
        """Tell whether a column has one of this field's clear names."""
        return self._match(self.names, column) is not None

    def is_vaguely_called(self, column: str) -> bool:
        """Tell whether a column has one of this field's vague names."""
        return self._match(self.vague_names, column) is not None

    def unit_in(self, column: str) -> str | None:
        """Return the unit that a column's name states, such as `ms` in `elapsed_ms`."""
        if match := self._match(f"{self.names} {self.vague_names}", column):
            return match.groupdict().get("unit")
        # A column that the user named may be called anything, so take its last word that is a unit.
        words = re.findall("[a-z]+", _CAMEL_CASE_BOUNDARY.sub(" ", column).lower())
        return next((word for word in reversed(words) if word in self.units), None)

    def reader(self, unit: str | None) -> Callable[[Any], Any]:
        """Return the function that reads a cell of a column whose numbers are in `unit`."""
        return partial(self.read, scale=self.units[unit]) if unit else self.read

    def _match(self, names: str, column: str) -> re.Match[str] | None:
        """Match a column against any of `names`, which one of the field's units may follow."""
        if not names:
            return None
        any_name = "|".join(names.replace("_", "").split())
        unit = f"(?:(?:in)?(?P<unit>{'|'.join(self.units)}))?" if self.units else ""
        return re.fullmatch(f"(?:{any_name}){unit}", without_separators(column))


def without_separators(column: str) -> str:
    """Reduce a column's name to lower-case letters and digits."""
    return re.sub("[^a-z0-9]", "", column.lower())


# These are parts of the names for peak memory, as in peak_device_memory_used.
_DEVICE = "(hbm|device|neuron|accelerator)(_mem(ory)?)?"
_USE = "(_usage|_used)?"

FIELDS = (
    Field(
        "model_id",
        values.model_id,
        "(hf_|hub_|hugging_face_)?(model|repo|repository|model_repo)(_id)? hub_id hf_id",
        vague_names="(model|repo)_(name|path|url)(_or_path)? checkpoint id name",
        exact_name_wins=True,
        never_in_struct=True,
    ),
    Field(
        "neuronx_cc",
        values.short_text,
        "(neuronx?_cc|(neuronx?_)?compiler)(_version|_ver)? cc_version versions?_neuronx_cc",
        vague_names="n?cc",
        exact_name_wins=True,
    ),
    Field(
        "library",
        values.slug,
        "(hf_)?(library|lib)(_name)?",
        vague_names="framework(_name)?",
        exact_name_wins=True,
    ),
    Field(
        "library_version",
        values.short_text,
        "(hf_)?(library|lib)_(version|ver)",
        vague_names="framework_version",
        exact_name_wins=True,
    ),
    Field(
        "result",
        values.short_text,
        "(test_|run_)?(result|status|outcome|verdict)",
        vague_names="state label",
        exact_name_wins=True,
        never_in_struct=True,
    ),
    Field(
        "neuron_cores",
        values.cores,
        "(num_|n_|number_of_)?(neuron_|logical_)?cores(_used)? (neuron_)?core_count",
        vague_names="(tp|ep|(tensor|expert)_parallel)(_size|_degree)? world_size",
        exact_name_wins=True,
    ),
    # Without this column, a pass on other hardware would count as one on trn2.
    Field(
        "target",
        values.short_text,
        "(neuron_|hardware_|hw_|compile_)?target target_(hardware|device|platform|instance)",
        vague_names="(hardware|hw|device|instance|accelerator|platform|chip)(_type|_family|_name)?",
        cell_pattern=r"(?i)\b((trn|inf)\d|trainium|inferentia|[cgt]pu|cuda|nvidia|[abh]\d00)",
        exact_name_wins=True,
    ),
    Field("task", values.slug, "(model_|hf_|hub_)?task(_name|_type)? pipeline(_tag|_task)?"),
    Field(
        "selected",
        values.flag,
        "(is_|in_)?(selected|selection)",
        vague_names="(is_)?(featured|curated|highlighted)",
    ),
    Field(
        "tested_at",
        values.timestamp,
        "(last_)?tested(_at|_on|_date) (test|run)_(date|timestamp|datetime) ran?_at run_at"
        " date_tested last_tested",
        vague_names="date timestamp datetime tested test_time (finished|completed|executed)_at",
    ),
    Field(
        "wall_time_s",
        values.seconds,
        "(total_|test_|run_|e2e_)?(wall(_clock)?(_time)?|duration|elapsed(_time)?)"
        " (total|execution|e2e)_time time_(taken|elapsed) (run|test)_time(?=(in)?[smh])",
        vague_names="(run_|test_)?time (total_)?(?=seconds|minutes)",
        units=values.SECONDS_PER_UNIT,
        assumed_unit="seconds",
    ),
    Field(
        "hbm_peak_gb",
        values.gigabytes,
        f"(peak|max)_{_DEVICE}{_USE} {_DEVICE}_(peak|max){_USE} (peak|max)_mem(ory)?{_USE}"
        f" mem(ory)?_peak (device|neuron)_peak_mem(ory)? hbm{_USE}",
        vague_names=f"(device_|hbm_)?mem(ory)?{_USE}",
        units=values.GB_PER_UNIT,
        assumed_unit="GB",
    ),
    Field(
        "error",
        values.error_or_reason,
        "(errors?|err|exception|failure)(_message|_msg|_text|_log|_details?|_output|_reason)?"
        " (error_)?(traceback|stack_trace) fail_reason",
        vague_names="stderr (error|failure)_summary",
        free_text=True,
    ),
    Field(
        "exclusion",
        values.error_or_reason,
        "exclusion(_reason)? (excluded?|skip|skipped)_(reason|because)"
        " reason_(excluded|skipped|for_exclusion) why_(excluded|skipped)",
        vague_names="reason",
        free_text=True,
    ),
    Field(
        "packages",
        software.packages,
        "(extra_|additional_|required_)?(pip_|python_)?"
        "(packages|pkgs|requirements|dependencies|deps)(_txt|_json|_list)?"
        " (extra_)?pip(_installs?|_extras)? install_(list|requires) extra_installs?",
        vague_names="extras install",
        expected_column="extra_packages",
        free_text=True,
    ),
    Field(
        "run_py",
        values.script,
        "run_py(_script|_source|_content)? (repro|reproducer)(_py|_code)?"
        " (run_|repro_|reproduce_|reproduction_|test_|python_|inference_)?"
        "script(_py|_text|_source|_content|_code)?",
        vague_names="(source_|python_)?code source snippet recipe",
        cell_pattern=r"\bimport\b",
        free_text=True,
    ),
    Field(
        "versions",
        software.versions,
        "(stack_|software_|package_|component_|env_|neuron_)?versions(_json)?",
        vague_names="(software_|neuron_|tested_)?(stack|env|environment)(_json|_info)? software",
    ),
)
BY_NAME = {each.name: each for each in FIELDS}

# Every row needs these. The last three make up its stack, and may also come from a column that
# lists the versions of several packages.
REQUIRED = ("model_id", "result", "neuronx_cc", "library", "library_version")
# A file with none of these fields is about something else, and is skipped.
SIGNS_OF_RESULTS = ("result", "neuronx_cc", "versions")
# pandas adds such columns to a file when it saves a frame with its index.
INDEX_COLUMN = re.compile("__index_level_")

# These are matched against a label of the `result` column, written as lower-case words.
PASS_LABEL = re.compile(r"pass(ed)?")
EXCLUDED_LABEL = re.compile(r"(excluded?|skip(ped)?|not ?(run|tested)|untested)\b.*")
FAILURE_WORD = re.compile(
    r"\b(fail(s|ed|ing|ure)?|error(s|ed)?|timed? ?out|oom|out ?of ?memory|mismatch(ed)?"
    r"|crash(ed)?)\b"
)
# After one of these, a word of failure no longer plainly means one: NO_ERROR, PASS_WITH_ERRORS.
QUALIFIER_WORD = re.compile(r"\b(pass(ed)?|success\w*|ok|no|not|non|without|expected)\b")

# If no column is named like a script, one whose cells import modules is taken for it. A traceback
# may quote such a line too, so it never counts.
SCRIPT_CELLS = re.compile(r"^(import \w|from [\w.]+ import )", re.MULTILINE)
TRACEBACK = "Traceback (most recent call last)"

# This finds the name of a chip or an instance type among other words: trn1, inf2.xlarge, H100.
# The CPU is left out, since every test compares its output with the CPU's.
HARDWARE_WORD = re.compile(
    r"(?<![a-z0-9])((aws)?(trn[_-]?|inf|trainium[ _-]?)\d[a-z]?(\.?\d*xl(arge)?)?|inferentia\d?"
    r"|(nvidia|tesla)[ _-]?[a-z]\d+[a-z]?|tpu[ _-]?v\d\w?|[pg]\d[a-z]{0,3}\.\d*xlarge"
    r"|h[12]00|(?-i:[AB][12]00))(?![a-z0-9])",
    re.IGNORECASE,
)
# These names count as hardware only if they are a whole value.
HARDWARE_VALUE = re.compile(r"(aws.?)?trainium|cuda(:\d)?|[gt]pu|a100", re.IGNORECASE)
# Whatever those two match contains this, which is simple enough for Arrow to search a column for.
HARDWARE_HINT = r"trn[_-]?\d|inf\d|trainium|inferentia|[abh][12]00|cuda|[gt]pu|nvidia|tesla|xlarge"
# A target that may have been meant as trn2.
NEARLY_TRN2 = re.compile(r"(trn|trainium)\W?2", re.IGNORECASE)
# Columns whose values are other models' ids, which may be named after hardware.
MODEL_COLUMN = re.compile(r"model|base|parent|repo|tokenizer|judge|checkpoint|hub|url", re.I)
# Columns that give no field, and whose text may mention anything.
FREE_TEXT_COLUMN = re.compile(
    r"(|run|test|full|compiler?|build)logs?|std(out|err)|prompt|(generated|output)text|completion"
)
# In any other column, four plain words in a row are taken for free text.
SENTENCE = re.compile(r"(?<!\S)(?:[A-Za-z']+[,.]? ){3}[A-Za-z']+[,.]?(?!\S)")
# A line that looks like data and not like a log: JSON, one word, or a key with up to three words.
DATA_LINE = re.compile(
    r"^[ \t-]*+(\{.*\}|\S++|[\w.-]++ ?[:=] *\S++(?: [^\s#]++){0,2})(?: *#.*)?[ \r]*$", re.MULTILINE
)

# This matches what a cell may say in place of a value: N/A, "not installed", or only punctuation.
_NOT_STATED = re.compile(r"n/?a|none|null|unknown|missing|not.?(found|installed)|tbd|\W*", re.I)

# If no column names a row's library, it is whichever of these the row gives a version for.
LIBRARIES = ("transformers", "diffusers", "sentence-transformers")

# Columns that each hold the version of one package, such as `torch` or `numpy_version`. The name is
# matched without its case and separators.
VERSION_COLUMN = re.compile(
    r"(py)?torch(neuronx|xla|vision|audio)?|nki|python|libneuronxla|transformers|diffusers"
    r"|sentencetransformers|(aws)?neuronx?(runtime(lib)?|driver|sdk|tools|collectives|dkms)"
    r"|(?!model|dataset|schema|script|test|harness|format|data)\w+version|versions?\w+"
)
# Such a column counts only if it is empty, or if a cell starts like a version.
VERSION_CELLS = re.compile(r"\s*v?\d")

# Packages whose names a column may write without their hyphen.
_NAMES_RUN_TOGETHER = {"neuronxcc": "neuronx-cc", "torchneuronx": "torch-neuronx"}


def classify(label: str | None, labels: Mapping[str, str]) -> Status:
    """Return the status that a label of the `result` column stands for, or `other` if in doubt.

    `labels` is the user's setting that gives labels their statuses. It wins over any guess.
    """
    if label is None:
        return Status.OTHER
    for known, status in labels.items():
        if known.casefold() == label.casefold():
            return Status(status)
    if PASS_LABEL.fullmatch(label.lower()):
        return Status.PASS
    # Capitals may start new words, as in CompileError, or mean nothing, as in fAiL.
    split_at_capitals = re.sub(r"(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z])", " ", label)
    for spelling in (label, split_at_capitals):
        words = " ".join(re.findall(r"[a-z0-9]+", spelling.lower()))
        if EXCLUDED_LABEL.fullmatch(words):
            return Status.EXCLUDED
        failure = FAILURE_WORD.search(words)
        if failure and not QUALIFIER_WORD.search(words[: failure.start()]):
            return Status.FAIL
    return Status.OTHER


@lru_cache(maxsize=1024)
def package_name(written: str) -> str:
    """Return the package that a column or key is named after, as pip spells it.

    `torchNeuronxVersion` and `versions.torch_neuronx` both give `torch-neuronx`.
    """
    hyphenated = _CAMEL_CASE_BOUNDARY.sub("-", written).replace(".", "-")
    slug = values.slug(hyphenated[: values.LONGEST_NAME])
    package = re.sub(r"^versions?-|-?version$|-ver$", "", slug)
    return _NAMES_RUN_TOGETHER.get(package, package) or written


@lru_cache(maxsize=1024)
def has_real_value(cell: str | None) -> bool:
    """Tell whether a cell has a value, and not a word for the lack of one, such as "N/A"."""
    return cell is not None and not _NOT_STATED.fullmatch(cell)
