messages:
  # What a banned or muted player reads.
  sanction-indefinite: "until further notice"
  sanction-time-left: "for {time}"
  sanction-terms-with-reason: "{duration.verbatim}. Reason: {reason}"
  sanction-terms: "{duration.verbatim}."
  you-are-muted: "You are muted {terms}"
  ignored-by-player: "{name} is not listening to you."

  # Ends a connection, or a login.
  you-are-banned: "You are banned {terms}"
