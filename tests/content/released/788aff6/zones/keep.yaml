# zones/keep.yaml
rooms:
  hall:
    name: The Hall
    waypoint: yes
    exits:
      north: {to: vault, door: an iron door, key: iron-key}
      east: {to: pantry, door: a curtain, starts: open}
  vault:
    name: The Vault
    exits: {south: hall}
  pantry:
    name: The Pantry
    shunned: yes
    exits: {west: hall}
items:
  iron-key: {name: an iron key}
spawns:
  - {item: iron-key, room: pantry, respawn: 5m}
