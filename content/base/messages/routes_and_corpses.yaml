messages:
  # The parts of a route, as in "north, 3 east, travel to The Ford".
  route-travel-leg: "travel to {waypoint}"
  route-past-lock: "{route}, past {door}, which is locked"

  # The name of the item that a creature leaves when it dies.
  corpse-name: "the {remains} of {name}"
