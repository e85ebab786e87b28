name: The Hold
description: Cargo, and the machines that used to look after it.
levels: 1-2
ambient:
  - A crate ticks as it cools.
  - Far off among the racks, something is being counted.
rooms:
  floor:
    name: The Cargo Floor
    description: >-
      The deck is spotless. The drones have been told that dirt comes from people, and have moved
      on to prevention. A ladder leads up, and the racks begin to the east.
    exits: {east: racks, up: hub/concourse}
  racks:
    name: The Racks
    description: >-
      Crates stand six high, each with a fresh green sticker that says COUNTED. There is one on the
      fire extinguisher, and one on half a sandwich.
    details:
      crates sticker: Most of them hold more stickers.
    exits: {west: floor}

creatures:
  drone:
    name: a cleaning drone
    level: 1
    description: Knee-high and furious, with a brush in each gripper.
    body: machine
    weapon: {bonus: -25}
    build: weak
    death: "{actor} [spin] round once, [apologize] and [stop]."
  loader:
    name: a cargo loader
    level: 1
    description: It has you down as a parcel, and is looking for somewhere to put you.
    body: machine
    moves: drop-crate
    death: "{actor} [fold] up for shipping."

moves:
  drop-crate:
    windup: 5s
    warning: "{actor} [hoist] a crate over {target}!"
    says: "{actor} [let] go."
    accuracy: 50
    damage: 250%
    cooldown: 10s

spawns:
  - {creature: drone, room: floor, count: 3, respawn: 20s}
  - {creature: loader, room: racks, respawn: 20s}
