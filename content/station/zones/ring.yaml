name: The Ring
description: Where the crew lives, when the wildlife lets them.
levels: 2-3
ambient:
  - The floor curves up ahead of you and behind, as it always does.
  - A pipe knocks twice. Another, further off, answers.
rooms:
  sickbay:
    name: Sickbay
    description: >-
      Six clean cots, and a poster about the importance of deep breathing, turned to the wall. It is
      a good place to `lie` down. The garden is west, and the gallery north.
    exits: {east: hub/concourse, west: garden, north: gallery}
    safe: yes
    restful: yes
  garden:
    name: Hydroponics
    description: >-
      Under violet lamps, the beans are doing what they can about the air. They were bred to thrive
      on neglect, and since the gardener left they have grown ambitious.
    details:
      beans lamps: A label says COMPACT VARIETY. It is four meters off the floor.
    exits: {east: sickbay}
  gallery:
    name: The Long Window
    description: >-
      The outer wall is glass from end to end. Every forty seconds the whole sky goes by, with a
      blue planet in it that no one has found time to name.
    details:
      planet sky glass: Its storms are older than writing. The crew call it Outside.
    exits: {south: sickbay}
    safe: yes

creatures:
  doctor:
    name: Doctor Vey
    level: 5
    description: A spacer, folded into a chair that was made for someone half as long.
    pronoun: she
    protected: yes
    talk:
      hello: Lie down if you are leaking. Otherwise, try not to sigh; we cannot afford it.
      limpets: A fight with one costs about a third of a breather. Come in and refill between them.
      auditor: Guard the stamp, evade the tape, and strike the arm that feeds the shredder.
  vine:
    name: a runner bean
    level: 2
    description: >-
      It does not actually run, but it is working on it. It is all string, and lashes out blindly,
      so keep your guard up.
    keywords: [vine]
    body: plant
    build: brute
    armor: {bonus: 24}
    weapon: {damage: 16-32}
    loot: {item: hull/air, chance: 50%}
    death: "{actor} [wilt]."

spawns:
  - {creature: doctor, room: sickbay}
  - {creature: vine, room: garden, count: 2, respawn: 45s}
