# zones/moor.yaml
name: The High Moor
levels: 3-5
rooms:
  heath:
    name: Open Heath
    description: Wind combs the heather.
creatures:
  boar:
    name: a wild boar
    level: 4
    body: quadruped
    build: brute
spawns:
  - {creature: boar, room: heath, count: 2, respawn: 1m}
