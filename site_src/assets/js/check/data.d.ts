interface SiteData {
  /** Written by site/outputs/check_page.py. */
  check: {
    stacks: CheckedStack[];
    /** The place in `stacks` of the one that the page opens on. */
    home: number;
    models: [string, number, number, number, number, 0 | 1 | 2][];
    unknown: [number, number, number];
    series: number[][];
    outcomes: Outcome[];
    steps: [string, string, string, string, string | null][];
    remarks: [string, string, boolean][];
    /** For "before after" statuses: the name of the change, and whether it loses a pass. */
    changes: Record<string, [string, boolean]>;
    rules: ListRules;
    configKeys: Record<string, string>;
    markup: string;
    words: CheckWords;
  };
}

/** The patterns of inputs/lists/vocabulary.py. */
interface ListRules {
  titles: Record<TitleKind, string>;
  shapes: Record<ShapeName, string>;
  commonWords: string[];
}

type TitleKind =
  | "model"
  | "many_models"
  | "identifier"
  | "label"
  | "second_model"
  | "base"
  | "path"
  | "ignored"
  | "setting"
  | "organisation"
  | "stage";

type ShapeName =
  | "not_letter"
  | "word"
  | "around_word"
  | "escape"
  | "link"
  | "inside_address"
  | "hub_address"
  | "on_hub"
  | "owner_and_name"
  | "typical_name"
  | "other_repository"
  | "not_an_id"
  | "wrapping"
  | "aside"
  | "between_names"
  | "folder"
  | "family"
  | "compound_word"
  | "model_suffix"
  | "name_with_size"
  | "placeholder"
  | "total"
  | "date"
  | "sentence"
  | "heading"
  | "model_word"
  | "year_or_quarter"
  | "bullet"
  | "opens_array"
  | "rule"
  | "comment_line"
  | "comment_at_end";

/** The sentences that the page shares with the command. */
interface CheckWords {
  noModels: string;
  gguf: string;
  title: string;
  headline: string;
  unchecked: string;
  needs: Record<string, string>;
  needsColumns: string[];
  instances: string;
  noInstance: string;
  provenance: string;
  modelsTitle: string;
  modelColumns: string[];
  stacksTitle: string;
  stackColumns: string[];
  mostColumns: number;
  best: string;
  noBest: string;
  lacks: string;
  marks: Record<string, string>;
  marksAre: string;
  key: string;
  passedOver: string;
  limits: string;
  csvColumns: string[];
  /** Only on a site of made-up data. */
  madeUp?: string;
  sampleMark?: string;
  /** Only on a site with own results. */
  own?: string;
  ownCount?: string;
}
