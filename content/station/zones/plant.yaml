name: The Air Plant
description: Where the air is made, and where the Auditor keeps its books.
levels: 3-4
rooms:
  lobby:
    name: The Plant Lobby
    description: >-
      Air whistles past your ankles and in under the pressure door to the north. Beside the door is
      a row of chairs, and a machine that has issued you ticket number 4,096.
    details:
      ticket machine: NOW SERVING 3.
    exits:
      south: hub/concourse
      north: {to: pumps, door: a pressure door, key: hull/keycard}
    safe: yes
  pumps:
    name: The Pump Room
    private: yes
    description: >-
      The great pumps stand still, each with a seal on its switch. There is too little air here to
      live on. Every wall is covered in small, neat figures, and they all add up.
    details:
      figures walls: One line for each breath taken aboard since March. Yours begin near the floor.
    variants:
      - {if: quest audit done, adds: Someone has written CARRIED FORWARD across them.}
    exits: {south: lobby}
    drains: {oxygen: 2}

creatures:
  auditor:
    name: the Auditor
    level: 3
    description: >-
      Three meters of gray enamel on jointed legs, with one mild lens. Its right arm ends in a stamp
      the size of an anvil. It bears you no ill will; you are simply a discrepancy.
    keywords: [robot]
    room_line: The Auditor is here, and asks you to hold your breath until you are called.
    body: machine
    build: boss
    health: 520
    moves: [stamp, red-tape, crushing-blow]
    talk:
      hello: That greeting used a fifth of a liter. It has been noted.
    death: "{actor} [print] a last receipt, [hand] it to {target}, and [topple] over."
    phases:
      closing: {moves: [red-tape, shred, crushing-blow]}
    variants:
      - {if: phase closing, adds: "Its casing hangs open, and the shredder inside is running."}
    reactions:
      - when: health below 50%
        do:
          - say: The books will now be closed.
          - echo: "{actor} [rip] open its casing, and the intake sucks at {target's} breather!"
          - meters: {oxygen: -20}
          - phase: closing

moves:
  stamp:
    windup: 5s
    warning: "{actor} [ink] an enormous stamp, and [line] it up on {target}!"
    says: REJECTED.
    damage: 220%
    cooldown: 10s
  red-tape:
    windup: 5s
    warning: "{actor} [pay] out a loop of red tape around {target}!"
    says: The loop snaps tight.
    answer: evade
    damage: 220%
    cooldown: 10s
  shred:
    windup: 5s
    warning: "{actor} [reach] out an arm to feed {target} to the shredder!"
    says: The shredder howls.
    stopped_by: arm
    damage: 220%
    cooldown: 10s

quests:
  audit:
    name: The Final Audit
    giver: hub/chief
    requires: quest hull/vents done
    offer: It will only open them again. Go north and switch it off. Hard.
    goals: {kill: auditor}
    reminder: The air is thin in there, and gets thinner when it is losing. Do not spend it all early.
    thanks: Listen to those pumps. I shall put you down in the accounts as a necessary expense.
    reward: {coins: 300, experience: 600}

spawns:
  - {creature: auditor, room: pumps, respawn: 5m}
