messages:
  # The character sheet.
  score-offense: "Offense: base {base}, rating {rating}, weapon {weapon}, <magic:spells|effects> {spells}."
  score-defense: "Defense: base {base}, rating {rating}, armor {armor}, <magic:spells|effects> {spells}.<magic: Magic resistance {resistance}.>"
  score-weapon: "Weapon: {weapon}, damage {damage}, skill rank {rank}."
  score-title: "{name}, level {level} {race} {calling}"
  score-experience: "Experience {experience}; the next level is at {goal}."
  score-experience-top-level: "Experience {experience}."
  score-health: "Health {health} of {max_health}."
  meter-reading: "{meter} {now} of {maximum}."
  score-coins: "Coins {coins}."
  score-stance: "Aggression {aggression}%, aim {aim}, {posture}. A swing every {seconds} seconds."
  score-effects: "Effects: {effects}."
  score-bonus: "Bonus"
  # The prompt. The default is the first of its three forms that fits; `%` codes are as in `help prompt`.
  prompt-wide: "HP: %h/%H%m Aggr: %a%%%F%w >"
  prompt-medium: "HP: %h/%H%M A: %a%%%F%w >"
  prompt-narrow: "HP: %h/%H%v%w >"
  prompt-default: "HP: %h/%H%m Aggr: %a%%%F >"  # As `prompt` shows it.
  prompt-foe: "Foe: %f"
  prompt-unseen: "unseen"
  prompt-spoken-unseen: "Unseen."
  prompt-spoken-health: "Health {now} of {maximum}."
  # Experience and training, as they stand inside other messages.
  record-seconds: "{seconds} seconds"
  rewarded-none: "no"
  trained-point-left: "{count} point"
  trained-points-left: "{count} points"
