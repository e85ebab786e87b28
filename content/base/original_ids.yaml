# The ids that each section of each base had when it was first released. Every world was written
# knowing these, so it overrides them field by field. Any other id is an addition, which gives way
# to a world's own (content/loading/base_additions.py). Never add an id to a released section here.
core:
  races: [human]
  callings: [fighter]
  skills: [attack, feint, parry, dodge, targeting, short-blades, small-blunt, brawling]
  styles: [short-blades, small-blunt, brawling]
  meters: []
  spells: []
  moves: [counterstroke, guard-breaker, cover-up, guard, evade, hold, strike, bash, finish, lure,
    taunt, rescue, riposte, trip, flurry, rattle, grapple, heavy-blow, charge, overhead-swing,
    pounce, frenzy, sweep, grab, shell, counter]
  effects: [broken-arm, broken-leg, broken-torso, broken-back, broken-head, broken-neck, broken-eye,
    roused, furious, relentless, covering-up, on-guard, ready-to-dodge, holding-back, off-balance,
    drawn-in, set-to-counter, set-to-riposte, drawing-hatred, out-of-position, overreached,
    ears-ringing, fending-off, in-a-frenzy, stunned, floored, disarmed, blinded, entangled, asleep,
    winded, bleeding, gushing, hobbled, numb, wrenched, maimed, burning, chilled, poisoned, shaken]
  perks: []
  bodies: [humanoid, quadruped, serpent, bird, insect, crab, fish, plant, formless]
  damage_types: [slash, pierce, crush, fire, cold, shock, poison]
  behaviors: [passive, aggressive, wandering, loyal, cowardly, berserk, wary, cruel, impatient,
    clever]
  builds: [weak, shelled, brute, nimble, boss]
  slots: [body, head, arms, hands, legs, feet, shield, neck, ring]
  materials: [cloth, leather, wood, bone, iron, steel]
  socials: [applaud, beckon, blink, blush, bow, cheer, chuckle, clap, comfort, cough, cry, curtsy,
    dance, frown, gasp, giggle, glare, greet, grin, groan, growl, hug, laugh, nod, nudge, pat,
    point, poke, ponder, salute, shake, shiver, shrug, sigh, smile, smirk, stretch, thank, wave,
    whistle, wince, wink, yawn]
  help_pages: [basics, typing, doors, hitting, windups, threat, damage, criticals, fumbles,
    statuses, healing, statistics, levels, armor, containers, death, duels, lycadican]
  help_synonyms: [windup, wind-up, wind-ups, warnings, answers, aggro, hatred, tank, factions,
    newbie, start, fighting, to-hit, tpd, tpo, d100, rules, stun, stunned, posture, wounds,
    bleeding, effects, stats, constitution, strength, coordination, piety, intelligence, intuition,
    essence, experience, xp, training, armour, weapons, shields, weight, ring, rings, necklace,
    gear, bag, bags, chest, chests, corpse, corpses, gift, gifts, pvp, arena, dr, degree, d10, "!",
    abbreviations, repeat, all, speedwalk, door, key, keys, locks, waypoint, screen-reader,
    accessibility, groups, party]
  items: [short-club, work-jacket, work-cap, elbow-pads, work-gloves, work-trousers, work-boots,
    arm-guard]
fantasy:
  races: [human, dwarf, elf, halfling, orc]
  callings: [warrior, guardian, priest, mage]
  skills: [attack, feint, parry, dodge, targeting, divine, ambient, short-blades, long-blades,
    small-blunt, large-blunt, axes, polearms, bows, brawling]
  styles: [short-blades, long-blades, small-blunt, large-blunt, axes, polearms, bows, brawling]
  meters: [essence]
  spells: [mend, smite, bless, quell, ward, curse, renew, dazzle, sanctuary, spark, jolt, entangle,
    stoneskin, frost, corrode, slumber, haste, lightning]
  moves: [guard, evade, hold, strike, bash, finish, lure, taunt, rescue, riposte, trip, flurry,
    cleave, rattle, smash, rend, fend, snipe, grapple, heavy-blow, charge, overhead-swing, pounce,
    hex, frenzy, sweep, grab, shell, counter]
  effects: [on-guard, ready-to-dodge, holding-back, off-balance, drawn-in, set-to-counter,
    set-to-riposte, drawing-hatred, out-of-position, overreached, ears-ringing, fending-off,
    in-a-frenzy, stunned, floored, disarmed, blinded, entangled, asleep, winded, bleeding, gushing,
    hobbled, numb, wrenched, maimed, burning, chilled, poisoned, shaken, blessed, warded, renewing,
    sanctified, cursed, stoneskin, hastened, corroded]
  perks: []
  bodies: [humanoid, quadruped, serpent, bird, insect, crab, fish, dragon, plant, formless]
  damage_types: [slash, pierce, crush, fire, cold, shock, poison, holy]
  behaviors: [passive, aggressive, wandering, loyal, cowardly, berserk, wary, cruel, impatient]
  builds: [weak, shelled, brute, nimble, caster, boss]
  slots: [body, head, arms, hands, legs, feet, shield, neck, ring]
  materials: [cloth, leather, wood, bone, bronze, iron, steel, silver, starmetal]
  socials: [applaud, beckon, blink, blush, bow, cheer, chuckle, clap, comfort, cough, cry, curtsy,
    dance, frown, gasp, giggle, glare, greet, grin, groan, growl, hug, laugh, nod, nudge, pat,
    point, poke, ponder, salute, shake, shiver, shrug, sigh, smile, smirk, stretch, thank, wave,
    whistle, wince, wink, yawn]
  help_pages: [basics, typing, doors, hitting, windups, threat, damage, criticals, fumbles,
    statuses, healing, statistics, levels, magic, armor, containers, death, duels, lycadican]
  help_synonyms: [windup, wind-up, wind-ups, warnings, answers, aggro, hatred, tank, factions,
    newbie, start, fighting, to-hit, tpd, tpo, d100, rules, stun, stunned, posture, wounds,
    bleeding, effects, stats, constitution, strength, coordination, piety, intelligence, intuition,
    essence, experience, xp, training, armour, weapons, shields, weight, ring, rings, necklace,
    gear, bag, bags, chest, chests, corpse, corpses, gift, gifts, pvp, arena, dr, degree, d10, "!",
    abbreviations, repeat, all, speedwalk, door, key, keys, locks, waypoint, screen-reader,
    accessibility, groups, party]
  items: [worn-sword, ash-cudgel, belt-knife, padded-coat, felt-cap, canvas-sleeves, work-gloves,
    wool-breeches, walking-boots, plank-buckler]
