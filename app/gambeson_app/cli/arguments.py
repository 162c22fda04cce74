"""What the command line accepts. `job` names the module that does the work."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from keyword import iskeyword
from pathlib import Path

from gambeson_app import __version__
from gambeson_rules.errors import RulesError
from gambeson_rules.text import unknown, whole_number

BAD_INPUT = 2
"""This is the exit status for bad input, as it is in argparse."""
WINDOW_JOB = "gambeson_app.desktop"
_COMMANDS = {
    "sheet": "print every number of a character",
    "attack": "resolve an attack; the file is never changed",
    "check": "roll a save, a check or any other stat",
    "roll": "roll dice, such as 4d6kh3 or 2d8+3",
    "catalog": "look entries up in a game's catalog",
    "import": "turn stat blocks and other programs' files into character files",
    "export": "write a character's sheet as PDF, Markdown or a stat block",
}


def parse_arguments(words: Sequence[str]) -> Namespace:
    if not words or words[0].lower() not in _COMMANDS:
        arguments = Namespace(files=list(map(Path, words)), job=WINDOW_JOB)
        if any(word.startswith("-") for word in words):  # a double click waits for no parser
            arguments = _window_parser().parse_args(words)
        _refuse_a_mistyped_command(arguments.files)
        return arguments
    command = words[0].lower()
    # With a space in front, argparse does not take "-1+1d6" for an option.
    rest = [f" {word}" if re.match(r"-[\dd(]", word) else word for word in words[1:]]
    return _command_parser(command).parse_intermixed_args(rest)


def _refuse_a_mistyped_command(files: Sequence[Path]) -> None:
    """It would otherwise open a window, and hang the script that called it."""
    if files and not files[0].suffix and not files[0].exists():
        _window_parser().error(str(unknown("command or file", files[0], _COMMANDS)))


def _window_parser() -> ArgumentParser:
    commands = "".join(f"  {name:<8}{summary}\n" for name, summary in _COMMANDS.items())
    parser = ArgumentParser(
        prog="gambeson",
        usage="gambeson [FILE ...]\n       gambeson COMMAND ...",
        description="An offline character sheet that shows its work.",
        epilog=f"commands:\n{commands}\nFor a command's options: gambeson COMMAND --help",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path, help="characters to open")
    parser.add_argument("--version", action="version", version=f"Gambeson {__version__}")
    parser.add_argument(
        "--self-test",
        dest="job",
        action="store_const",
        const="gambeson_app.diagnostics.self_test",
        default=WINDOW_JOB,
        help="drive the window for every game in a scratch folder; exit 0 if all is well",
    )
    return parser


def _command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(prog=f"gambeson {command}", description=_COMMANDS[command])
    parser.set_defaults(job=f"gambeson_app.cli.{command}{'_' * iskeyword(command)}")
    add = parser.add_argument
    if command == "roll":
        add("expression", metavar="EXPRESSION", nargs="+")
    elif command == "catalog":
        add("game", metavar="GAME", help="such as pf1")
        add("words", metavar="WORDS", nargs="*", help="with none, all entries are listed")
    elif command == "import":
        add("files", metavar="FILE", nargs="+", type=Path, help="a stat block, or a program's file")
        add("--out", metavar="DIR", type=Path, required=True, help="where the characters go")
    else:
        add("file", metavar="FILE", type=Path, help="a .gambeson file")
    if command == "export":
        add("out", metavar="OUT", type=Path, help="a name that ends in .pdf, .md or .txt")
        usual = "by default, what is usual in your locale"
        add("--paper", type=str.lower, choices=("a4", "letter"), default="", help=usual)
        add("--spell-cards", action="store_true", help="add a card for each spell, to cut out")
        return parser
    if command == "sheet":
        add("--why", action="store_true", help="show the lines of every number")
    if command == "attack":
        add("weapon", metavar="WEAPON", nargs="+", help="its name, in any letter case")
        add("--against", metavar="N", type=_number, help="the target's defence")
        add("--distance", metavar="FEET", type=_feet, help="without it, range plays no part")
        add("--full", action="store_true", help="make the full attack")
    if command == "check":
        add("stat", metavar="STAT", nargs="+", help="its name or label, such as save.dex")
        add("--against", metavar="N", type=_number, help="the DC")
    if command in ("attack", "check"):
        answer = "anything that the roll dialog asks, such as cover=2 or flanking"
        if command == "attack":
            answer += "; or the target's reduction=5, miss_chance=20, hit_points=40 or save=5"
        add(
            "--with",
            dest="settings",
            metavar="NAME[=VALUE]",
            action="append",
            default=[],
            help=answer,
        )
    if command in ("attack", "check", "roll"):
        dice = parser.add_mutually_exclusive_group()
        dice.add_argument("--dice", metavar="FACES", help="real dice in order, such as 20,4,5")
        dice.add_argument("--odds", action="store_true", help="exact odds, with no rolling")
    add("--json", action="store_true", help="print JSON")
    return parser


def _number(text: str) -> int:
    try:
        return whole_number(text)
    except RulesError as error:
        raise ArgumentTypeError(error.cause) from None


def _feet(text: str) -> int:
    return _number(re.sub(r"(?i)\s*(f(ee)?t\.?|')\s*$", "", text))
