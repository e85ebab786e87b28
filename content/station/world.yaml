# The builders' tutorial builds this game step by step: docs/builders/tutorial.md.
name: Aphelion Station
base: core
start: hub/dock
# The greeting is sent before a client tells its width, so short lines suit narrow screens.
greeting: |
  Nine months from anywhere.

  The air is running out on schedule.
page: {theme: steel}

terms:
  coin: credit
  purse: wallet
  race: species
  calling: role
  quest: job
  potion: ampoule
  quaff: inject
  pound: kilo
  lb: kg

races:
  spacer:
    description: Raised in low gravity. Quick, long-boned and easily broken.
    statistics: {coordination: 2, intuition: 4, constitution: -4}
  tardi:
    description: Descended from a very small animal that nothing could kill.
    statistics: {constitution: 8, coordination: -2}
    resistances: {cold: 50}

callings:
  fighter: ~
  marine:
    description: Ends arguments with a baton.
    statistics: {constitution: 72, strength: 74, coordination: 72, intuition: 66}
    training: {attack: 4, feint: 4, parry: 3, dodge: 3, small-blunt: 3}
    style: small-blunt
    kit: baton
  rigger:
    description: Quick with a cutter, and used to getting out of the way.
    statistics: {constitution: 68, strength: 66, coordination: 76, intuition: 73}
    training: {attack: 3, feint: 3, parry: 4, dodge: 4, short-blades: 3}
    style: short-blades
    kit: cutter

items:
  baton:
    name: a riot baton
    description: It has never seen a riot. There are only eleven people aboard.
    value: 0
    weapon: {style: small-blunt}
  cutter:
    name: a cable cutter
    description: The handle says PROPERTY OF STORES, and under that, NOT ANY MORE.
    value: 0
    weapon: {style: short-blades}

meters:
  oxygen:
    description: >-
      What is in your breather. It drains outside the hull and in the Air Plant, and refills wherever
      there is air. A `jet` spends it, and an oxygen ampoule restores it. With none left, you have
      about twelve seconds to live.
    max: 100
    regain: 10
    empty: {damage: 25%, says: You drag at an empty mask.}

moves:
  jet:
    description: Open your breather's valve, and ride it into the foe.
    maneuver: {skill: dodge, rank: 1}
    says: "{actor} [ride] a jet of air into {target}!"
    damage: 220%
    accuracy: 20
    cost: {oxygen: 15}
    cooldown: 6s

bodies:
  formless: {immune_to: winded}   # What lives in a vacuum has no breath to lose.

lessons:
  report:
    says: Chief Okoro sent for you. Find her, and `talk okoro`.
    goal: {talk: hub/chief}
  fight:
    says: The cleaning drones have turned on the crew. Go and `kill drone`.
    goal: {kill: hold/drone}
  loot:
    says: Type `loot` for its credits. They buy ampoules in Stores.
    goal: {command: loot}
  wind-up:
    says: A big attack is announced. Type `kill loader`, and `guard` when it lifts a crate.
    goal: {answer: guard}
    room: hold/racks
  suit:
    says: You will need a suit outside. `get suit` in the airlock, and `wear suit`.
    goal: {wear: hull/suit}
  air:
    says: Your air is also a weapon. Read `help air` before you go out.
    until: help

help:
  air: |
    Outside, a full breather lasts a minute. In a fight, `jet` hits more than twice as hard as a
    swing, and costs 15 oxygen: nine seconds of that minute. `odds` says how long you have.
  station: |
    Aphelion Station refuels the ships that go further out. One came last year. From the Concourse,
    Stores is east, the Ring west, the Hold down, the airlock up and the Air Plant north.
