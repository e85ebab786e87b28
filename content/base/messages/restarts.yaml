messages:
  # To a player whose command or dialogue a hot restart cut short.
  restart-interrupted-command: "The game's restart interrupted your last command."
  restart-interrupted-dialogue: "The game has restarted, so please begin that again."
  game-is-back: "The game is back."
  restart-press-enter: "Press Enter to go on."
