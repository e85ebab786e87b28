messages:
  # Mudlet's mapper knows that a step or a recall has failed by its first words, which are
  # "You can't go" or "You can't move".
  walk-no-exit: "You can't go that way."
  walk-door-locked: "You can't go {direction}: {door} [are] locked."
  walk-in-fight: "You can't move away in a fight. `flee` to get away."
  walk-blocked-by-effect: "You can't move while you are {effect}."
  recall-in-fight: "You can't go anywhere by `recall` in a fight."
  recall-blocked-by-effect: "You can't go anywhere while you are {effect}."
  recall-already-there: "You can't go back: you are already there."

  # Waypoints and routes.
  travel-needs-waypoint: "You can travel only from a waypoint."
  travel-unknown-waypoint: "You don't know the way there."
  already-there: "You are already there."
  stop-no-route: "You are not on your way anywhere."

  # Posture, and staff going unseen.
  posture-already: "You are already {posture}."
  unseen-in-fight: "You can't slip out of sight in a fight."
