messages:
  # A new character's tactics.
  tutorial-casting-tactics: >-
    You start with tactics that cast for you, so `kill` fights with your spells while your essence
    lasts. `tactic` shows and changes those orders, `spells` lists what you know, and `cast` casts
    one by hand.
  tutorial-tactics: "You start with standing orders. `tactic` shows and changes them."

  # A lesson. The route and the hint follow it, when they apply.
  tutorial-lesson: "Next: {lesson.verbatim}"
  tutorial-route: "The way from here: {route.verbatim}."
  tutorial-hint: "(`tutorial` repeats this, and `tutorial off` ends it.)"
  tutorial-waits: "Your next lesson comes at level {level}. Until then, `guide` says where to go."
  tutorial-finished: "That ends the opening. `help` has the rest."
