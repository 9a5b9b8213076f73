"""The package's exceptions. A file that cannot be read or written raises `OSError`."""


class BoutonError(Exception):
    """The base of the package's exceptions."""


class InputError(BoutonError, ValueError):
    """The input is wrong. The message says how, and how to put it right."""


class UnknownError(BoutonError):
    """The question is sound, but the answer needs more time or memory than the job may have."""
