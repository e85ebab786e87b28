"""The exception that an action raises when it cannot be done."""

from content.text.messages import Message


class Refusal(Exception):
    """An action was refused, and has changed nothing. Its message tells the player why."""

    def __init__(self, message: str | Message, /, **words: object) -> None:
        """Take a message, or a message id and its words."""
        super().__init__(message)
        self.message = Message(message, **words) if isinstance(message, str) else message
