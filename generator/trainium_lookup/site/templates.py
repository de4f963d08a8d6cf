"""Jinja, set to escape everything, and spared what a million small expressions would pay for."""

import re
from collections.abc import Callable, MutableMapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

_escaped_text = lru_cache(2**14)(escape)


class _Loader(jinja2.FileSystemLoader):
    """Drops the templates' indentation, which would be repeated on every page."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), *rest


class _Context(Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *arguments: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **named: Any,
    ) -> Any:
        """Jinja's own first asks whether the function wants the context. None of ours does."""
        return function(*arguments, **named)


class _Generator(CodeGenerator):
    def visit_Template(self, node: jinja2.nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escaped")


class Templates(jinja2.Environment):
    context_class = _Context
    code_generator_class = _Generator

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(
            loader=_Loader(folders),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            auto_reload=False,
            cache_size=-1,  # No limit, and so no lock to take for each import of each page.
        )

    @staticmethod
    def escaped(value: object) -> Markup:
        """As `markupsafe.escape`, which makes a new object even of what is escaped already."""
        if type(value) is Markup:
            return value
        return _escaped_text(value) if type(value) is str else escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict: Jinja's own chained one is slow to copy, and it is copied for each page."""
        return {**self.globals, **(d or {})}
