interface SiteData {
  /** Written by site/outputs/check_page.py. */
  check: {
    stacks: CheckedStack[];
    /** The place in `stacks` of the one that the page opens on. */
    defaultStack: number;
    /**
     * Each model's id, the place of its default stack, the places in `series` of its outcomes,
     * steps and remarks, and the place of its `facts`.
     */
    models: [string, number, number, number, number, number][];
    /** `acceptsBase` is whether to use a base that the list gives. Only then is there a licence. */
    facts: { isPrivate: boolean; acceptsBase: boolean; license: string | null }[];
    /** The same three series, for a name that the site does not know. */
    unknown: [number, number, number];
    /** Each has a number for every stack. One below zero repeats the last so many times. */
    series: number[][];
    outcomes: Outcome[];
    /** Next steps. A link may hold "{model}" and "{stack}", for those that were asked about. */
    steps: (Omit<Advice, "href"> & { link: string })[];
    /** What a plan needs of an answer, besides its status and its next step. */
    remarks: {
      cautions: string;
      notes: string;
      whyNoPass: string;
      isOwn: boolean;
      fit: StackFit;
    }[];
    /** For "before after" statuses: the name of the change, and whether it loses a pass. */
    changes: Record<string, [string, boolean]>;
    rules: ListRules;
    configKeys: Record<string, string>;
    markup: string;
    words: CheckWords;
  };
}

/** A stack that can be picked, with the names that present/plan.py gives it. */
interface CheckedStack {
  id: string;
  compiler: string;
  library: string;
  isPartial: boolean;
  /** Whether only own results have it. */
  isOwn: boolean;
  /** The id of the stack from which one would upgrade to it. */
  baseline: string;
  label: string;
  short: string;
  withSdk: string;
  compilerAlone: string;
  libraryAlone: string;
  compilerPin: string;
  libraryPin: string;
  partialNote: string;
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
  | "team_column"
  | "stage";

type ShapeName =
  | "not_letter"
  | "word"
  | "word_edges"
  | "escape"
  | "link"
  | "address_separator"
  | "hub_address"
  | "on_hub"
  | "owner_and_name"
  | "typical_name"
  | "other_repository"
  | "not_an_id"
  | "outer_markup"
  | "remark"
  | "name_separator"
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
  | "horizontal_rule"
  | "comment_line"
  | "comment_at_end";

/** The sentences that the page shares with the command. */
interface CheckWords {
  noModels: string;
  gguf: string;
  labelKey: string;
  title: string;
  groups: { need: string; title: string; caveat: string }[];
  decision: string;
  onStacks: string;
  onSeveral: string;
  withOriginals: string;
  isBest: string;
  noBest: string;
  better: string;
  gainInRunning: string;
  fewerRunning: string;
  gainInBases: string;
  noGain: string;
  passMeans: string;
  versions: string;
  oneSkipped: string;
  skipped: string;
  needsColumns: string[];
  instances: string;
  noInstance: string;
  modelColumn: string;
  untitledColumn: string;
  ourColumns: Record<"stack" | "status" | "step" | "instance" | "remarks", string>;
  csvColumns: string[];
  pins: string;
  otherLicence: string;
  partialStack: string;
  mostChoices: number;
  choicesTitle: string;
  choiceColumns: string[];
  differences: string;
  originalPasses: string;
  otherVersions: string;
  skippedTitle: string;
  provenance: string;
  /** Only on a site of made-up data. */
  madeUp?: string;
  sampleMark?: string;
  /** Only on a site with own results. */
  own?: string;
  ownCount?: string;
}
