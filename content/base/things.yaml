slots:
  body: {share: 40%, weight: 12}
  head: {share: 12%, weight: 2}
  arms: {share: 8%, weight: 2}
  hands: {share: 6%, weight: 1}
  legs: {share: 14%, weight: 4}
  feet: {share: 8%, weight: 2}
  shield: {share: 12%, weight: 5}
  neck: {share: 0%, weight: 0.2}
  ring: {share: 0%, weight: 0.1, count: 2}

materials:
  cloth: {weight: 50%}
  leather: {}
  wood: {}
  bone: {weight: 80%}
  bronze: {bonus: 1, weight: 150%, value: 120%}
  iron: {bonus: 1, weight: 150%, value: 120%}
  steel: {bonus: 2, weight: 130%, value: 160%}
  silver: {bonus: 2, weight: 130%, value: 250%}
  starmetal: {bonus: 4, weight: 70%, value: 400%}

# The kit is worth nothing, so that making characters is no way to make money.
items:
  worn-sword:
    name: a worn sword
    description: The grip has been rewrapped more often than the edge has been ground.
    value: 0
    weapon: {style: long-blades}
  ash-cudgel:
    name: an ash cudgel
    keywords: [club]
    description: A forearm of ash with the root knot left on.
    value: 0
    weapon: {style: small-blunt}
  belt-knife:
    name: a belt knife
    description: Meant for bread, and willing to learn.
    value: 0
    weapon: {style: short-blades}
  padded-coat: {name: a padded coat, value: 0, material: cloth, armor: {slot: body}}
  felt-cap: {name: a felt cap, value: 0, material: cloth, armor: {slot: head}}
  canvas-sleeves: {name: some canvas sleeves, value: 0, material: cloth, armor: {slot: arms}}
  work-gloves: {name: some work gloves, value: 0, armor: {slot: hands}}
  wool-breeches: {name: some wool breeches, value: 0, material: cloth, armor: {slot: legs}}
  walking-boots: {name: some walking boots, value: 0, armor: {slot: feet}}
  plank-buckler: {name: a plank buckler, keywords: [shield], value: 0, armor: {slot: shield}}

kit: [padded-coat, felt-cap, canvas-sleeves, work-gloves, wool-breeches, walking-boots,
  plank-buckler]

tables:
  fairness:
    gear_levels_above: 3
    corpse_claim: 1m
    killer_share: 25%
    unasked_load: 50%
    offer_lapses: 1m
