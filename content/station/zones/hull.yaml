name: The Hull
description: The outside of the station, where three open vents are letting its air away.
levels: 1-3
ambient:
  - Your own breath is the only sound, and there is less of it than there was.
  - The stars wheel by, taking no interest.

drains: {oxygen: 5}
reactions:
  - when: every 6s
    if: not wearing suit
    do:
      - tell: The cold bites through your clothes.
      - damage: {amount: 4-8, type: cold}

rooms:
  gantry:
    name: The Gantry
    description: >-
      A handrail, a grating, and then nothing for a very long way. Three white plumes stand out from
      the hull, to the north, east and west. They would be beautiful if they were someone else's air.
    exits: {down: hub/airlock, north: dish, east: fins, west: tanks}
  dish:
    name: Under the Dish
    description: >-
      The big antenna leans overhead, listening to home. At its foot a vent is blowing, and a
      red wheel is stenciled with the words `turn valve`.
    details: &wheel
      valve wheel vent: It has been wound fully open, and marked COUNTED. You could `turn valve`.
    exits: {south: gantry}
    reactions: &valve
      - when: turn valve
        if: present limpet
        do: {tell: The limpet is sitting on it.}
      - when: turn valve
        if: not present limpet
        once: yes
        do:
          - add: valves
          - tell: "The plume dies. That is {flag valves} of 3, with {meter oxygen} oxygen left."
  fins:
    name: The Radiator Fins
    description: >-
      Black vanes stand in rows, each as tall as a house. The vent between them has rimed them all
      with snow, and its valve is just within reach.
    details: *wheel
    exits: {west: gantry}
    reactions: *valve
  tanks:
    name: The Tank Farm
    description: >-
      Twelve silver spheres hold fuel for ships that do not come. The thirteenth holds the air, and
      has a vent, and the vent has a valve.
    details: *wheel
    exits: {east: gantry}
    reactions: *valve

creatures:
  limpet:
    name: a vacuum limpet
    level: 1
    description: >-
      They drift for centuries, hoping for a leak. This one is as big as a bathtub, and has never
      been so happy.
    body: formless
    build: shelled
    weapon: {name: tongue, verb: rasp}
    death: "{actor} [let] go of the hull, and [turn] slowly over."

items:
  suit:
    name: a pressure suit
    description: Warm, orange and much patched. It will stop the cold, and very little else.
    value: 0
    armor: {slot: body, rating: 40}
  keycard:
    name: a keycard
    description: It opens the Air Plant. The photograph is of a much younger Chief Okoro.
    keywords: [card, key]
    value: 0
  air:
    name: an oxygen ampoule
    description: Blue foam, which puts half a breather straight into the blood.
    keywords: [blue]
    value: 15
    potion: {meters: {oxygen: 50}}

flags:
  valves: {lasts: forever, max: 3}

quests:
  vents:
    name: Three Vents
    giver: hub/chief
    offer: The Auditor has opened three vents on the hull. Go up and `turn valve` at each.
    goals: {flag: valves, count: 3, says: Shut the vents, room: gantry}
    reminder: I can still hear hissing. I hear it in my sleep.
    thanks: >-
      That buys us a week. Take my card, spend your pay, and `talk` to me again. The next job is
      hard at level 3, so you might weed the garden first.
    reward: {coins: 150, experience: 1000, items: keycard}

spawns:
  - {item: suit, room: hub/airlock, respawn: 10s}
  - {creature: limpet, room: dish}
  - {creature: limpet, room: fins}
  - {creature: limpet, room: tanks}
