# The pages of `help` on the ideas behind the commands. A world's own `help` replaces any of them.
# Figures that a world may change are left to `odds`.
help_pages:
  basics: |
    `look` shows the room, and `north`, `down` and the rest move you. `kill rat` starts a fight,
    which then runs by itself. You steer it with `aggression` and `aim`, and leave it with `flee`.
    Afterwards, `loot`, and `sit` to heal. `guide` always says where to go next.

  typing: |
    Most commands and names can be cut short, as in `k rat`; `quit`, `password` and `delete` cannot.
    Where several things share a name, `kill 2.rat` means the second, `drop 2 <potions:potions|arrows>` two of them,
    and `get all.arrow` or `get arrows` every one. A thing also answers to its whole name as shown.
    A line with only ! repeats your last, and `alias` names commands of your own. `3n` is three
    steps north, and `e;d` or `get all;s` one command after another, until one fails. Talk is never
    split.

  doors: |
    Walking opens a door, and unlocks it if you carry its key. You cannot see, shoot or flee through
    a closed one, but you can `open` it in a fight. Doors `close` and `lock` again by themselves.
    You can always go back through one that you came in by, and `recall` works from behind any lock.

  lairs: |
    Some places are private: you and your `group` get a copy of your own, and no one else can
    follow you in. A member who comes late, or dies and walks back, finds the others there. If you
    part from the group inside, you are shown out soon after your fight.

    What you kill or take there comes back for you in its usual time, whatever copy you enter.
    Until a boss is due, you cannot join a friend whose copy still has it.

    A copy ends when it has stood empty for some minutes, and what you left in it is put outside.
    If you log out inside, you come back to the same copy, or else to its entrance.

  hitting: |
    Each swing rolls a d100, and lands if the roll is at least To hit. To hit is the target's total
    defense (TPD), less the attacker's total offense (TPO), plus a penalty for aiming. A 1 always
    fumbles and a 100 always hits.

    Each total is your base number plus the share of your training that aggression gives it.
    Posture, statuses and wounds shrink that part. Your weapon or armor, and any <magic:spells|effects>, are added
    after. `why` shows the sum for a real swing.

  windups: |
    A foe's worst attacks are announced four seconds or more ahead, and your prompt shows what each
    calls for. There are four kinds. The wrong answer is wasted.

        a heavy blow             guard, or lower your aggression
        <magic:an arm, leap or chant|an arm or a leap     >    strike that part, or bash
        a sweep or a grab        evade
        a shell or counter       hold<spells:, heal or cast| or heal> until it opens

    A foe whose heavy blow is guarded, or misses, is off balance: the moment to press it.

    An answer takes your next turn, and is always in time if you typed it before the blow. `odds`
    prices a foe's moves, `moves` lists yours, and `recap` shows how you did.

  threat: |
    A creature attacks whoever has lately done it the most harm, or healed its foes the most. It
    turns only for a clear lead. `taunt` and `rescue` turn it for a few seconds, but only harm will
    hold it. `group` shows who is being attacked. Creatures of one faction help and heal each other.

  damage: |
    The further a roll beats To hit, the more the blow does. Your ranks in the weapon's style add to
    that margin and the target's ranks take from it. The weapon's roll and your Strength bonus are
    multiplied to match. Then a critical adds to it, and Constitution and resistances take some off.
    `why` shows each step, and says if the blow went past a limit for your level.

  criticals: |
    A blow that lands well, or an aimed one, is a critical of rank 1 to 10. What it does depends on
    the part struck and the kind of weapon: it may stun, fell, disarm, blind or bleed. A roll of 100
    adds five ranks. Ranks 9 and 10 to the head, the neck or an eye can kill anything but a boss.

  fumbles: |
    A roll of 1 wastes the attack, and may do worse: you can hit yourself or a bystander, lose your
    grip, or fall. A fumble never kills a player.

  statuses: |
    Sitting, lying, stuns, blindness and the like each take a share off both your offense and your
    defense, and the shares add up. So does losing health, once you are under 80%. `score` lists
    what ails you. The stunned still swing, at half strength<magic:, but cannot cast>. You get up, and take
    up a lost weapon, by yourself.

  healing: |
    Out of a fight, <essence:health and essence come back by themselves|health comes back by itself>:
    faster if you `sit` or `lie`, and faster again <fantasy:at an inn|in a place of rest>. Wounds close
    with time<spells:, or at once with healing magic or a curing potion|<potions:, or at once with a
    curing potion>>.

  statistics: |
    Every two points from 60 give a bonus or a penalty of one.

        Constitution: health, and resistance to damage
        Strength: damage, and what you can carry
        Coordination: offense, defense and speed
        <piety:Piety: the strength of <divine:divine|some> spells>
        <intelligence:Intelligence: the strength of <ambient:ambient|some> spells>
        Intuition: defense
        <magic:Essence: landing and resisting spells<essence:, and your pool>>

  levels: |
    Experience comes from kills, shared by damage done and then within each group. Foes far below
    you give less, and beside someone far above you, you earn as from a foe of your own level. A
    level brings health<essence:, essence> and training points, and raises the most ranks that you may
    `train`.

  armor: |
    Each piece of armor, and a shield, adds to your defense; fine materials add more.
    A weapon that takes two hands leaves none for a shield. Light weapons swing sooner, and a
    load above half your allowance slows you. You can wear two rings and a necklace, and some gear
    raises a statistic. Gear far above your level works as gear a few levels above; `compare` shows
    how.

  containers: |
    `put gem bag` and `get gem bag` work on bags and chests, and open them on the way if you can;
    `look in chest` shows what an open one holds. A bag weighs as much as it holds. You and your
    tactics can drink from one, but only what is loose in your pack can be worn or sold. The world's
    chests shut and refill by themselves, and what you leave in one is anyone's.

  death: |
    You wake at the nearest waypoint that you have visited, or else at the place of recall, shaken,
    with some of your coins gone and some of your progress toward the next level. You never lose an
    item or a level. Closing your client is no escape: your body fights on by its `tactic` orders
    until safe.

  duels: |
    Players fight each other only in an arena, or when both type `duel`. The loser yields and loses
    nothing. No one can fight in a safe room.

  lycadican: |
    <lycadican:Some places follow the Lycadican rules. A swing scores a d10 plus a modifier, and lands if that
    meets the target's defense rating (DR). A 10 or a 1 rolls on, so any score can come up. The
    degree is the score less DR, and adds to the damage. A degree of 10 is a critical that ignores
    armor, and -10 is a mishap. Heavy armor absorbs more but lowers your DR. Aggression and aim do
    nothing there, so a fight turns on your `moves`, and on what you keep back for a wind-up.>

# Other words that lead to a page or to a command's help.
help_synonyms:
  windup: windups
  wind-up: windups
  wind-ups: windups
  warnings: windups
  answers: windups
  aggro: threat
  hatred: threat
  tank: threat
  factions: threat
  newbie: basics
  start: basics
  fighting: basics
  to-hit: hitting
  tpd: hitting
  tpo: hitting
  d100: hitting
  rules: hitting
  stun: statuses
  stunned: statuses
  posture: statuses
  wounds: statuses
  bleeding: statuses
  effects: statuses
  stats: statistics
  constitution: statistics
  strength: statistics
  coordination: statistics
  piety: statistics
  intelligence: statistics
  intuition: statistics
  essence: statistics
  experience: levels
  xp: levels
  training: levels
  armour: armor
  weapons: armor
  shields: armor
  weight: armor
  ring: armor
  rings: armor
  necklace: armor
  gear: armor
  bag: containers
  bags: containers
  chest: containers
  chests: containers
  corpse: loot
  corpses: loot
  gift: give
  gifts: give
  pvp: duels
  arena: duels
  dr: lycadican
  degree: lycadican
  d10: lycadican
  "!": typing
  abbreviations: typing
  repeat: typing
  all: typing
  speedwalk: typing
  door: doors
  key: doors
  keys: doors
  locks: doors
  waypoint: travel
  screen-reader: screenreader
  accessibility: screenreader
  groups: group
  private: lairs
  party: group
