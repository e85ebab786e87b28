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
  iron: {bonus: 1, weight: 150%, value: 120%}
  steel: {bonus: 2, weight: 130%, value: 160%}

# The kit is worth nothing, so that making characters is no way to make money.
items:
  short-club:
    name: a short club
    description: It is heavier at the end that matters.
    value: 0
    weapon: {style: small-blunt}
  work-jacket: {name: a work jacket, value: 0, material: cloth, armor: {slot: body}}
  work-cap: {name: a work cap, value: 0, material: cloth, armor: {slot: head}}
  elbow-pads: {name: some elbow pads, value: 0, material: cloth, armor: {slot: arms}}
  work-gloves: {name: some work gloves, value: 0, armor: {slot: hands}}
  work-trousers: {name: some work trousers, value: 0, material: cloth, armor: {slot: legs}}
  work-boots: {name: some work boots, value: 0, armor: {slot: feet}}
  arm-guard: {name: an arm guard, keywords: [shield], value: 0, armor: {slot: shield}}

kit: [work-jacket, work-cap, elbow-pads, work-gloves, work-trousers, work-boots, arm-guard]

tables:
  fairness:
    gear_levels_above: 3
    corpse_claim: 1m
    killer_share: 25%
    unasked_load: 50%
    offer_lapses: 1m
  instances:
    lasts_empty: 5m
    time_to_leave: 1m
    most_for_a_player: 10
    most: 10000
