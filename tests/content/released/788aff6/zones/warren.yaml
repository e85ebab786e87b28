# zones/warren.yaml
name: The Goblin Warren
levels: 4-6
entrance: mouth
rooms:
  mouth:
    name: The Warren Mouth
    description: A hole in the hill smells of old soup.
    exits: {north: guardroom}
    safe: yes
    waypoint: yes
    variants:
      - {if: quest crown done, adds: Someone has hung out bunting.}
  guardroom:
    name: The Guardroom
    description: Bones and dice cover the floor.
    exits:
      south: mouth
      north: {to: throne, door: an iron door, key: iron-key}  # A key makes it start locked.
  throne:
    name: The Throne Hole
    description: The throne is a wheelbarrow.
    exits: {south: guardroom}
creatures:
  mayor:
    name: the mayor
    level: 5
    talk:
      hello: Have you seen a crown?
      king goblins: They live under the hill. The shaman has the key.
  guard:
    name: a goblin guard
    level: 1
    faction: goblins  # The loyal help their own faction, and casters heal it.
    behavior: loyal
    reactions:
      - {when: enter, cooldown: 1m, do: {say: "No further, {target}!"}}
  shaman:
    name: a goblin shaman
    level: 3
    build: caster
    faction: goblins
    behavior: loyal
    spells: mend
    tactics: cast mend when ally below 50%
    loot: {item: iron-key}
  king:
    name: the Goblin King
    level: 5
    build: boss
    faction: goblins
    moves: overhead-smash
    death: "{actor} [tip] out of the wheelbarrow, and [lie] still."
    reactions:
      - when: health below 50%  # Once a fight.
        do:
          - say: To me!
          - summon: {creature: guard, count: 2}
moves:
  overhead-smash:
    windup: 4s
    warning: "{actor} [heave] a club overhead!"
    damage: 300%
    stopped_by: arm
    cooldown: 15s
items:
  iron-key: {name: an iron key}
  crown: {name: a dented crown}
  chest: {name: an oak chest, fixed: yes, container: {holds: 100, starts: closed}}
quests:
  crown:
    name: The Stolen Crown
    giver: mayor  # `talk mayor` starts it and, with the goals met, ends it.
    offer: Bring back my crown.
    goals: [{kill: king}, {bring: crown}]
    reward: {coins: 100, experience: 200}
    thanks: It still fits.
spawns:
  - {creature: mayor, room: mouth}
  - {creature: guard, room: guardroom}
  - {creature: shaman, room: guardroom}
  - {creature: king, room: throne, respawn: 5m}
  - {item: chest, room: throne, contents: [crown]}
