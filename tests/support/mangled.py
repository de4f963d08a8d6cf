"""Generated lists. None of it draws on the reader's own words or patterns."""

import csv
import io
import json
import random
import string
from typing import NamedTuple

import yaml

KNOWN = [f"{owner}/wyvern-{size}b" for owner in ("acme", "01-lab") for size in range(1, 30)]
PRIVATE = [f"our-team/helper-{number}" for number in range(1, 30)]
FORMS = ["{}"] * 6 + ["`{}`", '"{}"', "**{}**", "{} (live)", "{}@main", "[{0}](https://hf.co/{0})"]
FORMS += ["https://huggingface.co/{}/tree/main", "hub/models--{cached}/refs"]
FORMS += ["https://go.example/?q=https://hf.co/{}&n=1", "https://safe.example/?u=hf.co%2F{encoded}"]
FILLERS = {
    "Team": ["search", "ML/Infra", "#12", ""],
    "Notes": ["fine", '27" wide', '"', '"a, b"', '"two\nlines"', "(soon", "done :)"],
    "Stage": ["live", "model", "2026/10/01", "N/A", "é"],
    "Cost": ["1.5", "8B", ""],
}


class Table(NamedTuple):
    text: str
    models: list[str]
    bases: list[str]


def knows(model_id):
    return model_id.lower() in KNOWN


def table(seed):
    """Return a table of models in which some rows are damaged, and the ids that it holds."""
    chance = random.Random(seed)
    ids = chance.sample(KNOWN + PRIVATE, 12)
    titles = [chance.choice(["Model", "LLM", "repo_id", "URL", "Engine"])]
    titles += chance.sample([*FILLERS, "base_model"], chance.randint(0, 4))
    own = titles[0]
    chance.shuffle(titles)
    separator = chance.choice([",", ";", "\t", " | ", "   "])
    lines, models, bases = [], [], []
    if chance.random() < 0.8:
        lines.append(separator.join(titles))
    for _ in range(chance.randint(1, 6)):
        models.append(ids.pop())
        cached, encoded = (models[-1].replace("/", slash) for slash in ("--", "%2F"))
        written = chance.choice(FORMS).format(models[-1], cached=cached, encoded=encoded)
        cells = {title: chance.choice(values) for title, values in FILLERS.items()} | {own: written}
        if "base_model" in titles:
            bases.append(ids.pop())
            cells["base_model"] = bases[-1]
        row = [cells[title] for title in titles]
        spot, damage = chance.randrange(len(row)), chance.randrange(10)
        if damage == 0 and titles[spot] in FILLERS:
            del row[spot]
        elif damage == 1:
            row.insert(spot, "extra")
        elif damage == 2:
            chance.shuffle(row)
        elif damage == 3:
            lines.append(chance.choice(["", "---", "Vision models", separator.join(titles)]))
        lines.append((chance.choice(" ,\t") if damage == 4 else separator).join(row))
    return Table(chance.choice(["\n", "\r\n", "\r"]).join(lines), models, bases)


PASSING, FAILING = KNOWN[:20], "01-lab/wyvern-29b"
NOUNS = ["model", "models", "base", "image", "name", "id", "path", "team", "default", "teacher"]
AROUND_FAILING = ["{}"] * 4 + ["was {}, once", "({})", "x={}", "hf.co/{}", "/mnt/{}", "{}@next"]


def with_a_planted_name(seed, name):
    """Return a list or table of passing models, with the name at any place, even the first line."""
    chance = random.Random(seed)
    models = chance.sample(PASSING, chance.randint(1, 5))
    if chance.random() < 0.5:
        mark = chance.choice(["", "", "- ", "1. "])
        lines = [mark + model for model in models]
        lines.insert(chance.randint(0, len(lines)), chance.choice(["", "Web team:", "Models"]))
        at = chance.randrange(len(lines) + 1)
        if at < len(lines) and "/" in lines[at] and chance.random() < 0.5:
            lines[at] += chance.choice([", ", "; ", " and ", " ", "\t"]) + name
        else:
            lines.insert(at, mark + name)
        return "\n".join(lines)
    titles = chance.sample(["Team", "Owner", "Fallback", "Spare", "Cost"], chance.randint(1, 3))
    rows = [[model, *(chance.choice(["web", "12", ""]) for _ in titles)] for model in models]
    if chance.random() < 0.8:
        rows.insert(0, [chance.choice(["Model", "LLM in use", "Primary"]), *titles])
    chance.choice(rows)[chance.randint(0, len(titles))] = name
    if chance.random() < 0.5:
        rows = [row[::-1] for row in rows]
    if chance.random() < 0.3:
        rows.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n".join(map(chance.choice(",;\t").join, rows))


def with_a_failing_model(seed):
    """Return a table, config or script of passing models, with a failing one at any place."""
    chance = random.Random(seed)

    def word():
        made_up = "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 8)))
        return chance.choice([made_up, chance.choice(NOUNS), f"{made_up}_{chance.choice(NOUNS)}"])

    width, height = chance.randint(1, 4), chance.randint(1, 4)
    grid = [[word() for _ in range(width)] for _ in range(height + 1)]
    for row in grid[1:]:
        row[0] = chance.choice(PASSING)
    failing = chance.choice([*AROUND_FAILING, "wyvern-29b"]).format(FAILING)
    chance.choice(grid)[chance.randrange(width)] = failing
    titles, *rows = grid
    pairs = [list(zip(titles, row, strict=True)) for row in rows]
    records = {word(): [[{key: value} for key, value in each] for each in pairs]}
    separated = io.StringIO()
    csv.writer(separated, delimiter=chance.choice(",;\t")).writerows(grid)
    markdown = [f"| {' | '.join(row)} |" for row in (titles, ["---"] * width, *rows)]
    line = chance.choice(["{}={!r}", "run --{} {!r}", "{}({!r})", "- {}: {}", "The {} is {}."])
    return chance.choice(
        [
            separated.getvalue(),
            "\n".join(markdown),
            json.dumps(records, indent=chance.choice([None, 2])),
            yaml.safe_dump(records, default_flow_style=chance.choice([None, False])),
            f"import os\n{word()} = {records!r}",
            "\n".join(line.format(*pair) for each in pairs for pair in each),
        ]
    )
