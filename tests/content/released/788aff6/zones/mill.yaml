# zones/mill.yaml
rooms:
  mill:
    name: The Mill
    variants:
      - {if: quest rats done, adds: The wheel is turning again.}
creatures:
  miller:
    name: the miller
    level: 3
    talk: {hello: Mind the sacks., wheel: They have chewed the belt.}
    variants:
      - {if: quest rats done, talk: {hello: "Good day, {target}!", wheel: Listen to her go.}}
  rat: {name: a mill rat, level: 1}
items:
  notice: {name: a notice, fixed: yes}
quests:
  rats:
    name: Rats in the Mill
    giver: miller
    offer: Kill me three, and the rest will take the hint.
    goals: {kill: rat, count: 3}
    reward: {coins: 20, experience: 50}
    thanks: That is three more than the cat managed.
  bounty:
    name: Tails
    giver: {item: notice}
    requires: quest rats done
    goals: {kill: rat, count: 10}
    reward: {coins: 30}
    repeat: 30m
spawns:
  - {creature: miller, room: mill}
  - {creature: rat, room: mill, count: 3}
  - {item: notice, room: mill}
