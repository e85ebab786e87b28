messages:
  # The build service.
  nothing-to-undo: "You have no edit to undo."
  worker-died: "The process that does this work stopped. The running world is as it was; `reload check` shows whether a file changed."

  # The build service.
