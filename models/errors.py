"""The one error that means "this input cannot be used"."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and is shown to the user as it is."""
