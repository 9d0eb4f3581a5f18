"""The exceptions that are shown to users as a message instead of a traceback."""


class UserError(Exception):
    """A problem that the user can put right; the message says how, in one line."""


class InUseError(UserError):
    """Another process has the warehouse, and may soon let go of it."""
