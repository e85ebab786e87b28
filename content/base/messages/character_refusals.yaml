messages:
  # Any action.
  blocked-by-effect: "You can't while you are {effect}."
  no-one-called: "You see no one called '{name}' here."

  # Following and groups.
  follow-already: "You already follow {leader}."
  follow-circle: "That would lead you round in a circle."
  follow-too-many: "At most {most} can walk together."
  group-already: "You are together already."
  group-full: "A group holds at most {most}."

  # Training.
  train-in-fight: "You can't train in a fight."
  train-no-trainer: "There is no trainer here. `guide trainer` shows the way to one."
  train-unknown-skill: "There is no skill called {skill}."
  train-no-ranks: "Train one rank or more."
  train-at-cap: "At your level, {skill} goes no higher than rank {cap}."
  train-too-few-points: "That takes {cost}, and you have {points}."
  forget-only-removed: "You can only forget a skill of yours that has gone from the world."

  # Talk and quests.
  talk-in-fight: "You are in a fight, and this is no time for talk."
  talk-creature-fighting: "{name} is busy fighting."
  talk-creature-unable: "{name} is {effect}."
  read-in-fight: "You can't take it in while you are fighting."
  quest-not-under-way: "{quest.verbatim} is not under way."
  quest-cannot-drop: "No one could give you {quest} again, so it stays in your journal."

  # Buying a new character's statistics.
  statistic-out-of-range: "A statistic runs from {lowest} to {highest}."
  statistics-too-costly: "That is {excess} more than you have to spend. Lower something first."
