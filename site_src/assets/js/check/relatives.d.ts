interface SiteData {
  /** Written by site/outputs/relatives.py. Lists that many models share are given by number. */
  relatives: {
    /** Each model's id, and the number of its `asBase`. */
    models: [string, number][];
    asBase: AsBase[];
    /** Each model that the dataset ran: its id, its newest run, and the numbers of its passes. */
    runs: [string, NewestRun, number[]][];
    passes: Pass[];
    /** For a model that failed somewhere, the number of its failure's words on each stack. */
    failures: [string, (number | null)[]][];
    failureWords: string[];
    /** Every stack, newest first, with its two names. */
    stacks: { id: string; exact: string; short: string }[];
    families: [string, Family][];
    usualTasks: [string, string][];
    testedTasks: string[];
    limits: {
      sameSize: number;
      estimateError: number;
      perCore: number;
      mostCores: number;
      mostEvidence: number;
      shownEvidence: number;
      mostAlternatives: number;
    };
    config: {
      taskMarks: [string, string | null][];
      statedTasks: string[];
      otherFormats: Record<string, string>;
      quantizationKeys: string[];
    };
    size: {
      dimensions: Record<Dimension, string[]>;
      layerKinds: { keys: string[]; experts: unknown[]; dense: unknown[] };
      hybridKeys: string;
      irregularKeys: string;
      mostParameters: number;
      /** From which count on a unit is used, what it is worth, and its letter. */
      units: [number, number, string][];
    };
    words: {
      /** The two parts of each step's sentence, with gaps such as {model}. */
      steps: Record<string, [string, string]>;
      tryAnotherStack: [string, string];
      /** The two parts of a step that leads to no pass, and its link. */
      withoutAPass: Record<string, [string, string, string]>;
      how: string;
      where: string;
      byName: string;
      failedBase: string;
      failedOriginal: string;
      why: Record<string, string>;
      blockers: Record<string, string>;
      relations: Record<string, string>;
      declarations: Record<string, string>;
      instead: string;
      otherModels: string;
      noTask: string;
      nonePassed: string;
      evidence: string;
      nobodyRanIt: string;
      unknownBase: string;
      aboutOthers: string;
      noRelative: string;
      cannotCompare: string;
      sizeUnknown: string;
      larger: string;
      unusedCode: string;
      guess: string;
      path: string;
      nothingStated: string;
      notJson: string;
      /** How to try one's own checkpoint, and the command for it. */
      tryNote: string;
      tryCommand: string;
    };
  };
}

/** The keys of `DIMENSIONS` in inputs/checkpoints/size.py. */
type Dimension =
  | "width"
  | "layers"
  | "inner"
  | "denseInner"
  | "vocabulary"
  | "heads"
  | "keyValueHeads"
  | "headWidth"
  | "experts"
  | "expertInputWidth"
  | "expertInner"
  | "firstDenseLayers"
  | "expertLayerStep";

/** What a checkpoint takes over from the model that it was made from. */
interface AsBase {
  parameters: number | null;
  architecture: string | null;
  task: string | null;
  publisher: string | null;
  blockers: string[];
  /** How the model did, in words that follow its name. */
  howItDid: string;
  /** If the model is a copy: its original, and whether that was only matched by name. */
  copyOf: [string, boolean] | null;
  /** Only own results name the model. */
  isPrivate: boolean;
}

interface NewestRun {
  parameters: number | null;
  architecture: string | null;
  task: string | null;
  status: string;
  cores: number | null;
  /** What the status leaves out, such as a pass on another stack. */
  statusRemark: string;
  license: string | null;
}

interface Pass {
  stack: string;
  cores: number | null;
  instance: string | null;
}

/** The models of one architecture that were run. */
interface Family {
  tally: string;
  ids: string[];
  largestPass: number;
}
