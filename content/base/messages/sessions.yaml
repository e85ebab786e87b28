messages:
  # Typed lines and dialogues.
  typed-ahead-overflow: "Too many commands at once: {count} wait, the rest were dropped."
  typed-ahead-dropped: "What you typed ahead was dropped, in case it held a password."
  too-many-answers: "That is too many answers. Please connect again."
  server-fault: "Something went wrong with that. It has been logged."
  session-goodbye: "Goodbye."
  no-such-character: "No one is called {name}."

  # The countdown to a shutdown.
  shutdown-warning: "The server shuts down in {time}."
  shutdown-warning-saving: "The server shuts down as soon as it can save."
  shutdown-warning-reason: "{warning} Reason: {reason.verbatim}"
  shutdown-goodbye: "The server is shutting down. {outcome} Goodbye."

  # For admins, after a crash.
  crashed-onto-last-world: >-
    The game crashed while the world's files had errors, and came back on the last world that
    loaded. `reload check` lists them.

  # Builders who are unseen.
  unseen-ended-outside-zone: "You can be seen again, for you do not build here."
