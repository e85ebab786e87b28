messages:
  # Attacking, assisting and duelling.
  not-in-fight: "You are not in a fight."
  attack-safe-room: "This is a safe place. No one can fight here."
  attack-protected: "{name} [are] here to help, and can't be attacked."
  attack-self: "You can't attack yourself."
  attack-needs-consent: "Players fight only in an arena or by consent. Try `duel {name}`."
  attack-already: "You are already fighting {name}."
  assist-not-fighting: "{name} [are] not fighting anyone."
  duel-self: "You can't duel yourself."
  duel-in-fight: "A duel can't begin while either of you is in a fight."

  # Aggression, aim and tactics.
  aggression-out-of-range: "Aggression runs from 0 (all defense) to 100 (all offense)."
  aim-unknown-part: "Nothing has a part called '{part}'. Aim at an arm, leg, torso, back, head, neck or eye, or at none."
  aim-needs-rank: "Aiming takes a rank in targeting."
  tactic-unknown-spell: "There is no spell called {spell}.<spells: `spells` lists them.>"
  tactic-unknown-maneuver: "There is no maneuver called {move}. `moves` lists them."
  tactic-needs-part: "Name the part too, as in `{move} arm`."
  tactic-takes-no-part: "A tactic's {move} finds its own target; leave out '{part}'."
  tactic-too-many: "You can keep {most} tactics. `tactic remove NUMBER` frees a place."

  # Fleeing.
  flee-no-exit: "You can't go that way."
  flee-door-shut: "You can't go that way until the door is opened."
  flee-nowhere: "There is nowhere to run."
  flee-all-doors-shut: "There is nowhere to run until you `open` a door."

  # Maneuvers.
  maneuver-unknown: "There is no move called {move}."
  maneuver-creatures-only: "Only creatures can {move}."
  maneuver-needs-ranks: "It takes {ranks} in {skill} to {move}."
  maneuver-needs-style: "You can {move} only while you fight with {style}."
  maneuver-on-cooldown: "You can {move} again in {wait}."
  maneuver-unable: "You are in no state to {move}."
  maneuver-needs-foe: "You are not in a fight. Name a foe to {move}."
  maneuver-needs-ally: "No one of your group needs it. Name a player to {move}."
  maneuver-target-gone: "You can't {move} now, for {name} [are] gone."
  maneuver-aim-unused: "Aim has no effect under the {rules} rules. `bash` does its work here."
  maneuver-part-missing: "{name} [have] no {part}."
  maneuver-part-unnamed: "{name} [have] no such part."
  taunt-player: "{name} [choose] whom to fight, whatever you say."
  rescue-players-only: "You can {move} only another player."
  rescue-not-attacked: "No creature is attacking {name}."

  # Spells.
  cast-unknown-spell: "There is no spell called {spell}."
  cast-needs-ranks: "Casting {spell} takes {ranks} in {school}."
  cast-cannot-pay: "Casting {spell} takes {cost} {meter}, and you have {left}."
  maneuver-cannot-pay: "{move} takes {cost} {meter}, and you have {left}."
  tactic-unknown-meter: "You have no {meter} to watch. `score` shows what you have."
  cast-target-gone: "Your {spell} fades, for {name} [are] gone."
  cast-players-only: "You can cast {spell} only on yourself or another player."

  # Potions.
  drink-not-potion: "You can't drink {item}."
  drink-no-need: "You have no need of {item} now, so you keep it."
  drink-too-soon: "You are still swallowing the last one."

  # Shooting into the next room.
  shoot-needs-weapon: "You need <bows:a bow or a sling|a ranged weapon> in your hands for that."
  shoot-in-fight: "You are too hard pressed to shoot at a distance."
  shoot-no-exit: "There is no way through there."
  shoot-door-shut: "You can't shoot through {door}."
  shoot-not-ready: "You are not ready to shoot again."
  shoot-no-creature: "You see no creature called '{name}' that way."
  shoot-boss: "{name} will not be drawn out. You will have to go in."
  shoot-target-fighting: "{name} is in a fight; you have no clear shot."
  shoot-target-pinned: "{name} is {effect}, and keeps out of your line of fire."
  shoot-out-of-range: "{name} is out of range from here."
