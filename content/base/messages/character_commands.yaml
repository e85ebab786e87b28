messages:
  # Help.
  help-unknown: "There is no help on '{text}'."

  # The account.
  character-deleted-goodbye: "{name} is gone. Goodbye."
