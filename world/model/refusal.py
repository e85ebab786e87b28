class Refusal(Exception):
    """An action that cannot be done, and has changed nothing. The message is for the player."""
