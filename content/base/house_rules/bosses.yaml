# A boss's numbers, fitted to the other rules. Each bonus keeps pace with a player's training, so
# that at every level a bold player nearly always hits and is hit, and a careful one seldom does.
tables:
  bosses:
    windup_accuracy: 300    # Or a fighter trained only to defend would need no answer.
    healing: 50%            # Or a healer could take every blow.
  stakes: {most_drained: 100%}    # Or bleeding would make the neck the one right aim.

# Its skill is nearly all in its weapon and its armor, so it is as dangerous hurt as whole.
builds:
  boss:
    description: It takes judgement, alone or in a group. Give it two wind-ups with unlike answers.
    health: 450%
    damage: 130%
    por: 30%
    pdr: 30%
    aimed: 30%
    weapon_bonus: {first: -4, per_level: 4.5}
    armor_bonus: {first: 2, per_level: 6.9}
    magic_resistance_bonus: {first: -8, per_level: 5.4}
    with_moves: {health: 100%, damage: 59%, weapon: 100%, pdr: 100%, armor: 100%,
      magic_resistance: 100%, aimed: 100%}

help_pages:
  bosses: |
    A boss's wind-ups seldom miss, however well you defend, so each needs a choice: pay to meet it,
    or take it and strike the opening. `odds` shows what the blow would do just now.

    While you fight a boss, healing spells do half as much for you.
