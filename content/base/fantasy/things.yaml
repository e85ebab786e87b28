materials:
  bronze: {bonus: 1, weight: 150%, value: 120%}
  iron: {}
  silver: {bonus: 2, weight: 130%, value: 250%}
  starmetal: {bonus: 4, weight: 70%, value: 400%}

items:
  short-club: ~
  work-jacket: ~
  work-cap: ~
  elbow-pads: ~
  work-trousers: ~
  work-boots: ~
  arm-guard: ~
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
  work-gloves: {}
  wool-breeches: {name: some wool breeches, value: 0, material: cloth, armor: {slot: legs}}
  walking-boots: {name: some walking boots, value: 0, armor: {slot: feet}}
  plank-buckler: {name: a plank buckler, keywords: [shield], value: 0, armor: {slot: shield}}

kit: [padded-coat, felt-cap, canvas-sleeves, work-gloves, wool-breeches, walking-boots,
  plank-buckler]
