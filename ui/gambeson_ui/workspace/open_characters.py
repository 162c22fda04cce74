"""The open characters: making, saving and closing them, and remembering which they were."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.games import game_named
from gambeson_ui.workspace.autosave import Autosave
from gambeson_ui.workspace.document import Document
from gambeson_ui.workspace.failures import patiently
from gambeson_ui.workspace.ports import CharacterFile, Library, NotSaved, Settings
from gambeson_ui.workspace.session import Session

RECENT_FILES = 8


class OpenCharacter(NamedTuple):
    session: Session
    autosave: Autosave

    @property
    def file(self) -> CharacterFile:
        return self.autosave.file


class Display(Protocol):
    """Whatever shows the workspace. It is called, not signalled, so that its faults are caught."""

    def show_character(self, character: OpenCharacter) -> None: ...

    def bring_up(self, character: OpenCharacter) -> None: ...

    def remove_character(self, character: OpenCharacter) -> None: ...

    def about_to_open(self, path: Path) -> None: ...

    def show_library(self, incoming: Path) -> None: ...

    def import_files(self, paths: list[Path]) -> None: ...

    def say(self, text: str) -> None: ...

    def offer(self, path: Path, text: str, actions: Mapping[str, Callable[[], object]]) -> None:
        """Put a choice about a file, in place of any earlier one."""

    def withdraw_offer(self, path: Path) -> None: ...


class Workspace:
    def __init__(self, library: Library, settings: Settings, display: Display) -> None:
        self.library, self.settings, self.display = library, settings, display
        self.characters: list[OpenCharacter] = []
        self._front: OpenCharacter | None = None

    def at(self, path: Path) -> OpenCharacter | None:
        return next((each for each in self.characters if each.file.path == path), None)

    def recent(self) -> dict[Path, str]:
        """Each with its title. One that is gone is listed if its history can bring it back."""
        titles = {}
        for path in self.settings.paths("recent"):
            if os.access(path, os.F_OK):
                titles[path] = path.stem
            elif self.library.versions(path):
                titles[path] = f"{path.stem} (missing)"
        return titles

    def create(self, make: Callable[[], Sheet]) -> OpenCharacter | None:
        try:
            sheet = make()
            return self.add(sheet, patiently(partial(self.library.create, sheet.character)))
        except RulesError as error:
            self.display.say(str(error))
            return None

    def add(self, sheet: Sheet, file: CharacterFile) -> OpenCharacter:
        document = Document(sheet, self.library.catalog(game_named(sheet.character.game).key))
        session = Session(document, file.read_log(), self.library.own)
        session.all_open = lambda: [each.session for each in self.characters]
        character = OpenCharacter(session, Autosave(session, file))
        character.autosave.outgrown.connect(partial(self._start_over, character))
        character.autosave.moved.connect(partial(self._remember, character))
        self.display.show_character(character)
        document.measure_in_a_pause()
        self.characters.append(character)
        self._front = character
        self._remember(character)
        self._say_if_rescued(character)
        return character

    def save_as(self, character: OpenCharacter, path: Path) -> None:
        old, document = character.file, character.session.document
        if path == old.path:
            character.autosave.save_now()
            return
        try:
            if self.at(path):
                raise RulesError(f"{path.name} is open in another tab: close that first")
            character.autosave.flush()
            file = patiently(partial(self.library.create, document.character, path))
        except RulesError as error:
            self.display.say(str(error))
            return
        character.autosave.move_to(file)
        character.autosave.notice.emit("")
        self._remember(character, old.path if old.is_rescued else None)

    def put_away(self, character: OpenCharacter) -> bool:
        """Save for closing. False if the edits could be kept nowhere, so it must stay open."""
        failure = character.autosave.finish()
        if isinstance(failure, NotSaved) and failure.rescue:
            character.autosave.move_to(failure.rescue)
            self.display.say(str(failure))
        elif failure:
            self.display.bring_up(character)
            return False
        character.autosave.close()
        self._remember(character)
        return True

    def close(self, character: OpenCharacter) -> bool:
        if closed := self.put_away(character):
            self._drop(character)
        return closed

    def arrange(self, order: Sequence[Autosave], front: Autosave | None) -> None:
        """Note how the characters are laid out, for the next start."""
        by_file = {each.autosave: each for each in self.characters}
        self._front = by_file.get(front) if front else None
        self.characters = [by_file.pop(each) for each in order if each in by_file]
        self.characters += by_file.values()
        self._remember_open()

    def _drop(self, character: OpenCharacter) -> None:
        self.characters.remove(character)
        self.display.remove_character(character)
        self._remember_open()

    def _start_over(self, character: OpenCharacter, sheet: Sheet) -> None:
        self._drop(character)
        self.add(sheet, character.file).autosave.notice.emit(
            f"Another program put a character of another game in {character.file.path.name}. "
            "Yours is under File > History."
        )

    def _say_if_rescued(self, character: OpenCharacter) -> None:
        if (file := character.file).is_rescued:
            why = f": {file.why_rescued}" if file.why_rescued else ""
            character.autosave.notice.emit(
                f"This character could not be saved in {file.home.parent}{why}. It is kept in "
                f"{file.path}. Use File > Save As to put it back, or to give it another home."
            )

    def _remember(self, character: OpenCharacter, former: Path | None = None) -> None:
        path = character.file.path
        others = [each for each in self.settings.paths("recent") if each not in (path, former)]
        self.settings.set_paths("recent", [path, *others][:RECENT_FILES])
        self._remember_open()

    def _remember_open(self) -> None:
        self.settings.set_paths("open", [each.file.path for each in self.characters])
        self.settings.set_paths("front", [self._front.file.path] if self._front else [])
