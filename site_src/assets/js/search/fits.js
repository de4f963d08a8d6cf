/**
 * The ways in which typed words can fit one model's name. names.js puts them in order.
 *
 * @requires spelling
 *
 * @typedef {Spelling & {id: string, heads: number[]}} Name
 *   The spelling of a whole id. `heads` are where the name proper starts: after the owner, and
 *   after a first word that only repeats the owner, as in "meta-lynx/Meta-Lynx-3".
 * @typedef {Spelling & {ends: Edge, isVersion: boolean, isSize: boolean}} Part
 * @typedef {Part & {parts: Part[], words: string[], hasNumber: boolean, cuts: number[],
 *   ownerless: Spelling}} Typed
 * @typedef {(name: Name, typed: Typed) => boolean} Fit
 */
Lookup.fits = (() => {
  const { of, isCut, isStart, isEnd, hasWord, shared, find, isSlip } = Lookup.spelling;
  const anywhere = () => true;

  /** @param {string} modelId @returns {Name} */
  function name(modelId) {
    const id = modelId.toLowerCase();
    const slash = id.indexOf("/") + 1;
    const head = id.slice(0, slash).replace(/[^a-z\d]/g, "").length;
    const first = /^[a-z]{3,}(?=[-_][a-z]{3,}[^a-z])/.exec(id.slice(slash))?.[0];
    const heads = slash && first && id.startsWith(first) ? [head, head + first.length] : [head];
    const { text, gaps, letters } = of(id);
    return { text, gaps, letters, id, heads };
  }

  /**
   * @param {string} written
   * @param {boolean} isLast  a last word may be half typed
   * @returns {Part}
   */
  function part(written, isLast) {
    const { text, gaps, letters } = of(written);
    const endsInSize = /\d[kmbt]$/.test(text);
    const ends = isLast && /[a-z]$/.test(text) && !endsInSize ? anywhere : isEnd;
    const isSize = /^[\d.]+[kmbt]$/.test(written);
    return { text, gaps, letters, ends, isSize, isVersion: /^\d\d?(?:\.\d+)*$/.test(written) };
  }

  /**
   * @param {string} words  a space after the last says that it is whole
   * @param {(word: string) => boolean} isFamily
   * @returns {Typed}
   */
  function typed(words, isFamily) {
    const mayGoOn = !words.endsWith(" ");
    const whole = part(words, mayGoOn);
    const pieces = words.match(/(?:\d[._](?=\d)|[a-z\d])+/g) ?? [];
    return {
      ...whole,
      parts: pieces.map((piece, at) => {
        const each = part(piece, mayGoOn && at === pieces.length - 1 && piece.length > 1);
        // "instruct 2.5" may ask for any family's 2.5, but "gpt 3.5" asks for that of GPT.
        const isFree = each.isVersion && piece.includes(".") && !(at && isFamily(pieces[at - 1]));
        return { ...each, isVersion: each.isVersion && !isFree };
      }),
      words: words.match(/[a-z]+/g) ?? [],
      hasNumber: /\d/.test(words),
      cuts: [...whole.text].map((_, at) => at).filter((at) => isStart(whole, at)),
      ownerless: of(words.replace(/^[^/]*\/(?!.*\/)/, "")),
    };
  }

  /**
   * How far what was typed spells the start of a name, with or without the start of its owner.
   * @param {Name} name @param {Spelling} typed
   * @returns {?{end: number, at: number}}  where they part, in `typed` and in `name`
   */
  function opening(name, typed, from = 0, anyGap = false) {
    const owned = Math.min(shared(name, 0, typed, from), name.heads[0]);
    let best = null;
    for (let skip = 0; skip <= owned; skip++) {
      if (skip && skip < name.heads[0] && (skip < 3 || !isCut(typed, from + skip))) continue;
      for (const head of name.heads) {
        const length = shared(name, head, typed, from + skip, anyGap);
        const end = from + skip + length;
        if (length && end > (best?.end ?? 0)) best = { end, at: head + length };
      }
    }
    return best;
  }

  /** @param {Name} name @param {Spelling} typed */
  function isWholeName(name, typed) {
    const opened = opening(name, typed, 0, true);
    return opened?.end === typed.text.length && opened.at === name.text.length;
  }

  /** @param {Name} name @param {Typed} typed @param {Edge} ends */
  function opens(name, typed, ends = typed.ends) {
    const opened = opening(name, typed);
    return opened?.end === typed.text.length && ends(name, opened.at);
  }

  /** @type {Fit} */
  const isOwner = (name, { text }) => name.heads[0] === text.length && name.text.startsWith(text);

  /** @param {Name} name @param {Spelling} typed @param {Edge} ends */
  const hasInARow = (name, typed, ends) => find(name, typed, isStart, ends) >= 0;

  /**
   * Anywhere in it, but not inside its owner alone, nor as "clip" is in "Eclipse".
   * @param {Name} name @param {Typed} typed @param {Edge} mayStart
   */
  function hasPiece(name, typed, mayStart = anywhere) {
    const { text, cuts, ends } = typed;
    const pastOwner = Math.max(name.heads[0] - text.length + 1, 0);
    const starts = text[0] < "a" ? isStart : mayStart;
    if (find(name, typed, starts, cuts.length > 1 ? ends : isEnd, pastOwner) < 0) return false;
    // A few letters that run across a gap are an accident.
    return text.length > 5 || cuts.length > 1 || name.id.includes(text);
  }

  /** Tell whether all of a name was typed but its first few letters. @type {Fit} */
  function lacksOnlyItsStart(name, { text }) {
    const lacking = name.text.length - name.heads[0] - text.length;
    return lacking <= 3 && name.text.endsWith(text);
  }

  /**
   * Where a name has a typed part: in the name proper if it can. In the owner it must end a word,
   * for "base" asks for no model of "baseline-labs".
   * @param {Name} name @param {Part} part @param {Edge} starts
   */
  function placeOf(name, part, starts = isStart) {
    const place = find(name, part, starts, part.ends, name.heads[0]);
    return place < 0 ? find(name, part, starts, isEnd) : place;
  }

  /** Each part anywhere, though a last number may go on: 70 to 70B. @type {Fit} */
  const hasEveryPart = (name, { parts }) =>
    parts.every((part, at) => {
      const mayGoOn = at === parts.length - 1 && part.ends === isEnd;
      return hasInARow(name, part, mayGoOn ? isCut : part.ends);
    });

  /**
   * Each part, with nothing that makes it another model: "lynx 5" is not Lynx-3-v5, and
   * "lynx 8b" is not Lynx-Coder-8B.
   * @type {Fit}
   */
  function hasPartsTogether(name, { parts, hasNumber }) {
    if (!parts.every((part) => name.text.includes(part.text))) return false;
    const endsOf = (/** @type {number[]} */ places) =>
      places.map((place, at) => (place < 0 ? -1 : place + parts[at].text.length));
    const loose = parts.map((part) => placeOf(name, part));
    const afterTyped = (/** @type {Spelling} */ _, /** @type {number} */ at) =>
      endsOf(loose).includes(at);
    const places = parts.map((part, at) =>
      part.isVersion ? placeOf(name, part, afterTyped) : loose[at],
    );
    if (places.includes(-1)) return false;
    if (!hasNumber) return true;
    // The parts may have been typed in any order.
    const [starts, ends] = [places, endsOf(places)].map((each) => [...each].sort((a, b) => a - b));
    return !ends.some((end, at) => end > name.heads[0] && hasWord(name, end, starts[at + 1] ?? 0));
  }

  /** Tell whether the typed parts make up the whole name, in any order. @type {Fit} */
  const isWholeNameReordered = (name, typed) =>
    name.heads.includes(name.text.length - typed.text.length) &&
    typed.parts.every((part) => name.text.includes(part.text, name.heads[0])) &&
    hasPartsTogether(name, typed);

  /**
   * Its start but for its gaps and one slip, up to a place that `ends` allows.
   * @param {Name} name @param {Typed} typed @param {Edge} ends
   */
  function opensWithSlip(name, { text, ownerless }, ends) {
    /** @param {string} letters @param {number} head */
    const slipsFrom = (letters, head) => {
      const last = Math.min(head + letters.length + 1, name.text.length);
      for (let end = head + Math.max(letters.length - 1, 4); end <= last; end++) {
        if (ends(name, end) && isSlip(letters, name.text.slice(head, end))) return true;
      }
      return false;
    };
    if (ownerless.text.length < 4) return false;
    return name.heads.some((head) => slipsFrom(ownerless.text, head)) || slipsFrom(text, 0);
  }

  return {
    name,
    typed,
    anywhere,
    opening,
    opens,
    opensWithSlip,
    isWholeName,
    isWholeNameReordered,
    lacksOnlyItsStart,
    isOwner,
    hasInARow,
    hasPiece,
    hasEveryPart,
    hasPartsTogether,
  };
})();
