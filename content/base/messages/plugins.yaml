messages:
  # What the game says on a plugin's behalf.
  plugin-leaves-draft: "That would change something outside this draft, so it can't be done here."
  plugin-needs-item: "You need {item} for that."
  plugin-too-heavy: "You carry too much to take {item}."
  plugin-too-few-coins: "That costs {cost}, and you have {coins}."
  plugin-no-such-item: "You see no '{text}' here."
  why-plugin-damage: "The damage roll, {span}, shows {rolled}, with a bonus of {bonus}."
