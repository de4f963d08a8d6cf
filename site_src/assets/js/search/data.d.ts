interface SiteData {
  /** Written by site/outputs/search.py. */
  search: {
    models: SearchRow[];
    /** The facts that rows refer to by number. */
    words: (string | null)[];
    /** The results that rows refer to by number. The first stands for no result. */
    outcomes: Outcome[];
    testedTasks: string[];
    /** Whether any status is for a partial stack. */
    hasPartialStack: boolean;
    instances: string[];
    /** A Lunr index of the words in the models' names. */
    index: object;
    topics: Topic[];
    /** A Lunr index of the topics' texts. */
    topicIndex: object;
  };
}

/**
 * One model. Its facts are places in `words`: the task, the architecture, the licence, the instance,
 * the name of its stack if that is partial, and its own result if it has one.
 */
type SearchRow = [
  id: string,
  ownWords: string[] | null,
  placeOfOriginal: number,
  parameters: number | null,
  outcome: number,
  olderOutcome: number,
  ...facts: number[],
];

/** Whatever search finds that is not a model: an architecture, an error, a page or a list. */
interface Topic {
  kind: string;
  path: string;
  title: string;
  note: string;
  /** Searches that this topic answers better than any model. */
  aliases?: string[];
}
