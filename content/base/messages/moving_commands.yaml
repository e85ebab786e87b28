messages:
  # Doors and lids.
  no-door-that-way: "There is no door that way."
  openable-not-seen: "You see no '{text}' here to {verb}."

  # `guide`.
  guide-nearest: "The nearest {place}: {route}."
  guide-step: "{count} step"
  guide-steps: "{count} steps"
  guide-here: "here"
  guide-no-route: "no way is known from here"
  guide-route: "{directions} ({room})"
  guide-route-here: "right here ({room})"
  guide-unreachable-zones: "No way is known from here to {zones}."
  guide-current-zone: "You are in {zone}, under the {rules} rules."
  guide-current-zone-only: "You are in {zone}."  # In a world with one rule system.
  guide-walk-and-more: "`walk` goes to the nearest. `guide trainer`, `guide shop` and `guide all` tell more."
  guide-more: "`guide trainer`, `guide shop` and `guide all` tell more."
  guide-shop-sundries: "sundries"
  guide-shop-buys-only: "buys only"
  guide-shop: "{goods}: {route}."
  guide-no-shop: "No way to a shop is known from here."
  guide-shops-heading: "The nearest shops"
  guide-zone-levels: "{zone}, levels {levels}"
  guide-zone-credits: "Built by {credits}"
  guide-zone-route: "The way: {route}."

  # Looking.
  look-not-seen: "You see no '{text}' here."
  look-no-exit: "There is no way through there."
  look-through-exit: "That way lies {room}."
  look-someone-there: "{name} [are] there."
  exits-too-dark: "too dark to tell"
  exits-none: "There is no way out but `recall`."
  scan-no-one: "You see no one nearby."

  # `travel` and `walk`.
  travel-hint-at-waypoint: "`travel` goes from one waypoint to another. Name one to go there."
  offer-travel: "Travel to"
  travel-hint: "`travel` goes from one waypoint to another. `walk waypoint` finds one."
  travel-no-waypoints: "You have found no waypoint yet. You will be told when you come to one."
  travel-which: "Which waypoint: {choices}?"
  travel-no-such-waypoint: "You know no waypoint called '{text}'. `travel` lists them."
  walk-stopped: "You stop walking."
  walk-where: "Walk where? Name a place, or ask `guide` first."
  walk-no-route: "No way there is known from here."
  walk-started: "You set out: {directions}. `walk stop` stops you."
