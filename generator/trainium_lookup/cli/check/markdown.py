"""Write the plan as Markdown. check/plan-markdown.js writes the same bytes in the browser."""

from collections.abc import Iterable, Iterator, Sequence

from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.cli.check.gate_text import GateReport
from trainium_lookup.inputs.lists.model_list import Entry, Skipped
from trainium_lookup.present import plan as words
from trainium_lookup.present import wording
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query.best_stack import Choice, Fit
from trainium_lookup.query.fleet import ListedModel
from trainium_lookup.query.plan import Plan, fit_on, need_of
from trainium_lookup.records import Stack
from trainium_lookup.support.markdown import code, escaped, table
from trainium_lookup.support.text import MADE_UP_NOTICE

# A table's row, as a cell for each column. A column is its place in the team's table, if it is
# one of theirs, and its title.
_Cells = dict[tuple[int, str], str]
_OURS = -1


def as_markdown(plan: Plan, skipped: Sequence[Skipped], gate: GateReport | None = None) -> str:
    """Return the whole plan: the decision, the models by what they need, and the best stacks."""
    paragraphs = [*_opening(plan, len(skipped))]
    if gate:
        paragraphs += _since_the_baseline(gate)
    for need in words.GROUPS:
        paragraphs += _group(plan, need)
    paragraphs += _best_stacks(plan)
    if skipped:
        items = (f"- Line {each.line}: {code(each.text)}" for each in skipped)
        paragraphs += [f"## {words.SKIPPED_TITLE}", "\n".join(items)]
    paragraphs.append(escaped(words.provenance(plan.catalog)))
    return "\n\n".join(filter(None, paragraphs))


def _opening(plan: Plan, skipped_count: int) -> Iterator[str]:
    yield f"# {words.TITLE}"
    if plan.catalog.sample:
        yield f"> **{MADE_UP_NOTICE}**"
    headline = f"**{escaped(words.headline(plan))}**"
    yield _joined([headline, words.with_originals(plan), words.skipped(skipped_count)])
    yield escaped(words.against_best(plan))
    names = words.stack_words(plan.catalog)
    yield from (escaped(names[stack].partial_note) for stack in plan.stacks)
    yield _joined([words.PASS_MEANS, words.own_count(plan)])
    yield words.VERSIONS
    yield _versions(plan, plan.stacks)
    counts = {group.title: _count(plan, need) for need, group in words.GROUPS.items()}
    rows = ([title, f"{count:,}"] for title, count in counts.items() if count)
    yield table(words.NEEDS_COLUMNS, rows)
    yield words.instances(plan)


def _versions(plan: Plan, stacks: Iterable[Stack], given_above: Iterable[Stack] = ()) -> str:
    """List the versions to install, with a line for each compiler so that its build stands once."""
    names = words.stack_words(plan.catalog)
    known = {stack.neuronx_cc for stack in given_above}
    by_compiler: dict[str, list[Stack]] = {}
    for stack in stacks:
        by_compiler.setdefault(stack.neuronx_cc, []).append(stack)
    lines = []
    for compiler, its_stacks in by_compiler.items():
        first = names[its_stacks[0]]
        head = (
            f"{escaped(first.compiler_alone)} as above"
            if compiler in known
            else code(first.compiler_pin)
        )
        libraries = (
            code(names[each].library_pin) + names_of(plan.catalog).partial_mark(each)
            for each in its_stacks
        )
        lines.append(f"- {head}, with {', '.join(libraries)}")
    return "\n".join(lines)


def _since_the_baseline(gate: GateReport) -> Iterator[str]:
    yield "## Since the baseline"
    yield f"**{escaped(gate.conclusion)}**"
    yield " ".join(escaped(line.strip()) for line in gate.opening)
    for title, rows in gate.groups.items():
        yield f"{escaped(title)}:"
        yield "\n".join(f"- {code(name)} ({change})" for name, change in rows)


def _count(plan: Plan, need: Action) -> int:
    return sum(need_of(each.answer) is need for each in plan.models)


def _group(plan: Plan, need: Action) -> Iterator[str]:
    """Yield the section of the models that need one kind of step, if any model does.

    A model has a row each time that the list names it, since two teams may both use it.
    """
    entries = [each for each in plan.entries if need_of(each.answer) is need]
    if not entries:
        return
    group = words.GROUPS[need]
    yield f"## {group.title} ({_count(plan, need):,})"
    # Nothing is known of the models that must be identified, so all of them have the same step.
    yield (
        escaped(str(words.next_step(entries[0].answer)))
        if need is Action.IDENTIFY
        else group.caveat
    )

    theirs = [_team_cells(each.entry) for each in entries]
    ours = [_our_cells(plan, each, need) for each in entries]
    rows = [team | added for team, added in zip(theirs, ours, strict=True)]
    columns = [*sorted({key for row in theirs for key in row}), *ours[0]]
    columns = [column for column in columns if any(row.get(column) for row in rows)]
    lines = (
        (code(words.name_of(each)), *(row.get(column, "") for column in columns))
        for each, row in zip(entries, rows, strict=True)
    )
    titles = [words.MODEL_COLUMN, *(escaped(title) for _, title in columns)]
    yield table(titles, dict.fromkeys(lines))


def _team_cells(entry: Entry) -> _Cells:
    """Return the cells of an entry's row, but for its model and what an earlier plan added."""
    cells = {}
    for place, (title, cell) in enumerate(entry.row.titled_cells if entry.row else ()):
        if title not in words.CSV_COLUMNS and cell.strip(" `*") != entry.text:
            heading = title or words.UNTITLED_COLUMN.format(number=place + 1)
            cells[place, heading] = escaped(cell.replace("\r", " ").replace("\n", " ").strip(" "))
    return cells


def _our_cells(plan: Plan, model: ListedModel, need: Action) -> _Cells:
    """Return what the plan says of a model. A cell is empty where the heading has said it."""
    answer, verdict = model.answer, model.verdict
    cells = dict.fromkeys(words.OUR_COLUMNS, "")
    if len(plan.stacks) > 1:
        cells["stack"] = escaped(words.stack_words(plan.catalog)[verdict.stack].short)
    if need is not Action.RUN or verdict.source == "own":
        cells["status"] = wording.status(verdict)
    if need not in (Action.RUN, Action.IDENTIFY):
        cells["step"] = escaped(str(words.next_step(answer)))
    cells["instance"] = instance_of(answer.next_step.result) or ""
    why_no_pass = words.why_no_pass(answer)
    if verdict.ran and why_no_pass:
        why = f"Cause: {code(why_no_pass)}."
    else:
        why = "" if need is Action.USE_ORIGINAL else escaped(why_no_pass)
    cells["remarks"] = _joined([why, escaped(" ".join(words.remarks(answer)))])
    return {(_OURS, words.OUR_COLUMNS[name]): cell for name, cell in cells.items()}


def _best_stacks(plan: Plan) -> Iterator[str]:
    """Compare the best few stacks, and give the versions of every other stack that is named."""
    choices = [each for each in plan.ranking[: words.MOST_CHOICES] if each.fits]
    if len(choices) > 1:
        yield f"## {words.CHOICES_TITLE}"
        yield from _comparison(plan, choices)
    named = {stack for choice in choices for stack in choice.stacks}
    named |= {passed.stack for each in plan.entries if (passed := each.answer.next_step.result)}
    others = [each for each in plan.catalog.askable_stacks if each in named - set(plan.stacks)]
    if others:
        yield words.OTHER_VERSIONS
        yield _versions(plan, others, given_above=plan.stacks)


def _comparison(plan: Plan, choices: Sequence[Choice]) -> Iterator[str]:
    names = [escaped(words.choice_name(plan.catalog, each.stacks)) for each in choices]
    counted_fits = (Fit.PASSES, Fit.ORIGINAL_PASSES, Fit.BASE_PASSES)
    totals = (
        [name, *(f"{choice.fits[fit]:,}" for fit in counted_fits)]
        for name, choice in zip(names, choices, strict=True)
    )
    yield table(words.CHOICE_COLUMNS, totals)

    differing = []
    for model in plan.models:
        stacks = [plan.stack_in(choice, model) for choice in choices]
        runs = {fit_on(model, stack) in (Fit.PASSES, Fit.ORIGINAL_PASSES) for stack in stacks}
        if len(runs) > 1:
            cells = (_status_on(model, stack) for stack in stacks)
            differing.append((code(words.name_of(model)), *cells))
    if differing:
        yield words.DIFFERENCES
        yield table([words.MODEL_COLUMN, *names], dict.fromkeys(differing))


def _status_on(model: ListedModel, stack: Stack) -> str:
    if fit_on(model, stack) is Fit.ORIGINAL_PASSES:
        return words.ORIGINAL_PASSES
    return wording.status(model.verdict.on(stack))


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
