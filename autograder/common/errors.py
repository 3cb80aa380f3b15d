"""Errors that the command shows as a message, not a traceback."""


class UsageError(Exception):
    """Something that the user can put right. The message says what and where."""
