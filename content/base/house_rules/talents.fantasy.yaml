# Each talent is a trade, so that it changes how a calling is played more than how strong it is.
effects:
  keen: {name: keen, harmful: no, damage_dealt: 25%, begins: "{target} [see] {target.his} chance."}
  steeled: {name: steeled, harmful: no, damage_taken: -25%, begins: "{target} [set] {target.his} feet."}
  unsettled: {name: unsettled, damage_dealt: -20%, begins: "{target} [falter]."}

perks:
  # The warrior.
  pursuer:
    name: Pursuer
    talent: {calling: warrior, level: 4}
    description: Save your strength for a foe that gives ground.
    rules:
      - {when: target aggression below 30, damage_dealt: 20%}
      - {when: target aggression above 70, damage_dealt: -10%}
  blow-for-blow:
    name: Blow for Blow
    talent: {calling: warrior, level: 4}
    description: When the foe presses, press back, and see who stops first.
    rules:
      - {when: [aggression above 70, target aggression above 70], damage_dealt: 12%}
      - {when: aggression above 70, damage_taken: 10%}
  bonebreaker:
    name: Bonebreaker
    talent: {calling: warrior, level: 8}
    description: Take a foe apart limb by limb, and move on as each one goes.
    rules:
      - {on: break, meters: {poise: 2}}
      - {when: not aiming, damage_dealt: -6%}
      - {when: [aiming arm, target arm broken], damage_dealt: -10%}
      - {when: [aiming leg, target leg broken], damage_dealt: -10%}
  headsman:
    name: Headsman
    talent: {calling: warrior, level: 8}
    description: Begin without hurry, and raise your aim for the end.
    rules:
      - {when: [aiming head, target below 40%], offense: 15, damage_dealt: 10%}
      - {when: target above 80%, damage_dealt: -5%}
  spoiler:
    name: Spoiler
    talent: {calling: warrior, level: 12}
    description: Stop the great blows before they fall, for you take them badly.
    rules:
      - {on: interrupt, meters: {poise: 2}}
      - {blows: windup, damage_taken: 4%}
  turning-blade:
    name: Turning Blade
    talent: {calling: warrior, level: 12}
    description: A blow well met is the start of your own.
    rules:
      - {on: answer, own_effects: {keen: 6s}}
      - {blows: swing, damage_dealt: -4%}
  one-great-blow:
    name: One Great Blow
    talent: {calling: warrior, level: 16}
    description: Hoard your poise, and spend it where it tells.
    rules:
      - {blows: maneuver, damage_dealt: 12%}
      - {blows: swing, damage_dealt: -6%}
  middle-way:
    name: Middle Way
    talent: {calling: warrior, level: 16}
    description: You fight best with something held back, and something ventured.
    rules:
      - {when: [aggression above 30, aggression below 80], offense: 8}
      - {when: aggression above 80, damage_dealt: -5%}
  last-stand:
    name: Last Stand
    talent: {calling: warrior, level: 20}
    description: You wake only when it is nearly too late. Dare you leave the potion corked?
    rules:
      - {when: health below 40%, damage_dealt: 20%}
      - {when: health above 60%, damage_dealt: -4%}
  change-of-pace:
    name: Change of Pace
    talent: {calling: warrior, level: 20}
    description: Draw a miss from behind your guard, then come out all at once.
    rules:
      - {on: missed, when: aggression below 30, own_effects: {keen: 4s}, cooldown: 12s}
      - {when: aggression above 70, damage_taken: 5%}

  # The guardian.
  shield-wall:
    name: Shield Wall
    talent: {calling: guardian, level: 4}
    description: Behind the shield you are a wall, and out from it you are only slow.
    rules:
      - {when: aggression below 30, damage_taken: -12%}
      - {when: aggression above 70, damage_taken: 4%}
  short-arm:
    name: Short Arm
    talent: {calling: guardian, level: 4}
    description: You have learned to hit without opening up, and forgotten how to lunge.
    rules:
      - {when: aggression below 60, offense: 8}
      - {when: aggression above 80, damage_dealt: -3%}
  disarming-blows:
    name: Disarming Blows
    talent: {calling: guardian, level: 8}
    description: A foe with a ringing arm is everyone's friend.
    rules:
      - {on: hit, when: aiming arm, effects: {unsettled: 3s}, cooldown: 15s}
      - {when: aiming arm, damage_dealt: -6%}
  kneecapper:
    name: Kneecapper
    talent: {calling: guardian, level: 8}
    description: Break the leg first, and the rest is carpentry.
    rules:
      - {when: target leg broken, damage_dealt: 8%}
      - {when: [not target leg broken, not aiming leg], damage_dealt: -2%}
  rooted:
    name: Rooted
    talent: {calling: guardian, level: 12}
    description: Each blow that you meet squarely leaves you better placed for the next.
    rules:
      - {on: answer, meters: {poise: 1}}
      - {blows: maneuver, damage_dealt: -6%}
  iron-jaw:
    name: Iron Jaw
    talent: {calling: guardian, level: 12}
    description: Keep your poise, stand under the blow, and mind the small ones.
    rules:
      - {blows: windup, when: aggression below 30, damage_taken: -12%}
      - {blows: swing, damage_taken: 8%}
  doorkeeper:
    name: Doorkeeper
    talent: {calling: guardian, level: 16}
    description: Nothing gets by you, and what tries is slow to try again.
    rules:
      - {on: interrupt, effects: {unsettled: 12s}}
      - {when: aggression below 30, damage_dealt: -10%}
  patient-anger:
    name: Patient Anger
    talent: {calling: guardian, level: 16}
    description: Count the blows from behind your guard, and then repay them.
    rules:
      - {on: hurt, when: aggression below 30, own_effects: {keen: 4s}, cooldown: 12s}
      - {when: not has keen, damage_dealt: -5%}
  unbowed:
    name: Unbowed
    talent: {calling: guardian, level: 20}
    description: The nearer the end, the harder you are to move.
    rules:
      - {when: health below 40%, damage_taken: -15%}
      - {when: health above 60%, damage_taken: 6%}
  sally:
    name: Sally
    talent: {calling: guardian, level: 20}
    description: Meet the assault, then open the gate and charge under cover.
    rules:
      - {on: answer, own_effects: {steeled: 8s}}
      - {when: [aggression above 70, not has steeled], damage_taken: 3%}

  # The priest.
  zeal:
    name: Zeal
    talent: {calling: priest, level: 4}
    description: Pray with your whole voice, and trust to be spared.
    rules:
      - {blows: spell, when: aggression above 80, damage_dealt: 8%}
      - {when: aggression above 80, damage_taken: 10%}
  still-small-voice:
    name: Still Small Voice
    talent: {calling: priest, level: 4}
    description: You are heard best when you do not shout.
    rules:
      - {blows: spell, when: aggression below 80, damage_dealt: 12%}
      - {blows: spell, when: aggression above 80, damage_dealt: -3%}
  rebuke:
    name: Rebuke
    talent: {calling: priest, level: 8}
    description: Let the violent come on. The light is hardest on them.
    rules:
      - {blows: spell, when: target aggression above 70, damage_dealt: 10%}
      - {blows: spell, when: target aggression below 30, damage_dealt: -6%}
  no-hiding-place:
    name: No Hiding Place
    talent: {calling: priest, level: 8}
    description: The light finds those who shrink from it.
    rules:
      - {blows: spell, when: target aggression below 30, damage_dealt: 7%}
      - {blows: spell, when: target aggression above 70, damage_dealt: -10%}
  other-cheek:
    name: Other Cheek
    talent: {calling: priest, level: 12}
    description: There is grace in a blow borne well, and little in one ignored.
    rules:
      - {on: answer, heals: 3%}
      - {blows: windup, damage_taken: 8%}
  anathema:
    name: Anathema
    talent: {calling: priest, level: 12}
    description: Silence the foe, and have the last word.
    rules:
      - {on: interrupt, own_effects: {keen: 8s}}
      - {blows: spell, when: not has keen, damage_dealt: -3%}
  revelation:
    name: Revelation
    talent: {calling: priest, level: 16}
    description: Save your poise for the one prayer that matters.
    rules:
      - {blows: spell, when: has empowered, damage_dealt: 8%}
      - {blows: spell, when: not has empowered, damage_dealt: -7%}
  vigil:
    name: Vigil
    talent: {calling: priest, level: 16}
    description: Stand watch quietly, and what you have spent comes back.
    rules:
      - {on: missed, when: aggression below 30, meters: {essence: 2}}
      - {blows: swing, when: aggression below 80, damage_taken: -10%}
      - {when: aggression above 80, damage_taken: 2%}
  martyr:
    name: Martyr
    talent: {calling: priest, level: 20}
    description: Your wounds plead for you. Be slow to mend them.
    rules:
      - {blows: spell, when: health below 40%, damage_dealt: 20%}
      - {blows: spell, when: health above 60%, damage_dealt: -3%}
  last-rites:
    name: Last Rites
    talent: {calling: priest, level: 20}
    description: Go gently at first, and keep your fervour for the dying.
    rules:
      - {blows: spell, when: [target below 40%, aggression above 70], damage_dealt: 15%}
      - {blows: spell, when: target above 60%, damage_dealt: -8%}

  # The mage.
  open-channel:
    name: Open Channel
    talent: {calling: mage, level: 4}
    description: Hold nothing back when the foe does, and beware when it comes on.
    rules:
      - {blows: spell, when: [aggression above 70, target aggression below 30], damage_dealt: 10%}
      - {blows: swing, when: aggression above 70, damage_taken: 15%}
  measured-hand:
    name: Measured Hand
    talent: {calling: mage, level: 4}
    description: A spell half cast leaves a hand free, and wastes nothing.
    rules:
      - {on: miss, blows: spell, when: aggression below 80, meters: {essence: 2}}
      - {when: [aggression above 30, aggression below 80], defense: 8}
      - {blows: spell, when: aggression above 80, damage_dealt: -2%}
  counterspell:
    name: Counterspell
    talent: {calling: mage, level: 8}
    description: What the foe had gathered, you keep.
    rules:
      - {on: interrupt, meters: {poise: 1, essence: 4}}
      - {blows: windup, damage_taken: 5%}
  sidestep:
    name: Sidestep
    talent: {calling: mage, level: 8}
    description: Be elsewhere, with the next spell already on your lips.
    rules:
      - {on: answer, own_effects: {keen: 6s}}
      - {blows: spell, when: not has keen, damage_dealt: -4%}
  shatter:
    name: Shatter
    talent: {calling: mage, level: 12}
    description: Chill a foe first. Cold things crack.
    rules:
      - {blows: spell, when: [target has chilled, has empowered], damage_dealt: 10%}
      - {blows: spell, when: not target has chilled, damage_dealt: -2%}
  opportunist:
    name: Opportunist
    talent: {calling: mage, level: 12}
    description: Have your power gathered by the time that the foe overreaches.
    rules:
      - {blows: spell, when: [target has off-balance, has empowered], damage_dealt: 15%}
      - {blows: spell, when: not has empowered, damage_dealt: -4%}
  eye-of-the-storm:
    name: Eye of the Storm
    talent: {calling: mage, level: 16}
    description: Gathered power is a shelter, for as long as you can bear not to use it.
    rules:
      - {when: has empowered, damage_taken: -20%}
      - {when: not has empowered, damage_taken: 4%}
  backlash:
    name: Backlash
    talent: {calling: mage, level: 16}
    description: Whatever strikes you in full flow completes the circuit.
    rules:
      - {on: hurt, when: aggression above 70, meters: {poise: 1}, cooldown: 15s}
      - {when: aggression above 70, damage_taken: 8%}
  first-light:
    name: First Light
    talent: {calling: mage, level: 20}
    description: Reach the second half of a fight unmarked, and it is yours.
    rules:
      - {blows: spell, when: [health above 80%, target below 60%], damage_dealt: 15%}
      - {blows: spell, when: health below 60%, damage_dealt: -4%}
  slow-fuse:
    name: Slow Fuse
    talent: {calling: mage, level: 20}
    description: Lay a quiet spell, and a loud one will find it.
    rules:
      - {on: hit, blows: spell, when: aggression below 60, own_effects: {keen: 5s}, cooldown: 10s}
      - {blows: spell, when: not has keen, damage_dealt: -3%}
