messages:
  # A word that is no command.
  command-unknown: "There is no command '{word}'."
  command-unknown-unquoted: "There is no such command."
  command-unknown-see-help: "{refusal} `help` lists them."
  command-type-in-full: "Type `{name}` in full, if you mean it."
  did-you-mean: "{refusal.verbatim} Did you mean `{guess}`?"

  # Choosing from a list. The noun is what is being chosen, such as "spell".
  choice-ambiguous: "Which {noun}: {choices}?"
  choice-unknown: "There is no {noun} called '{text}'."
  choice-unknown-of-few: "There is no {noun} called '{text}'. Choose {choices}."
  say-on-or-off: "Say `on` or `off`."

  # Naming another player.
  needs-someone-else: "That takes someone else."
  needs-a-player: "{name} [take] no interest."
  player-not-online: "No one called {name} is playing now."

  # Saving.
  saved: "Saved."
  not-saved: "The game cannot be saved just now. Nothing is lost while it runs, and it keeps trying."
  done-but-not-saved: "{done.verbatim} {warning}"
  quit-saved: "Saved. Goodbye."
  quit-not-saved: "{warning} Goodbye."
