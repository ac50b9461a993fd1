"""The two ways in which the core ends work early."""


class InputError(ValueError):
    """A mistake that the user can mend. The message names the cause and the remedy."""


class Stop(Exception):
    """Raised by a progress callback to end the work that is reporting to it."""
