"""The one exception that is shown to users as a message instead of a traceback."""


class UserError(Exception):
    """A problem that the user can put right; the message says how, in one line."""
