name: The Hub
description: The middle of the station, where the air still is.
ambient:
  - A speaker clears its throat, and thanks you for breathing shallowly.
  - Somewhere a fan slows, thinks about it, and goes on.
rooms:
  dock:
    name: The Dock
    description: >-
      The shuttle that brought you is already a spark in the porthole. A banner says WELCOME, and a
      newer notice is taped over it. The station lies north.
    details:
      notice banner: >-
        AUDIT FINDING 1. Oxygen is going missing from stock. FINDING 2. The losses have been traced
        to the crew. FINDING 3. The remaining stock will be moved outside, where they cannot get it.
      porthole: One of those stars is the Sun. People here disagree about which.
    exits: {north: concourse}
    safe: yes
  concourse:
    name: The Concourse
    description: >-
      It was built for two thousand travelers, and has seats for them all. Over the empty departure
      board hangs an air gauge as wide as a table. Stores is east and the Ring west. A ladder runs
      up to the airlock and down to the Hold, and a cold passage leads north to the Air Plant.
    details:
      gauge: The needle is in the red. Someone has painted more red below it, to be ready.
    variants:
      - if: quest hull/vents done
        details: {gauge: "The needle is in the red, but it has stopped moving."}
      - if: quest plant/audit done
        adds: The fans are roaring, and somebody is whistling just because they can.
        details: {gauge: The needle is climbing into the green.}
    exits: {south: dock, east: stores, west: ring/sickbay, down: hold/floor, up: airlock,
      north: plant/lobby}
    safe: yes
    waypoint: yes
  stores:
    name: Stores
    description: >-
      Shelves climb out of sight behind a counter of scratched alloy. A strip of floor has been
      cleared for a practice mat. You can `list` what is for sale, or `train`.
    exits: {west: concourse}
    safe: yes
  airlock:
    name: The Airlock
    description: >-
      Frost furs the outer hatch. A sign lists what will kill you beyond it, in order: the cold, if
      you have no suit, and then the lack of air, whatever you have. The hull is up.
    exits: {down: concourse, up: hull/gantry}
    safe: yes

creatures:
  chief:
    name: Chief Okoro
    level: 5
    description: She has run the station for twelve years, on a contract for one.
    pronoun: she
    protected: yes
    room_line: Chief Okoro stands under the gauge, not looking at it.
    talk:
      hello: You are the repair crew? All of it? Well, you will use less air.
      auditor: >-
        Our stock-control robot. We told it to find out where the oxygen was going and put a stop to
        it. I have gone over the wording many times since.
      air oxygen: A minute in each breather. Spend it how you like, but count.
    variants:
      - if: quest plant/audit done
        talk: {hello: "Breathe all you like, {target}. It is on the house."}
  quartermaster:
    name: Quartermaster Imre
    level: 5
    description: A tardi, with eight short arms and a clipboard in three of them.
    pronoun: he
    talk:
      hello: Sign here, here and here. No, I have not sold you anything yet. That was for the hello.
      ampoules: Red for holes, blue for breath. People who buy only one kind always want the other.
    trainer: yes
    shop: {sells: [trauma, hull/air, wrench, vest]}

items:
  trauma:
    name: a trauma ampoule
    description: Red, and cold going in. It closes whatever is open.
    keywords: [red]
    value: 15
    potion: {heals: 25-35}
  wrench:
    name: a torque wrench
    description: It clicks when you have hit something hard enough.
    level: 3
    value: 120
    weapon: {style: small-blunt}
  vest:
    name: an impact vest
    description: It stops more than a pressure suit does, and keeps out none of the cold.
    level: 3
    value: 90
    armor: {slot: body}

spawns:
  - {creature: chief, room: concourse}
  - {creature: quartermaster, room: stores}
