"""The one error that users see."""


class Problem(Exception):
    """Something the user can put right. Its message is one sentence that says what to do."""
