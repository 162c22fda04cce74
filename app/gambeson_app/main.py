"""The `gambeson` command. Each job imports only what it needs, so `sheet` never loads Qt."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

from gambeson_app.cli.arguments import parse_arguments
from gambeson_rules.errors import RulesError

BAD_INPUT = 2


def main(words: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may not fit a pipe's code page
    arguments = parse_arguments(sys.argv[1:] if words is None else words)
    try:
        status: int = import_module(arguments.job).run(arguments)
    except RulesError as error:
        print(f"gambeson: {error}", file=sys.stderr)
        return BAD_INPUT
    return status
