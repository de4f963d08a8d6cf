/**
 * The plan as `check --all-stacks --format markdown` prints it. The twin of cli/check/markdown.py
 * and support/markdown.py, which give the reasons.
 *
 * @requires plan
 */

/** @param {Plan} plan @param {SkippedText[]} passedOver */
Lookup.planMarkdown = (plan, passedOver) => {
  /** @type {{stacks: CheckedStack[], markup: string, words: Record<string, any>}} */
  const { stacks, markup, words } = Lookup.data.check;
  const { oneLine, fill, number } = Lookup.plainText;
  const [MARKUP, LONGEST] = [new RegExp(markup, "g"), 1000];

  /** @param {string} foreign */
  const text = (foreign) => oneLine(foreign, LONGEST).replace(MARKUP, "\\$&");

  /** @param {string} foreign */
  function code(foreign) {
    const line = oneLine(foreign, LONGEST).replace(/^ +| +$/g, "");
    const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
    const [fence, space] = ["`".repeat(longest + 1), longest ? " " : ""];
    return line && fence + space + line.replace(/(\\*)\|/g, "$1$1\\|") + space + fence;
  }

  /** @param {string[]} titles @param {string[][]} rows */
  const table = (titles, rows) =>
    [titles, titles.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

  /** @param {string} word @param {boolean} isOwn */
  const status = (word, isOwn) => (isOwn ? `${word} (${words.own})` : word);

  function summary() {
    const headline = fill(words.headline, {
      running: number(plan.actions.run),
      models: Lookup.counted(plan.models.length, "model"),
      stacks: text(plan.stacks.map(({ name }) => name).join(", or ")),
    });
    const unchecked = fill(words.unchecked, { count: number(passedOver.length) });
    const needs = Object.entries(plan.actions).map(([action, count]) => [
      words.needs[action],
      number(count),
    ]);
    return [
      `# ${words.title}`,
      words.madeUp && `> **${words.madeUp}**`,
      passedOver.length ? `${headline} ${unchecked}` : headline,
      table(words.needsColumns, needs),
      plan.said.instances,
      plan.said.own,
      text(words.provenance),
    ];
  }

  /** @param {PlannedModel} model */
  const row = ({ name, answer: { step, obstacle, caveats, ...side } }) => [
    code(name),
    status(side.status, side.isOwn),
    text([step.lead + step.rest, caveats].filter(Boolean).join(" ")),
    step.instance ?? "",
    side.ran ? code(obstacle) : text(obstacle),
  ];

  function grid() {
    if (stacks.length <= words.mostColumns) {
      const rows = plan.models.map(({ name, statusOn, isOwnOn }) => [
        code(name),
        ...stacks.map((_, at) => status(statusOn(at), isOwnOn(at))),
      ]);
      return [table(["Model", ...stacks.map((_, at) => `Stack ${at + 1}`)], rows)];
    }
    const strips = plan.models.map(({ name, statusOn }) => {
      const marks = stacks.map((_, at) => words.marks[statusOn(at)]).join("");
      return [code(name), code(marks.replace(/.{5}/g, "$& "))];
    });
    const key = fill(words.marksAre, { key: code(words.key) });
    return [table(["Model", `Stacks 1 to ${stacks.length}`], strips), key];
  }

  const lacking = plan.lacking.map(({ name }) => code(name)).join(", ");
  const passes = stacks.map(({ name }, at) => [`${at + 1}`, text(name), number(plan.passes[at])]);
  const mentions = passedOver.map((each) => `- Line ${each.line}: ${code(each.text)}`).join("\n");
  const parts = [
    ...summary(),
    `## ${words.modelsTitle}`,
    table(words.modelColumns, plan.models.map(row)),
    `## ${words.stacksTitle}`,
    text(plan.said.best),
    plan.lacking.length && `${plan.said.lacks} ${lacking}.`,
    table(words.stackColumns, passes),
    ...grid(),
    mentions && `## ${words.passedOver}\n\n${mentions}`,
    words.limits,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
};
