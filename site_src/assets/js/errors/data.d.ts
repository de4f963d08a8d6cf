interface SiteData {
  /** Written by site/outputs/errors.py. */
  errors: {
    /** The tables that a log is read with, from the Python package `causes`. */
    rule: {
      patterns: Record<LogPatternName, string>;
      signs: Sign[];
      limits: {
        characters: number;
        lines: number;
        kept_at_each_end: number;
        words: number;
        relays: number;
      };
      known: KnownCause[];
      outcomes: RunOutcome[];
      setupMistakes: SetupMistake[];
    };
    causes: Cause[];
    /** A Lunr index of the causes, or null if there are none. */
    index: object | null;
    termPattern: string;
    mostSimilar: number;
    wording: {
      known: string;
      unknown: string;
      noError: string;
      noErrorHint: string;
      similar: string;
      codeKnown: string;
      codeCauses: string;
      vague: string;
      setupMistake: string;
      alsoAnError: string;
      severalRuns: string;
      truncated: string;
    };
  };
}

/** The keys of PATTERNS in causes/patterns.py, which explains each. */
type LogPatternName =
  | "advice"
  | "assertion"
  | "code"
  | "colour"
  | "continues"
  | "direct_cause"
  | "escape"
  | "exception"
  | "field"
  | "frame"
  | "hint_of_error"
  | "http"
  | "http_status"
  | "ignored"
  | "indented"
  | "level"
  | "line_end"
  | "missing"
  | "model_text"
  | "no_failure"
  | "noise"
  | "own_failure"
  | "prefix"
  | "pytest_summary"
  | "raised"
  | "reason"
  | "relay"
  | "relay_part"
  | "run_start"
  | "shell"
  | "space"
  | "token"
  | "token_with_file_names"
  | "traceback"
  | "vague"
  | "wrapping";

/** A kind of line that can give a failure's reason. causes/patterns.py explains the fields. */
interface Sign {
  pattern: string;
  level: string;
  take_last: boolean;
  may_be_vague: boolean;
  is_fatal: boolean;
  is_error: boolean;
}

/** A cause that logs word in several ways. */
interface KnownCause {
  id: string;
  title: string;
  pattern: string;
}

/** A line of the test script that tells how far a run got, and what that means. */
interface RunOutcome {
  id: string;
  /** One of "started", "generated", "compared" and "failed". */
  stage: string;
  pattern: string;
  title: string;
  meaning: string;
  /** Whether the run generated text that is not known to be wrong. */
  wentWell: boolean;
}

/** A fault of the machine, and what to do about it. */
interface SetupMistake {
  id: string;
  title: string;
  /** Commands in it stand between backticks. */
  advice: string;
  pattern: string;
}

/** The dataset's failures whose errors give the same reason. */
interface Cause {
  id: string;
  key: string;
  code: string | null;
  title: string;
  summary: string;
  vague: boolean;
  /** How many terms it has in the index. */
  termCount: number;
}
