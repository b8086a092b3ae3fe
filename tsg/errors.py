"""The errors that users can cure. Each message names the place, the cause and the cure."""


class DataError(ValueError):
    """A file or a text is not what it should be. The command line exits with status 1."""

    @classmethod
    def at(cls, source: object, line: int, problem: str) -> "DataError":
        """The error for a problem at a 1-based line of a source."""
        return cls(f"{source}, line {line}: {problem}")


class SettingError(ValueError):
    """An option or a setting is unknown or out of range. The command line exits with status 2."""


def require(condition: object, problem: str) -> None:
    """Check an invariant that a kernel relies on, and that a damaged model could break."""
    if not condition:
        raise DataError(problem)
