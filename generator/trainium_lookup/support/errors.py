"""Define the error that a user can fix. It is printed without a traceback."""


class Problem(Exception):
    """Something went wrong. The message gives the cause and the next step."""
