"""The `gambeson` command. Each job imports only what it needs, so `sheet` never loads Qt."""

import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from gambeson_app import lean_start
from gambeson_app.cli.arguments import WINDOW_JOB, parse_arguments
from gambeson_rules.errors import RulesError

BAD_INPUT = 2


def main() -> int:
    gc.disable()  # starting up makes little garbage; the window turns this back on
    lean_start.skip_pydantic_plugins()
    lean_start.keep_numpy_to_one_thread()
    return run(sys.argv[1:])


def run(words: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may not fit a pipe's code page
    arguments = parse_arguments(words)
    if arguments.job == WINDOW_JOB:
        lean_start.load_lean_qt()
    try:
        status: int = import_module(arguments.job).run(arguments)
    except RulesError as error:
        print(f"gambeson: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # as in `gambeson roll ... | head`
        sys.stdout = io.StringIO()
        return 0
    return status
