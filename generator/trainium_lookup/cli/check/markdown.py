"""Write the plan as Markdown. check/plan-markdown.js writes the same bytes in the browser."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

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


class _Column(NamedTuple):
    """A column of a group's table, with its position in the team's table if it is from there."""

    position: int
    title: str


_ADDED_BY_US = -1
# A row of a group's table, as the Markdown of each cell.
_Cells = dict[_Column, str]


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
    """Yield the decision: the stack and its versions, what passes there, and what must be done."""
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
    counts = {group.title: _count_needing(plan, need) for need, group in words.GROUPS.items()}
    rows = ([title, f"{count:,}"] for title, count in counts.items() if count)
    yield table(words.NEEDS_COLUMNS, rows)
    yield words.instances(plan)


def _versions(plan: Plan, stacks: Iterable[Stack], given_above: Iterable[Stack] = ()) -> str:
    """List the versions to install, with a line for each compiler so that its build stands once."""
    names = words.stack_words(plan.catalog)
    compilers_above = {stack.neuronx_cc for stack in given_above}
    by_compiler: dict[str, list[Stack]] = {}
    for stack in stacks:
        by_compiler.setdefault(stack.neuronx_cc, []).append(stack)
    lines = []
    for compiler, its_stacks in by_compiler.items():
        first = names[its_stacks[0]]
        if compiler in compilers_above:
            head = f"{escaped(first.compiler_alone)} as above"
        else:
            head = code(first.compiler_pin)
        libraries = (
            code(names[each].library_pin) + names_of(plan.catalog).partial_mark(each)
            for each in its_stacks
        )
        lines.append(f"- {head}, with {', '.join(libraries)}")
    return "\n".join(lines)


def _since_the_baseline(gate: GateReport) -> Iterator[str]:
    """Yield the section about what `--baseline` found."""
    yield "## Since the baseline"
    yield f"**{escaped(gate.conclusion)}**"
    yield " ".join(escaped(line.strip()) for line in gate.opening)
    for title, rows in gate.groups.items():
        yield f"{escaped(title)}:"
        yield "\n".join(f"- {code(name)} ({change})" for name, change in rows)


def _count_needing(plan: Plan, need: Action) -> int:
    return sum(need_of(each.answer) is need for each in plan.models)


def _group(plan: Plan, need: Action) -> Iterator[str]:
    """Yield the section of the models that need one kind of step, if any model does.

    A model has a row each time that the list names it, since two teams may both use it.
    """
    entries = [each for each in plan.entries if need_of(each.answer) is need]
    if not entries:
        return
    group = words.GROUPS[need]
    yield f"## {group.title} ({_count_needing(plan, need):,})"
    if need is Action.IDENTIFY:
        # Nothing is known of these models, so all of them have the same step.
        yield escaped(str(words.next_step(entries[0].answer)))
    else:
        yield group.caveat
    yield _table_of_models(plan, entries, need)


def _table_of_models(plan: Plan, entries: Sequence[ListedModel], need: Action) -> str:
    """Write a row for each entry: its model, the team's columns, and ours, if they have text."""
    team_rows = [_team_cells(each.entry) for each in entries]
    our_rows = [_our_cells(plan, each, need) for each in entries]
    rows = [theirs | ours for theirs, ours in zip(team_rows, our_rows, strict=True)]
    team_columns = sorted({column for row in team_rows for column in row})
    columns = [
        column for column in [*team_columns, *our_rows[0]] if any(row.get(column) for row in rows)
    ]
    lines = []
    for entry, row in zip(entries, rows, strict=True):
        cells = [row.get(column, "") for column in columns]
        lines.append((code(words.shown_name(entry)), *cells))
    titles = [words.MODEL_COLUMN, *(escaped(column.title) for column in columns)]
    return table(titles, dict.fromkeys(lines))  # Rows that are exactly alike stand once.


def _team_cells(entry: Entry) -> _Cells:
    """Return the cells of an entry's row, but for its model and what an earlier plan added."""
    cells = {}
    titled_cells = entry.row.titled_cells if entry.row else []
    for position, (title, cell) in enumerate(titled_cells):
        if title not in words.CSV_COLUMNS and cell.strip(" `*") != entry.text:
            column = _Column(position, title or words.UNTITLED_COLUMN.format(number=position + 1))
            cells[column] = escaped(cell.replace("\r", " ").replace("\n", " ").strip(" "))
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
    elif need is Action.USE_ORIGINAL:
        why = ""
    else:
        why = escaped(why_no_pass)
    cells["remarks"] = _joined([why, escaped(" ".join(words.remarks(answer)))])
    return {_Column(_ADDED_BY_US, words.OUR_COLUMNS[name]): cell for name, cell in cells.items()}


def _best_stacks(plan: Plan) -> Iterator[str]:
    """Compare the best few stacks, and give the versions of every other stack that is named."""
    choices = [each for each in plan.ranking[: words.MOST_CHOICES] if each.fits]
    if len(choices) > 1:
        yield f"## {words.CHOICES_TITLE}"
        yield from _comparison(plan, choices)
    named = {stack for choice in choices for stack in choice.stacks}
    named_passes = (each.answer.next_step.result for each in plan.entries)
    named |= {result.stack for result in named_passes if result}
    others = [each for each in plan.catalog.askable_stacks if each in named - set(plan.stacks)]
    if others:
        yield words.OTHER_VERSIONS
        yield _versions(plan, others, given_above=plan.stacks)


def _comparison(plan: Plan, choices: Sequence[Choice]) -> Iterator[str]:
    """Yield a table of each choice's totals, and one of the models that run on only some."""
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
        runs = [fit_on(model, stack) in (Fit.PASSES, Fit.ORIGINAL_PASSES) for stack in stacks]
        if any(runs) and not all(runs):
            cells = (_status_on(model, stack) for stack in stacks)
            differing.append((code(words.shown_name(model)), *cells))
    if differing:
        yield words.DIFFERENCES
        yield table([words.MODEL_COLUMN, *names], dict.fromkeys(differing))


def _status_on(model: ListedModel, stack: Stack) -> str:
    if fit_on(model, stack) is Fit.ORIGINAL_PASSES:
        return words.ORIGINAL_PASSES
    return wording.status(model.verdict.on(stack))


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
