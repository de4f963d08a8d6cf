interface SiteData {
  /** Written by site/outputs/all_models.py. */
  models: {
    /** Every model, most downloaded first. Each of `texts` is a position in `words`. */
    rows: [id: string, parameters: number | null, downloads: number | null, ...texts: number[]][];
    words: (string | null)[];
    /** The instance types, smallest first. */
    instances: string[];
  };
}

/** What a table can filter or sort a row by, under the keys of its columns and filters. */
type RowValues = Record<string, string | number | null>;

/** A model in a table that listing.js filters and sorts. */
interface TableModel {
  id: string;
  task: string | null;
  values: RowValues;
}

/** A drop-down list that filters a table. */
interface TableFilter {
  /** Its name in the address. */
  name: string;
  label: string;
  /** The text of the option that filters nothing. */
  any: string;
  /** The values of the options that it always offers. */
  options: string[];
  /** Return an option's text. */
  describe(value: string): string;
  /** Turn what was typed in the address into an option's value, or null if it means nothing. */
  read(typed: string): string | null;
  /** Whether a row stays when `chosen` is chosen. Without this, filters.js decides. */
  keeps?(values: RowValues, chosen: string): boolean;
}
