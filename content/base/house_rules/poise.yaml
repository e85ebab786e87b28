# Poise: one small meter, which caution earns and which both strong answers and strong attacks spend.
meters:
  poise:
    description: >
      Your footing in a fight. You earn a point for each turn at aggression 25 or less, for each
      turn that you `hold`, and each time that your strongest foe misses you. `guard` and `evade`
      spend it, and so do trained maneuvers; `moves` gives the prices. Without it you can still
      guard or evade, but much of the blow gets through. A fight starts with enough for one answer,
      and what you have saved beyond that is lost when you leave it or a greater foe joins.
    max: 6
    each_fight: 2
    earned: {careful_turn: 1, careful_up_to: 25, foe_miss: 1}
    shown: fighting

effects:
  weak-guard: {name: poorly guarded, harmful: no, answers: guard, lets_through: 75%}
  weak-dodge: {name: slow to dodge, harmful: no, answers: evade, lets_through: 75%}

moves:
  guard: {cost: {poise: 2}, unpaid_effects: {weak-guard: 2.5s}}
  evade: {cost: {poise: 2}, unpaid_effects: {weak-dodge: 2.5s}}
  bash: {cost: {poise: 1}}
  finish: {cost: {poise: 3}, damage: 280%, own_effects: {overreached: 4s}, cooldown: 6s}
  lure: {cost: {poise: 3}}
  riposte: {cost: {poise: 2}}
  trip: {cost: {poise: 1}}
  flurry: {cost: {poise: 3}, damage: 90%, cooldown: 6s}
  rattle: {cost: {poise: 2}}
  grapple: {cost: {poise: 2}}
