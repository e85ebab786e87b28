# Every sentence of a swing starts with the attacker, so that a player's own begin "You" or "Your".
wording:
  hit:
    - "{actor} [hit] {target's} {part} for {damage} damage."
    - "{actor} [hit] {target's} {part} for {damage} damage."
    - "{actor} [find] a gap and [hit] {target's} {part} for {damage} damage."
    - "{actor} [press] in and [hit] {target's} {part} for {damage} damage."
  glance:
    - "{actor} [graze] {target's} {part} for {damage} damage."
    - "{actor} barely [catch] {target's} {part} for {damage} damage."
  perfect:
    - "{actor} [hit] {target's} {part} with a perfect strike for {damage} damage!"
  miss:
    - "{actor} [miss] {target}."
    - "{actor} [go] for {target} and [miss]."
    - "{actor's} attack misses {target}."
    - "{actor} [lash] out with {actor.his} {weapon} and [miss] {target}."
  fumble:
    - "{actor} [fumble] an attack on {target}!"
    - "{actor} [misjudge] {target} and [fumble]!"
  spell_miss:
    - "{actor's} {spell} fails to take hold on {target}."
    - "{actor} [cast] {spell} at {target}, to no effect."
  spell_fumble:
    - "{actor} [fumble] the words of {spell}!"
  death:
    - "{target} [crumple] and [die]."
    - "{target} [sink] down and [die]."
    - "{target} [shudder] once and [die]."

damage_types:
  slash:
    verbs: [slash, cut, slice]
    wording:
      - "A red line opens across {target's} {part}."
      - "The edge bites deep into {target's} {part}."
      - "A long gash lays {target's} {part} open."
      - "The cut goes through {target's} {part} to the bone."
      - "The stroke all but severs {target's} {part}."
    criticals:
      - {from_rank: 3, effects: {bleeding: 7s}}
  pierce:
    verbs: [stab, pierce, jab]
    wording:
      - "The point sinks into {target's} {part}."
      - "The point twists in {target's} {part}."
      - "A deep hole wells up in {target's} {part}."
      - "The point grates on something deep in {target's} {part}."
      - "The point goes clean through {target's} {part}."
    criticals:
      - {from_rank: 4, effects: {bleeding: 10s}}
  crush:
    verbs: [strike, bash, pound]
    wording:
      - "The blow jars {target's} {part}."
      - "{target's} {part} takes the whole weight of it."
      - "Something cracks in {target's} {part}."
      - "{target's} {part} buckles under the blow."
      - "The blow shatters {target's} {part}."
    criticals:
      - {from_rank: 4, effects: {stunned: 3s}}
  fire:
    verbs: [burn, scorch, sear]
    wording:
      - "{target's} {part} blisters."
      - "Flame clings to {target's} {part}."
      - "{target's} {part} chars and splits."
      - "Fire eats deep into {target's} {part}."
      - "{target's} {part} burns to a cinder."
    criticals:
      - {from_rank: 3, effects: {burning: 7s}}
  cold:
    verbs: [chill, freeze]
    wording:
      - "Rime spreads over {target's} {part}."
      - "{target's} {part} turns white and stiff."
      - "Ice splits {target's} {part}."
      - "{target's} {part} freezes through."
      - "{target's} {part} cracks like pond ice."
    criticals:
      - {from_rank: 2, effects: {chilled: 8s}}
  shock:
    verbs: [shock, jolt]
    wording:
      - "{target's} {part} twitches."
      - "Sparks crawl over {target's} {part}."
      - "A spasm locks {target's} {part}."
      - "Smoke rises from {target's} {part}."
      - "The bolt bursts out through {target's} {part}."
    criticals:
      - {from_rank: 3, effects: {stunned: 3s}}
  poison:
    verbs: [sting]
    wording:
      - "{target's} {part} swells."
      - "Dark threads run out from {target's} {part}."
      - "{target's} {part} turns an ugly purple."
      - "The venom sinks deep into {target's} {part}."
      - "{target's} {part} blackens."
    criticals:
      - {from_rank: 1, effects: {poisoned: 10s}}
      - {from_rank: 4, effects: {poisoned: 25s}}
