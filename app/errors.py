"""Refusals. Each has a message for a person, and a code and status for a program."""

from models.errors import InputError


class Refusal(InputError):
    status = 422

    def __init__(self, message: str, code: str = "invalid") -> None:
        super().__init__(message)
        self.code = code


class Unauthorized(Refusal):
    status = 401


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooMany(Refusal):
    """Nothing was done, and the same request may succeed later."""

    status = 429

    def __init__(self, message: str, retry_after: int = 5) -> None:
        super().__init__(message, "too_many")
        self.retry_after = retry_after
