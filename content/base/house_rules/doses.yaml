# Healing in a fight is limited to a few doses, however many potions are in the pack.
meters:
  doses:
    description: >
      How many more potions that heal or restore you can stomach in this fight. They all come back
      when you win, or half a minute after you run.
    max: 2
    each_fight: 2
    shown: used

tables:
  stakes:
    healing_cost: {doses: 1}
