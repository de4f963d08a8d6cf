/**
 * Compare what was typed with a name, whatever their separators.
 *
 * A spelling is a text's letters and digits, and for each of them the gap before it. So
 * "Lynx-3.1-8B" has the text "lynx318b" and the gaps " === . + ", the last being its end.
 *
 * @typedef {{text: string, gaps: string, letters: number}} Spelling  `letters`: a bit for each
 * @typedef {(name: Spelling, at: number) => boolean} Edge  whether a match may start or end there
 */
Lookup.spelling = (() => {
  // GLUED is where a digit meets a letter. EITHER is an underscore, as in "3_5" and "3_8B".
  const [NONE, GLUED, DOT, EITHER, SPACE] = "=+._ ";

  const A = "a".charCodeAt(0);

  /** Of a spelling's characters. @param {string} text @param {number} at */
  const isDigit = (text, at) => text.charCodeAt(at) < A;

  /** @param {string} written  in lower case @returns {Spelling} */
  function of(written) {
    const text = written.replace(/[^a-z\d]+/g, "");
    const gaps = [];
    let end = -1;
    let letters = 0;
    for (let at = 0; at < text.length; at++) {
      const place = written.indexOf(text[at], end + 1);
      gaps.push(
        at ? gapBefore(text, at, place - end > 2 ? SPACE : written.slice(end + 1, place)) : SPACE,
      );
      if (!isDigit(text, at)) letters |= 1 << (text.charCodeAt(at) - A);
      end = place;
    }
    gaps.push(SPACE);
    return { text, gaps: gaps.join(""), letters };
  }

  /** @param {string} text @param {number} at @param {string} separator */
  function gapBefore(text, at, separator) {
    const isAlike = isDigit(text, at - 1) === isDigit(text, at);
    if (!separator) return isAlike ? NONE : GLUED;
    const isInNumber = isAlike && isDigit(text, at) && (separator === DOT || separator === EITHER);
    return isInNumber ? separator : SPACE;
  }

  /**
   * Whether a name has each typed letter somewhere, or all but one. It spares most names the rules.
   * @param {Spelling} name @param {Spelling} typed
   */
  function hasLetters(name, typed, butOne = false) {
    const lacking = typed.letters & ~name.letters;
    return (butOne ? lacking & (lacking - 1) : lacking) === 0;
  }

  /** Between words, numbers and their units. @type {Edge} */
  const isCut = ({ gaps }, at) => gaps[at] !== NONE;

  /** A word or a whole number starts here. The 3B of "A3B" is neither. @type {Edge} */
  const isStart = ({ text, gaps }, at) =>
    gaps[at] === GLUED && isDigit(text, at)
      ? gaps[at - 1] === NONE
      : gaps[at] !== NONE && gaps[at] !== DOT;

  /** A word or a whole number ends here. The 3 of "3.1" or of "3B" is neither. @type {Edge} */
  const isEnd = ({ text, gaps }, at) =>
    isDigit(text, at - 1) ? gaps[at] === SPACE || gaps[at] === EITHER : gaps[at] !== NONE;

  /**
   * Whether two letters run together anywhere from `start` to `end`.
   * @param {Spelling} name @param {number} start @param {number} end
   */
  function hasWord({ text, gaps }, start, end) {
    for (let at = start; at < end; at++) if (gaps[at] === NONE && !isDigit(text, at)) return true;
    return false;
  }

  /** The number that starts here has a unit. @type {Edge} */
  const hasUnit = ({ gaps }, at) => /^=*\+/.test(gaps.slice(at + 1));

  /** A minor version follows: the 1 of "3.1", but not the 7 of "2.7B". @type {Edge} */
  const isBeforeMinor = (name, at) => name.gaps[at] === DOT && !hasUnit(name, at);

  /** "3 1" may mean 3.1, and "0 6b" 0.6B, but "2 7b" is not 2.7B. @type {Edge} */
  const mayBeEither = (name, at) =>
    !hasUnit(name, at) || (name.text[at - 1] === "0" && isCut(name, at - 1));

  /**
   * How many characters agree, from a place in each. Gaps count only between digits.
   * @param {Spelling} name @param {number} at @param {Spelling} typed @param {number} from
   * @param {boolean} anyGap  lets every dot be a space, and every space a dot
   */
  function shared(name, at, typed, from = 0, anyGap = false) {
    let count = 0;
    const most = Math.min(name.text.length - at, typed.text.length - from);
    for (; count < most; count++) {
      const here = at + count;
      if (name.text.charCodeAt(here) !== typed.text.charCodeAt(from + count)) break;
      const ours = name.gaps[here];
      const theirs = typed.gaps[from + count];
      if (!count || ours === theirs) continue;
      if (!isDigit(name.text, here) || !isDigit(name.text, here - 1)) continue;
      if (ours === NONE || theirs === NONE) break;
      if (!(anyGap || ours === EITHER || theirs === EITHER || mayBeEither(name, here))) break;
    }
    return count;
  }

  /**
   * The first place, from `from` on, where a name has all that was typed. -1 if there is none.
   * @param {Spelling} name @param {Spelling} typed @param {Edge} starts @param {Edge} ends
   */
  function find(name, typed, starts, ends, from = 0) {
    const { text } = typed;
    for (let at = name.text.indexOf(text, from); at >= 0; at = name.text.indexOf(text, at + 1)) {
      const fits = starts(name, at) && ends(name, at + text.length);
      if (fits && shared(name, at, typed) === text.length) return at;
    }
    return -1;
  }

  /**
   * Whether two texts are the same but for one wrong, missing, extra or swapped letter.
   * A number is never a slip: only a digit among letters is, as in "g3mma".
   * @param {string} typed @param {string} meant
   */
  function isSlip(typed, meant) {
    let start = 0;
    let end = typed.length;
    let meantEnd = meant.length;
    while (start < end && start < meantEnd && typed[start] === meant[start]) start++;
    while (end > start && meantEnd > start && typed[end - 1] === meant[meantEnd - 1]) {
      end--;
      meantEnd--;
    }
    if (end - start > 2 || meantEnd - start > 2) return false;
    const [wrong, right] = [typed.slice(start, end), meant.slice(start, meantEnd)];
    if (!/[a-z]/.test(wrong + right)) return wrong === right;
    if (wrong.length > 1 || right.length > 1) return wrong === [...right].reverse().join("");
    return !/\d/.test(wrong) || /[a-z]/.test(typed.charAt(end));
  }

  return { of, hasLetters, isCut, isStart, isEnd, isBeforeMinor, hasWord, shared, find, isSlip };
})();
