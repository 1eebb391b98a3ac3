"""What wherein raises."""


class Error(Exception):
    """The message says what happened, to which file or word, and what to do."""


class UsageError(Error, ValueError):
    """The request itself is wrong: an option, or a value past a stated limit."""


class NotFoundError(Error, LookupError):
    """The library has no such photo, word or correction."""


class QueryError(UsageError):
    """A query cannot be understood. `suggestion` is the query with a likely typo mended, if there is one."""

    def __init__(self, message: str, suggestion: str = "") -> None:
        super().__init__(message)
        self.suggestion = suggestion or None
