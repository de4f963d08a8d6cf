/**
 * What Python writes for the scripts, which read it as `Lookup.data.<name>`.
 *
 * Each folder of scripts adds its own names to `SiteData`, in its own data.d.ts. These files are
 * for `tsc` alone. tests/site/test_script_types.py checks the data of built sites against them.
 */
interface SiteData {
  /** Written by site/outputs/common_assets.py. */
  map: {
    /** Paths from the site's root, some with gaps such as {model}. */
    paths: Record<PathName, string>;
    /** For each script, the files to load in order, with the script itself last. */
    scripts: Record<string, string[]>;
  };

  /** `FOR_SCRIPTS` in names/vocabulary.py. */
  words: {
    /** A regular expression for any method of quantization. */
    quantization: string;
    /** What to call a quantization whose method is not given. */
    unnamed: string;
    conversions: string[];
    /** Regular expressions for the ways to write an id that name the same weights. */
    sameWeights: string[];
    taskWords: Record<string, string[]>;
    chatWords: string[];
    /** Regular expressions for the words of a search such as "passes under 3b". */
    needWords: {
      status: Record<string, string>;
      atMost: string;
      atLeast: string;
      sizes: { words: string; filters: Record<string, string> }[];
      wishes: string;
      filler: string;
    };
  };

  /** Where the data came from, in words, and when it was pulled. */
  pull: { words: string; at: string | null };
}

/** The keys of `for_scripts` in present/urls.py. */
type PathName =
  | "home"
  | "stacks"
  | "search"
  | "models"
  | "errors"
  | "cause"
  | "model"
  | "badge"
  | "result"
  | "runPy"
  | "index"
  | "modelJson"
  | "ranking";

/** A result as lists show it. Written by site/packed_results.py. */
interface Outcome {
  status: string;
  note: string;
  cores: number | null;
  date: string | null;
}
