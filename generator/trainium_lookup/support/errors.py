"""The error that is the user's to fix."""


class Problem(Exception):
    """Something went wrong. The message gives the cause and the next step."""
