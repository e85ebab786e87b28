# Answers compete: a wind-up can be guarded or evaded, interrupted, or taken for its opening.
tables:
  moves:
    answers_compete: yes
    taught_windups: 3
    stopping_accuracy: 20
    off_balance: {off-balance: 5s}

# The opening must be worth a blow. A status penalty would let one hard aim settle the fight.
effects:
  off-balance: {penalty: 0%, defense: -30, damage_taken: 100%}

moves:
  interrupt:
    description: A light blow that stops any wind-up if it lands. There is time for one try.
    maneuver: {}
    says: "{actor} [dart] in to spoil it."
    damage: 30%
    accuracy: -110
    interrupts: yes
    cooldown: 6s

help_pages:
  windups: |
    A foe's worst attacks are announced four seconds or more ahead. You have three choices.

        guard        safe; against a sweep or a grab, evade instead
        interrupt    a roll, likelier at high aggression
        take it      the foe is left off balance, and wide open

    Which is best depends on your health, on what you can pay, and on how near the foe is to
    falling. A raised arm<magic:, a leap or a chant| or a leap> is also stopped by a `strike` at that part, or a `bash`.
    Against a shell or a counter, `hold` until it opens.

    An answer takes your next turn, and is always in time if you typed it before the blow. `odds`
    prices each answer, and `recap` shows how you did. The game names the commands for your first
    few wind-ups of each kind, or always with `hints on`.
