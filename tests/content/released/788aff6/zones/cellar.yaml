# zones/cellar.yaml
name: The Inn Cellar
rooms:
  stairs:
    name: Foot of the Stairs
    description: Damp steps end on a floor of packed earth.
    exits: {north: store}
  store:
    name: The Storeroom
    exits: {south: stairs}
creatures:
  cellar-rat:
    name: a cellar rat
    level: 1
    body: quadruped
    loot: [{item: cleaver, chance: 25%}]
items:
  cleaver:
    name: a notched cleaver
    weapon: {style: short-blades, damage: 1-6}
spawns:
  - {creature: cellar-rat, room: store, count: 2, respawn: 45s}
