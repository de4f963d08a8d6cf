"""List the lines with which the dataset's test script reports how its run ended.

The script prints PASS as soon as any text comes out, and exits with 0 even if that text is wrong.
Its verdict is on the `cpu match` line that follows.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Outcome:
    """A line of the test script that tells how far a run got, and what that means.

    Attributes:
        id: Its name in the JSON of `explain`.
        stage: How far the run got. It "started", or "generated" text, or also "compared" that text
            with a CPU's. It "failed" if it crashed or the text was wrong.
        pattern: What the line has. The browser runs it too, under the rules in patterns.py.
        title: What happened, in one sentence for the user.
        meaning: What the user should make of that.
    """

    id: str
    stage: Literal["started", "generated", "compared", "failed"]
    pattern: str
    title: str
    meaning: str

    @property
    def went_well(self) -> bool:
        """Tell whether the run generated text that is not known to be wrong."""
        return self.stage in ("generated", "compared")


TOKENS_DIFFER = Outcome(
    "tokens-differ",
    "failed",
    r"cpu match: +N\b",
    "The tokens differ from the CPU's",
    "The model ran, but its output is wrong. That is a failure, although the script prints PASS "
    "and exits with 0.",
)
FAILED = Outcome(
    "failed",
    "failed",
    r"\b(?:LOAD|GENERATE) FAILED\b",
    "The run failed",
    "The script could not load the model, or could not generate text with it.",
)
MATCH = Outcome(
    "match",
    "compared",
    r"cpu match: +Y\b",
    "The run generated text, and its tokens match the CPU's",
    "On one core, that is the test for a pass.",
)
NEAR_TIE = Outcome(
    "near-tie",
    "compared",
    r"cpu match: +~",
    "The run generated text, and its tokens match the CPU's up to a near-tie",
    "At one token the CPU rated two choices almost alike, so rounding can explain the difference. "
    "Later tokens were not compared. We do not know whether the dataset counts this as a pass.",
)
NOT_COMPARED = Outcome(
    "not-compared",
    "compared",
    r"cpu match: +\?",
    "The run generated text, but the CPU run that checks it failed",
    "So nothing shows that the text is right. Read the output yourself, or fix the CPU run's error "
    "and run the script again.",
)
GENERATED = Outcome(
    "generated",
    "generated",
    r"\bPASS\b.{1,12}generated in \d",
    "The run generated text, but the log has no comparison with the CPU",
    "PASS only means that text came out. On one core a `cpu match` line should follow it. "
    "On several cores there may be none, so read the output yourself.",
)
UNFINISHED = Outcome(
    "unfinished",
    "started",
    r"\(tp=\d+[^()]*\) ===|\[support\] load OK",
    "The run started, but the log does not show that it generated text",
    "It may have been stopped, or the log may be cut short.",
)

# A line gets the first of these that it matches.
OUTCOMES = (TOKENS_DIFFER, FAILED, MATCH, NEAR_TIE, NOT_COMPARED, GENERATED, UNFINISHED)
