"""A world whose fights take a moment of real time: quick swings and a frail foe."""

QUICK_WORLD = {
    "world.yaml": "name: Quick World\nstart: cellar/stairs\ntables: {timing: {swing: 0.2s}}\n",
    "zones/cellar.yaml": """\
name: The Inn Cellar
rooms:
  stairs:
    name: Foot of the Stairs
    description: Damp steps end on a floor of packed earth, where barley has been spilled.
creatures:
  rat:
    name: a cellar rat
    level: 1
    health: 1
    pbn: 0
    pdr: 0
    experience: 10
    armor: {rating: 0}
    weapon: {damage: 1}
items:
  cleaver: {name: a notched cleaver}
spawns:
  - {creature: rat, room: stairs, count: 8}
  - {item: cleaver, room: stairs}
""",
}
