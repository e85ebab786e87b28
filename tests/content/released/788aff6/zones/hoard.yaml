# zones/hoard.yaml
rooms:
  vault: {name: The Vault}
creatures:
  warden:
    name: a stone warden
    level: 5
    room_line: A stone warden stands over the hoard.
    loot: [brass-key, {item: signet, chance: 0.5%}]
items:
  brass-key: {name: a brass key}
  chest: {name: an oak chest, fixed: yes, container: {holds: 100, key: brass-key}}
  satchel: {name: a satchel, value: 20, container: {holds: 15}}
  signet: {name: a signet ring, level: 5, armor: {slot: ring}, statistics: {strength: 4}}
  torc: {name: a bronze torc, level: 5, armor: {slot: neck, rating: 2}}
spawns:
  - {creature: warden, room: vault}
  - {item: chest, room: vault, contents: [satchel, {item: torc, chance: 25%}], coins: 3d20}
