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

  # Aliases, chains, and commands that cannot be run.
  repeat-nothing: "There is nothing to repeat yet."
  chain-too-fast: "That is too many steps at once, and you stop for breath."
  alias-expansion-too-long: "That alias would grow past {most} characters."
  alias-too-fast: "That is too many commands at once. Wait a moment, and try the alias again."
  alias-stopped-by-wait: "The alias stops here: a command that waits must be its last."
  shorthand-may-be-password: "That was not run, in case it is a password. Type `{name}` in full."
  command-while-unseen: "You can't do that while you are unseen. `unseen off` first."
  stored-record-damaged: "That record is damaged: {damage}."
  database-unreadable: "The database can't be read just now. Try again in a moment."

  # Builders' verbs, and doors.
  verb-not-on-that: "You can't {verb} that."
  verb-what: "{verb} what?"

  # Chains and destinations.
  chain-too-long: "One line can hold at most {most} steps. `walk` goes further."
  room-number-unknown: "No room has the number {number}."
  search-too-fast: "That is too much searching at once. Wait a moment, and ask again."

  # Naming an item. Other messages take the first two as their `nothing` field.
  item-none-called: "no '{text}'"
  item-none: "nothing"
  item-is-equipped: "You are using that. `remove` it first."
  item-is-in-container: "That is in {container}. `get` it first."
  pack-lacks-item: "You have {nothing} in your pack."
  kept-for-quest: "You keep {items} for a quest."
