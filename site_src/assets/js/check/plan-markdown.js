/**
 * Write the plan as `check --format markdown` prints it. cli/check/markdown.py and
 * support/markdown.py do the same, function for function, and give the reasons.
 *
 * @requires plan-words
 */

/** @param {Plan} plan @param {SkippedText[]} skipped */
Lookup.planMarkdown = (plan, skipped) => {
  const { stacks, markup, words } = Lookup.data.check;
  const { oneLine, fill, number } = Lookup.plainText;
  const said = Lookup.planWords(plan);
  const MARKUP = new RegExp(markup, "g");
  const LONGEST = 1000;

  /** Escape text so that none of it is markup. @param {string} foreign */
  const text = (foreign) => oneLine(foreign, LONGEST).replace(MARKUP, "\\$&");

  /** Put text in a code span that nothing in it can end. @param {string} foreign */
  function code(foreign) {
    const line = oneLine(foreign, LONGEST).replace(/^ +| +$/g, "");
    const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
    const [fence, space] = ["`".repeat(longest + 1), longest ? " " : ""];
    return line && fence + space + line.replace(/(\\*)\|/g, "$1$1\\|") + space + fence;
  }

  /** @param {string[]} cells */
  const tableRow = (cells) => `| ${cells.join(" | ")} |`;
  /** Write a table, in which a row stands only once. @param {string[]} titles @param {string[][]} rows */
  const table = (titles, rows) =>
    [tableRow(titles), tableRow(titles.map(() => "---")), ...new Set(rows.map(tableRow))].join(
      "\n",
    );
  /** @param {string[]} sentences */
  const joined = (sentences) => sentences.filter(Boolean).join(" ");
  /** @param {StackResult} result */
  const statusOf = ({ status, isOwn }) => (isOwn ? `${status} (${words.own})` : status);
  /** @param {string} need */
  const countOf = (need) => plan.models.filter((each) => each.need === need).length;

  /**
   * List the versions to install, with a line for each compiler so that its build stands once.
   * @param {CheckedStack[]} some @param {CheckedStack[]} givenAbove
   */
  function versions(some, givenAbove = []) {
    const lines = [...Lookup.groupedBy(some, (stack) => stack.compiler)].map(([compiler, its]) => {
      const isKnown = givenAbove.some((stack) => stack.compiler === compiler);
      const head = isKnown ? `${text(its[0].compilerAlone)} as above` : code(its[0].compilerPin);
      const libraries = its.map(
        (each) => code(each.libraryPin) + (each.isPartial ? " (partial)" : ""),
      );
      return `- ${head}, with ${libraries.join(", ")}`;
    });
    return lines.join("\n");
  }

  /** Say how many things in the list were skipped, if any was. */
  function skippedCount() {
    if (skipped.length === 1) return words.oneSkipped;
    return skipped.length ? fill(words.skipped, { count: number(skipped.length) }) : "";
  }

  /** Return the paragraphs that give the decision and the counts. */
  function opening() {
    const needs = words.groups
      .filter(({ need }) => countOf(need))
      .map(({ need, title }) => [title, number(countOf(need))]);
    return [
      `# ${words.title}`,
      words.madeUp && `> **${words.madeUp}**`,
      joined([`**${text(said.headline)}**`, said.withOriginals, skippedCount()]),
      text(said.againstBest),
      ...said.partialNotes.map(text),
      joined([words.passMeans, said.ownCount]),
      words.versions,
      versions(plan.stacks),
      table(words.needsColumns, needs),
      said.instances,
    ];
  }

  /**
   * Return the columns of the team's tables in their order, each with a cell for every entry.
   * @param {PlannedModel[]} entries
   */
  function teamColumns(entries) {
    /** @type {Map<string, {place: number, title: string, cells: string[]}>} */
    const columns = new Map();
    for (const [at, { row, query }] of entries.entries()) {
      for (const [place, cell] of row?.cells.entries() ?? []) {
        const title = row?.titles[place] || fill(words.untitledColumn, { number: place + 1 });
        const isModel = cell.replace(/^[ `*]+|[ `*]+$/g, "") === query;
        if (isModel || words.csvColumns.includes(title)) continue;
        const key = `${place} ${title}`;
        const column = columns.get(key) ?? { place, title, cells: entries.map(() => "") };
        column.cells[at] = text(cell.replace(/[\r\n]/g, " ").replace(/^ +| +$/g, ""));
        columns.set(key, column);
      }
    }
    return [...columns.values()].sort((a, b) => a.place - b.place || (a.title < b.title ? -1 : 1));
  }

  /**
   * Return what the plan says of a model. A cell is empty where the heading has said it.
   * @param {PlannedModel} model @returns {CheckWords["ourColumns"]}
   */
  function ourCells({ need, answer }) {
    const { step, whyNoPass } = answer;
    let why = need === "use-original" ? "" : text(whyNoPass);
    if (answer.ran && whyNoPass) why = `Cause: ${code(whyNoPass)}.`;
    return {
      stack: plan.stacks.length > 1 ? text(answer.stack.short) : "",
      status: need !== "run" || answer.isOwn ? statusOf(answer) : "",
      step: ["run", "identify"].includes(need) ? "" : text(step.lead + step.rest),
      instance: step.instance ?? "",
      remarks: joined([why, text(answer.remarks)]),
    };
  }

  /**
   * Return the section of the models that need one kind of step, if any model does.
   * @param {CheckWords["groups"][number]} group
   */
  function section({ need, title, caveat }) {
    const entries = plan.entries.filter((each) => each.need === need);
    if (!entries.length) return [];
    const ours = entries.map((each) => Object.values(ourCells(each)));
    const columns = [
      { title: words.modelColumn, cells: entries.map(({ name }) => code(name)) },
      ...teamColumns(entries),
      ...Object.values(words.ourColumns).map((name, place) => ({
        title: name,
        cells: ours.map((cells) => cells[place]),
      })),
    ].filter(({ cells }) => cells.some(Boolean));
    const { step } = entries[0].answer;
    return [
      `## ${title} (${number(countOf(need))})`,
      need === "identify" ? text(step.lead + step.rest) : caveat,
      table(
        columns.map((column) => text(column.title)),
        entries.map((_, at) => columns.map(({ cells }) => cells[at])),
      ),
    ];
  }

  /** Compare some choices, in total and model by model. @param {Choice[]} choices */
  function comparison(choices) {
    const names = choices.map((choice) => text(said.choiceName(choice.stacks)));
    const totals = choices.map(({ passes, original, base }, at) => [
      names[at],
      ...[passes, original, base].map(number),
    ]);
    const differing = plan.models.flatMap(({ name, on, fitOn, stackAmong }) => {
      const its = choices.map((choice) => stackAmong(choice.stacks));
      const runs = new Set(its.map((stack) => ["passes", "original"].includes(fitOn(stack))));
      if (runs.size === 1) return [];
      const cells = its.map((stack) =>
        fitOn(stack) === "original" ? words.originalPasses : statusOf(on(stack)),
      );
      return [[code(name), ...cells]];
    });
    const paragraphs = [`## ${words.choicesTitle}`, table(words.choiceColumns, totals)];
    if (differing.length)
      paragraphs.push(words.differences, table([words.modelColumn, ...names], differing));
    return paragraphs;
  }

  /** Compare the best few stacks, and give the versions of every other stack that is named. */
  function bestStacks() {
    const choices = plan.ranking
      .slice(0, words.mostChoices)
      .filter((each) => each.running || each.base);
    const paragraphs = choices.length > 1 ? comparison(choices) : [];
    const named = new Set([
      ...choices.flatMap((choice) => choice.stacks),
      ...plan.entries.map(({ answer }) => answer.otherStack),
    ]);
    const others = stacks.filter((stack) => named.has(stack) && !plan.stacks.includes(stack));
    if (others.length) paragraphs.push(words.otherVersions, versions(others, plan.stacks));
    return paragraphs;
  }

  const paragraphs = [...opening(), ...words.groups.flatMap(section), ...bestStacks()];
  if (skipped.length) {
    const items = skipped.map((each) => `- Line ${each.line}: ${code(each.text)}`);
    paragraphs.push(`## ${words.skippedTitle}`, items.join("\n"));
  }
  paragraphs.push(text(words.provenance));
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
};
