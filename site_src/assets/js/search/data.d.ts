interface SiteData {
  /** Written by site/outputs/search.py. */
  search: {
    models: SearchRow[];
    /** The facts that rows refer to by number. */
    words: (string | null)[];
    /** The results that rows refer to by number. The first stands for no result. */
    outcomes: Outcome[];
    testedTasks: string[];
    instances: string[];
    /** A Lunr index of the words in the models' names. */
    index: object;
    topics: Topic[];
    /** A Lunr index of the topics' texts. */
    topicIndex: object;
  };
}

/** One model. Its facts are places in `words`: task, architecture, licence, instance, own result. */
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
