"""The one error that the rules raise."""

Path = tuple[str | int, ...]
"""The way to a value inside a character, such as `("items", 2, "damage")`."""


class RulesError(ValueError):
    """Bad input, or something that the rules refuse. Its text is written for the player."""

    def __init__(self, cause: str, path: Path = ()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = path

    def inside(self, *path: str | int) -> "RulesError":
        """The same error, placed under `path`."""
        return RulesError(self.cause, (*path, *self.path))
