rooms:
  gate:
    name: The Gate
    safe: yes
    restful: yes
    description: Racks of borrowed arms line the passage. Beyond the arch to the north lies raked sand.
    exits: {north: sand}
  sand:
    name: The Sand
    private: yes
    description: A ring of sand under empty benches, scuffed down to the clay in the middle.
    exits: {south: gate}

creatures:
  marshal:
    name: the marshal
    level: 10
    protected: yes
    trainer: yes
    description: She has seen a great many people go north, and sells what they wished they had taken.
    shop:
      sells: [sword, maul, knife, tonic]
  champion:
    name: the champion
    level: 10
    build: boss
    pronoun: he
    description: A huge man with an iron-shod staff. He tires of a long fight, and grows worse for it.
    health: 1105-1155
    weapon: {name: iron-shod staff, type: crush}
    moves: [great-blow, sweep, crushing-blow]
    encounter: {party: {health: 120%, swings: 50%}}

moves:
  great-blow:
    needs: arm
    windup: 4s
    warning: "{actor} [swing] {actor.his} staff up for a great blow at {target}!"
    says: "{actor} [bring] the staff down!"
    damage: 280%
    cooldown: 12s

items:
  sword: {name: a ring sword, level: 10, weapon: {style: long-blades}}
  maul: {name: a ring maul, level: 10, weapon: {style: large-blunt}}
  knife: {name: a ring knife, level: 10, weapon: {style: short-blades}}
  tonic: {name: a red tonic, level: 8, keywords: [potion, healing], value: 60, potion: {heals: 60-80}}
  mail: {name: a mail coat, level: 10, armor: {slot: body}}
  helm: {name: a dented helm, level: 10, armor: {slot: head}}
  bracers: {name: some bracers, level: 10, armor: {slot: arms}}
  gloves: {name: some gloves, level: 10, armor: {slot: hands}}
  greaves: {name: some greaves, level: 10, armor: {slot: legs}}
  boots: {name: some boots, level: 10, armor: {slot: feet}}
  buckler: {name: a buckler, level: 10, armor: {slot: shield}}

quests:
  fitting:
    name: Fit for the Ring
    giver: marshal
    offer: You would not last a breath in there. Talk to me again if you mean it.
    goals: {talk: marshal}
    reward:
      experience: 21000
      coins: 2000
      items: [sword, mail, helm, bracers, gloves, greaves, boots, buckler]
    thanks: There. Now `wear all`, `train`, and buy a tonic or two. The champion waits to the north.

spawns:
  - {creature: marshal, room: gate}
  - {creature: champion, room: sand, respawn: 30s}
