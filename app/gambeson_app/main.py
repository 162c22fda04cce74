"""The `gambeson` command. Each job imports only what it needs, so `sheet` never loads Qt."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gambeson_app.cli.arguments import BAD_INPUT, WINDOW_JOB, parse_arguments
from gambeson_rules.errors import RulesError

_NEEDED_FOR_A_SHEET = (
    "gambeson_app.storage.character_folder",
    "gambeson_rules.game.playing",
    "gambeson_rules.reports.attack_lines",
    "gambeson_rules.game.ongoing",
    "gambeson_rules.reports.stances",
    "gambeson_rules.rolls.riders",
    "gambeson_rules.turn.body",
)


def main() -> int:
    gc.disable()  # starting up makes little garbage; the window turns this back on
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # nothing installed may see a character
    # On a busy machine numpy's threads wait for each other, and odds take ten times as long.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = run(sys.argv[1:])
    gc.freeze()  # or Python takes every object apart as it exits, which a player waits for
    return status


def run(words: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may not fit a pipe's code page
    arguments = parse_arguments(words)
    if arguments.job == WINDOW_JOB:
        _import_ahead_of_qt()
    try:
        status: int = import_module(arguments.job).run(arguments)
        sys.stdout.flush()
    except RulesError as error:
        print(f"gambeson: {error}", file=sys.stderr)
        return BAD_INPUT
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        sys.stdout = io.StringIO()
        return 0
    return status


def _import_ahead_of_qt() -> None:
    """PySide reads the source of every module that is imported after it."""
    for name in _NEEDED_FOR_A_SHEET:
        import_module(name)


def _is_closed_pipe(error: OSError) -> bool:
    """`gambeson roll ... | head` closes the pipe. Windows calls that an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        error.errno == errno.EINVAL and not error.filename
    )
