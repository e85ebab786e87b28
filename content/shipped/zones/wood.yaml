# A zone under the other rule system. The same characters and gear work here, but aggression and
# aim do nothing, so its creatures turn on poise and maneuvers instead.
name: Lycadican Wood
description: >-
  An old wood that keeps its own law. Fights here turn on one boundless d10, aggression and aim
  count for nothing, and heavy armor makes you easier to hit.
levels: 9-12
entrance: stile
rules: lycadican
ambient:
  - A leaf falls past you, and a little later falls past you again.
  - You hear a twig snap, and then step on it.
  - Somewhere a die rattles, for much longer than it should.

rooms:
  stile:
    name: The Law Stile
    description: >-
      A stile stands between two hollies, with no fence on either side. As you put a leg over it,
      everything you know about guard and aim goes numb, like a foot slept on. The terms of entry
      have grown into the bark of the left-hand tree.
    exits: {north: ride, south: fen/landing}
    details:
      terms bark tree hollies: >-
        HERE IS LYCADICAN. One die is cast, and it has no highest face and no lowest. Rage will
        not help you, nor will care. Iron turns a blow but draws it. The mouse may kill the bear.
    safe: true

  ride:
    name: The Green Ride
    description: >-
      A grassy ride runs dead straight between the beeches, yet you keep having to lean into the
      bend. Paw prints cross it, doglike, with one toe too many. A lantern hangs outside a lodge
      to the north.
    exits: {north: lodge, east: coppice, south: stile, west: hollow}

  hollow:
    name: Bantrie Hollow
    description: >-
      The ground dips into a bowl of leaves, hollowed by many bodies turning round before sleep.
      Chewed boots lie everywhere. Bantries do not bite hard, but when one is in trouble the
      family comes.
    exits: {north: brook, east: ride, west: earths}
    details:
      boots: >-
        One is enormous, and has RAGNOK inked inside it. There are four small holes in the heel.

  earths:
    name: The Badger Earths
    description: >-
      Spoil heaps of yellow clay stand before doorways that you could enter without stooping much.
      Each has a scraper. The householders are slow to anger and slower to finish.
    exits:
      north: mirror
      east: hollow
      west: {to: parlor, door: a round front door, starts: locked}
    details:
      scraper doorways mat: >-
        A card over the scraper says CALLERS WILL KINDLY, and leaves the rest to your upbringing.
        You look at your feet.
    reactions:
      - when: wipe feet, scrape feet, wipe boots, scrape boots, use scraper, clean feet
        do:
          - echo: "{target} [use] the scraper. A bolt is drawn back, approvingly."
          - open: west
      - when: knock door, verb knock
        do:
          - tell: An eye comes to the letter box, travels down to your boots, and goes away.

  coppice:
    name: The Walking Coppice
    description: >-
      Hazel stools stand in rows, each trailing a furrow behind it. They are moving toward the
      light at about a yard a week, faster if there is someone to hit. They give the charcoal
      burner's old hearth a wide berth.
    exits: {north: toadstools, east: noon, west: ride}

  noon:
    name: The Noon Glade
    description: >-
      It is always midday in this clearing, even when stars show between the trees around it. The
      grass is cropped close by white deer. None of them has a shadow, and they look the lighter
      for it.
    exits: {north: orchard, west: coppice}

  lodge:
    name: The Verderer's Lodge
    description: >-
      The lodge is built of living ash trees, persuaded together at the top. Inside are bracken
      beds, a clay stove and racks of gear without a scrap of iron in it. It is the one place in
      the wood where an hour takes an hour.
    exits: {north: same-oak, south: ride}
    details:
      racks gear stove: >-
        A note on the rack: Travel light. What weighs you down gets you bitten.
    safe: true
    restful: true
    waypoint: yes
    ambient:
      - The stove ticks, once a second, with an air of showing how it is done.

  brook:
    name: The Uphill Brook
    description: >-
      A brook climbs the slope in a series of small, effortful leaps. Gray moths with a span like
      an open book drink along its edge. The dust from their wings makes you yawn.
    exits: {north: knot, south: hollow, west: mirror}

  mirror:
    name: The Early Pool
    description: >-
      The pool shows your reflection a moment before you lean over it. Moths lie on the surface,
      admiring what they are about to do. Yews darken the north bank.
    exits: {north: yews, east: brook, south: earths}

  toadstools:
    name: The Dicing Ring
    description: >-
      Red toadstools ring a patch of earth beaten hard by small heels. Sprites squat here,
      throwing a ten-sided knucklebone for each other's names. Whenever it shows a ten they shriek
      and throw again.
    exits: {east: orchard, south: coppice}
    details:
      knucklebone die: >-
        You count the faces twice and get ten. You have just seen it roll twenty-three.
    reactions:
      - when: throw knucklebone, roll knucklebone, throw die, roll die
        if: quest surname active, not flag name-won
        do:
          - echo: "{target} [throw] the knucklebone, and the sprites run after it to read it."
      - when: throw knucklebone, roll knucklebone, throw die, roll die
        if: quest surname active, not flag name-won, not carrying loaded-die, chance 10%
        cooldown: 5s
        do:
          - echo: Ten, and ten again, and four. There is a terrible silence.
          - set: name-won
      - when: throw knucklebone, roll knucklebone, throw die, roll die
        if: quest surname active, not flag name-won, carrying loaded-die
        do:
          - echo: It is not quite the same knucklebone. It shows forty, and no one can say a word.
          - set: name-won

  orchard:
    name: The Backward Orchard
    description: >-
      Windfalls rise from the grass, fasten themselves to the twigs and begin to turn green. Deer
      and badgers wait underneath with an air of grievance. Something tall and mossy is standing
      guard to the north.
    exits: {north: court, south: noon, west: toadstools}

  court:
    name: The Moot of Thorns
    description: >-
      Twelve stumps face a thirteenth inside a wall of blackthorn. The wood tries its cases here,
      and its bailiffs stand about between sittings with birds nesting in their armor. The last
      verdict is pinned to the judge's stump by a thorn.
    exits: {south: orchard}
    details:
      verdict stump: >-
        On the petition of Maren Oake: that nine miles of road be tied in a knot. GRANTED. Fee:
        her way home.
    variants:
      - if: quest appeal done
        details:
          verdict: >-
            On the petition of Maren Oake: that nine miles of road be tied in a knot. GRANTED.
            Fee: her way home. Pinned over it: ON APPEAL, REFUNDED. To be collected.

  knot:
    name: The Knot
    description: >-
      Here is the Trail, paving and all, rising out of the ground and passing through a loop of
      itself. The knot is the size of a church and has been pulled tight. Sprites slide down the
      gutters.
    exits: {east: same-oak, south: brook, west: yews}
    details:
      knot trail paving: It is a carter's hitch. One good pull on the right end would undo it.

  yews:
    name: The Yew Dark
    description: >-
      No daylight has reached this ground since the yews were young. You steer by the red of the
      berries. Long black hounds lie along the roots with their chins on their paws, on duty.
    exits: {east: knot, south: mirror, west: avenue}

  avenue:
    name: The Antler Walk
    description: >-
      Cast antlers are stacked in two rows, growing larger as they lead north. The last pair would
      roof a cottage, and has the rules of court hung on it. The Lord Justice of the wood sits
      beyond them, and he hears appeals only by combat.
    exits: {north: seat, east: yews}
    details:
      rules court antlers: >-
        I. Stand behind your `guard` for the gavel. II. When the court is cleared, `evade`. III.
        Witnesses may bite. IV. A sentence, once begun, is void only if the bench is stunned.

  seat:
    name: The Fourth Waystone
    private: yes
    description: >-
      Nine oaks lean together over a floor of moss, with a witness box of hurdles, much chewed. A
      waystone lies on its side between them, polished by use as a bench of law, and a black cap
      lies ready on it. The scratched words run along its edge.
    exits: {south: avenue}

  same-oak:
    name: The Same Oak
    description: >-
      You pass an oak with a split trunk, and shortly afterward you pass it again. The third time,
      it has the grace to look embarrassed. Pegs have been driven into the bark for climbing.
    exits: {north: eaves, south: lodge, west: knot, up: oak-top}

  oak-top:
    name: The Crown of the Oak
    description: >-
      From the top fork you can see the whole wood, and it is about an acre. Far below, someone in
      your clothes is just starting to climb. Moth cocoons hang around you like hams.
    exits: {down: same-oak}

  eaves:
    name: The North Eaves
    description: >-
      The trees stop all at once, as if at a ditch. One step farther north, your sense of guard
      and aim comes prickling back. A cliff fills the sky ahead, streaked with rust below a
      hundred black holes.
    exits: {north: delving/spoil, south: same-oak}

  parlor:
    name: The Best Parlor
    description: >-
      The badgers keep this room for funerals and the law. Roots have been trained into a dresser,
      and every chair has a doily. The records of the wood's court are stored here, being the only
      dry things in it.
    exits: {east: earths}
    ambient:
      - A clock strikes thirteen, apologizes, and takes one back.

creatures:
  # A creature may state its Lycadican numbers. Those that it leaves out are derived as usual.
  bantrie:
    name: a Bantrie
    level: 9
    description: >-
      Something like a terrier, as described by someone who had only been bitten by one. Its nip
      is small, but a lucky one has no upper limit, and it seldom comes alone.
    keywords: [dog]
    body: quadruped
    build: [weak, nimble]
    behavior: loyal
    lycadican: {damage: 4}
    faction: bantries

  earth-badger:
    name: a householder badger
    level: 9
    description: >-
      It hits like a falling door, and about as often. Light armor will keep you out from under
      it.
    body: quadruped
    build: [brute, woodland]
    weapon: {name: claws, type: slash, verb: rake}
    coins: 0
    moves: eviction
    loot:
      - {item: badger-brush}

  walking-hazel:
    name: a walking hazel
    level: 10
    description: >-
      A dozen whippy poles on one bad-tempered stump. It has been cut before and remembers edges
      with dread.
    keywords: [tree]
    body: plant
    build: woodland
    resistances: {pierce: 30%, slash: -20%, fire: -40%}
    moves: switching
    loot:
      - {item: hazel-staff, chance: 12%}

  noon-hart:
    name: a noon hart
    level: 10
    description: It is hard to look at and harder to hit. It has never known a cold night.
    keywords: [deer]
    body: quadruped
    build: [nimble, woodland]
    weapon: {name: antlers, type: pierce, verb: gore}
    resistances: {holy: 50%, cold: -30%}
    coins: 0
    moves: high-noon
    loot:
      - {item: white-hide}

  drowse-moth:
    name: a drowse moth
    level: 11
    description: >-
      The eyes on its wings close slowly, and yours want to follow. Like all its kind, it has a
      weakness for flame.
    body: bird
    build: woodland
    weapon: {name: wings, type: crush, verb: buffet}
    resistances: {fire: -40%}
    moves: wing-dust
    loot:
      - {item: fen/blue-tonic, chance: 25%}

  dicing-sprite:
    name: a dicing sprite
    level: 11
    description: >-
      Knee high and deep in debt. It attacks as often as it can, on the theory that one of the
      throws must come up big.
    build: [nimble, woodland]
    weapon: {name: thorn, type: pierce}
    moves: [long-odds, side-bet]
    loot:
      - {item: loaded-die, chance: 30%}

  thorn-bailiff:
    name: a thorn bailiff
    level: 12
    health: 140-170
    build: woodland
    description: >-
      A suit of bark with a bramble living in it. The bark has dried out, and would split under a
      mace.
    pronoun: it
    weapon: {name: billhook, type: slash, bonus: -60}
    resistances: {pierce: 25%, crush: -20%}
    moves: [distraint, bristling]
    faction: court
    loot:
      - {item: bailiff-bill, chance: 15%}

  yew-hound:
    name: a yew hound
    level: 12
    description: >-
      It is what a Bantrie hopes to be. It has lain so long in the dark that holy light goes
      through it like a nail.
    keywords: [dog]
    body: quadruped
    build: woodland
    resistances: {poison: 80%, holy: -30%}
    moves: [arrest, hue-and-cry]
    faction: court
    loot:
      - {item: red-cordial, chance: 20%}

  witness:
    name: a hostile witness
    level: 8
    description: A Bantrie in a clean collar. It has been sworn, and would like to be again.
    keywords: [bantrie, dog]
    body: quadruped
    build: weak
    health: 20-24
    lycadican: {modifier: 2, damage: 2}
    faction: court

  lord-justice:
    name: the Lord Justice
    level: 12
    description: >-
      A stag from the shoulders up, in a wig of damp lichen that no candle has ever caught. He
      takes a case in order: the hearing, the witnesses, the sentence. His gavel is a formality
      until he is incensed. No one has survived many sentences, so keep a `bash` back for an
      objection.
    keywords: [stag]
    pronoun: he
    build: boss
    weapon: {name: gavel, damage: 2-4, type: crush}
    resistances: {fire: 30%, cold: 30%, holy: 12%}
    faction: court
    moves: [gavel, clearing, costs]
    tactics: use contempt
    armor: {bonus: -138}  # Under Lycadican armor only absorbs, and a robe absorbs little.
    lycadican: {modifier: -1, defense: 8}
    health: 1420-1480
    encounter:
      clock: [{at: 55s, effect: roused}, {at: 70s, effect: furious}, {at: 85s, effect: relentless}]
    magic_resistance: 75
    loot:
      - {item: [sentence-sword, writ-thorn, justice-gavel]}
      - {item: moss-robe, chance: 50%}
    talk:
      hello: The court is sitting. If you have an argument, you may draw it.
      maren oake pathfinder: >-
        She asked what it would cost, and I told her, and she did not ask again. I have had oaks
        before me with less grain.
      waystone stone: It is the bench. One does not read the bench. One is read by it.
    death: >-
      {actor} [find] for the appellant, with costs, and [sit] down. By the time the wig has
      stopped rolling he is a mossy stump with a fine spread of branches.
    phases:
      evidence: {moves: [gavel, clearing, costs]}
      judgment: {moves: [gavel, clearing, costs], tactics: [use sentence, use contempt]}
    variants:
      - {if: phase evidence, adds: He is taking a note.}
      - {if: phase judgment, adds: He has heard enough.}
    reactions:
      - when: fight
        do: {say: "All rise. The wood against {target}, who is charged with wanting to get on."}
      - when: health below 70%
        do:
          - say: Call the witnesses. They saw nothing, but they feel strongly.
          - summon: {creature: witness, count: 2}
          - phase: evidence
      - when: health below 40%
        do:
          - say: Has the prisoner anything to say? It had better be sudden.
          - phase: judgment
      - {when: victory, do: {say: Appeal dismissed. Next.}}

  verderer:
    name: Ilex the verderer
    level: 18
    description: >-
      Ilex came in to shelter from a shower and has been here either a week or ninety years. The
      `list` is written on a leaf.
    keywords: [shopkeeper]
    shop:
      sells: [leaf-sword, antler-knife, burl-mace, flint-axe, yew-bow, bark-cuirass, acorn-helm,
        birch-bracers, moleskin-gloves, hartskin-leggings, moss-boots, fungus-shield, red-cordial,
        fen/blue-tonic, green-sap]
    talk:
      hello: Come in out of the afternoon. Is it still raining? It was when I got here.
      law lycadican die rules: >-
        One die, and no ceiling. Your temper and your aim count for nothing here, but poise does.
        They miss a good deal, and you can always `hold`. Spend it on your `moves`, but keep two.
      badgers parlor: They keep the court's papers, west of the hollow. They are particular on feet.
      sprites dice: They throw fair, which is why they always lose. Some carry a die that does not.
    variants:
      - if: quest surname done
        talk:
          hello: Ilex Pettigrew, at your service. I keep saying it. Pettigrew.

moves:
  # Aim does nothing here, so a wind-up is stopped by `interrupt` or a stun.
  eviction:
    windup: 4s
    warning: "{actor} [roll] up both sleeves of fur, and [square] up to {target}!"
    says: "{actor} [show] {target} the door."
    damage: 850%
    accuracy: 160
    cooldown: 12s

  switching:
    windup: 4s
    warning: "{actor} [bend] every pole back to the ground, to lash the whole clearing!"
    says: "The poles let go."
    reach: foes
    damage: 810%
    accuracy: 160
    cooldown: 12s

  high-noon:
    windup: 5s
    warning: "{actor} [lift] {actor.his} antlers, and the sun begins to gather between them!"
    says: "It is suddenly a great deal more noon."
    answer: stop
    damage: 1000%
    accuracy: 160
    type: fire
    verb: scorch
    cooldown: 14s

  wing-dust:
    windup: 4s
    warning: "{actor} [spread] {actor.his} wings to shake dust over everyone!"
    says: "Gray dust comes down like a quilt."
    reach: foes
    damage: 670%
    accuracy: 160
    type: poison
    verb: choke
    effects: {asleep: 4s}
    cooldown: 40s

  long-odds:
    windup: 5s
    warning: "{actor} [blow] on a knucklebone and [begin] to shake it at {target}!"
    says: "Ten! And ten again!"
    answer: stop
    damage: 990%
    accuracy: 160
    cooldown: 14s

  side-bet:
    windup: 4s
    warning: "{actor} [put] both hands behind {actor.his} back, and [bet] that no one will swing!"
    says: "{actor} [wait] to collect on every swing."
    reach: self
    own_effects: {set-to-counter: 5s}
    cooldown: 20s

  distraint:
    windup: 4s
    warning: "{actor} [hoist] the billhook, to serve notice on {target}!"
    says: "Notice is served."
    damage: 950%
    accuracy: 200
    cooldown: 40s

  bristling:
    windup: 4s
    warning: "{actor} [begin] to put out thorns through every joint!"
    says: "{actor} [stand] bristling. Whoever swings will be pricked."
    reach: self
    own_effects: {drawn-in: 5s}
    cooldown: 20s

  arrest:
    windup: 4s
    warning: "{actor} [sink] low, to take {target} by the throat!"
    says: "{actor} [spring] without a sound."
    answer: evade
    damage: 630%
    accuracy: 160
    cooldown: 40s

  hue-and-cry:
    windup: 5s
    warning: "{actor} [lift] {actor.his} muzzle and [fill] {actor.his} chest to howl!"
    says: "The howl goes through you like a cold wire."
    answer: stop
    damage: 200%
    accuracy: 160
    type: cold
    verb: chill
    cooldown: 25s

  gavel:
    windup: 4s
    warning: "{actor} [raise] the gavel, to overrule {target}!"
    says: "Overruled."
    damage: 125%
    accuracy: 340
    cooldown: 7s

  clearing:
    windup: 4s
    warning: "{actor} [lower] his antlers, to clear the court!"
    says: "The antlers go from wall to wall."
    reach: foes
    damage: 125%
    accuracy: 340
    type: pierce
    verb: toss
    cooldown: 9s

  sentence:
    windup: 6s
    warning: "{actor} [put] on a cap of black moss, and [begin] to pass sentence on {target}!"
    says: "The sentence is carried out."
    answer: stop
    damage: 190%
    accuracy: 340
    type: holy
    verb: condemn
    cooldown: 16s
  contempt:
    says: "{actor} [find] the whole room in contempt."
    reach: self
    own_effects: {incensed: 22s}
    time: 50%
    cooldown: 34s
  costs:
    taken_by_ally: yes
    windup: 4s
    warning: "{actor} [award] costs against {target}. Will anyone stand surety?"
    says: "Costs are exacted."
    damage: 300%
    accuracy: 340
    cooldown: 12s
    weight: 2

items:
  leaf-sword:
    name: a holly-leaf sword
    level: 12
    description: One leaf, grown for the purpose over thirty years.
    weapon: {style: long-blades}

  antler-knife:
    name: an antler knife
    level: 12
    description: It is shed each spring and comes back sharper.
    material: bone
    weapon: {style: short-blades}

  burl-mace:
    name: a walnut burl mace
    level: 12
    description: The grain is too confused to split.
    material: wood
    weapon: {style: small-blunt}

  flint-axe:
    name: a black flint axe
    level: 12
    description: The haft has grown around the head.
    weapon: {style: axes}

  yew-bow:
    name: a yew longbow
    level: 12
    description: Its arrows land slightly before you loose them.
    material: wood
    weapon: {style: bows}

  hazel-staff:
    name: a restless hazel staff
    level: 11
    description: Do not leave it standing in soil.
    material: wood
    weapon: {style: large-blunt}

  bailiff-bill:
    name: a bailiff's billhook
    level: 12
    description: For serving notice from nine feet away.
    weapon: {style: polearms}

  bark-cuirass:
    name: an oak-bark cuirass
    level: 12
    description: Light enough for the wood's law, and it heals its own dents.
    material: wood
    weight: 8
    armor: {slot: body}

  acorn-helm:
    name: an acorn-cup helm
    level: 12
    description: You would not want to meet the squirrel.
    material: wood
    armor: {slot: head}

  birch-bracers:
    name: some birch bracers
    level: 12
    description: They curl around the wrist unasked.
    material: wood
    armor: {slot: arms}

  moleskin-gloves:
    name: some moleskin gloves
    level: 12
    description: One mole each.
    material: leather
    armor: {slot: hands}

  hartskin-leggings:
    name: some hartskin leggings
    level: 12
    description: Warm, as if just brought in from the sun.
    material: leather
    armor: {slot: legs}

  moss-boots:
    name: some moss-soled boots
    level: 12
    description: They like to be watered.
    material: leather
    armor: {slot: feet}

  fungus-shield:
    name: a bracket-fungus shield
    level: 12
    description: Blades sink in an inch and lose interest.
    weight: 3
    armor: {slot: shield}

  red-cordial:
    name: a red cordial
    level: 10
    description: Pressed from backward apples. The wound remembers being whole.
    keywords: [potion, healing]
    potion: {heals: 80-105}

  green-sap:
    name: a vial of green sap
    level: 10
    description: It seals and cleans you as it would a pruned branch.
    keywords: [potion, curing]
    potion: {heals: 30-45, cures: true}

  badger-brush:
    name: a tuft of badger bristle
    level: 12
    description: Enough for six shaving brushes.

  white-hide:
    name: a white deer hide
    level: 13
    description: It gives enough light for a merchant to count by.

  loaded-die:
    name: a loaded die
    level: 11
    description: A plug of lead sits under the one. It would fetch a few coins from the dishonest.

  sentence-sword:
    name: the sword called Sentence
    level: 13
    description: It is long, and there is no appeal.
    enchantment: 2
    weapon: {style: long-blades}

  writ-thorn:
    name: the thorn called Writ
    level: 13
    description: It has pinned up every verdict for a thousand years.
    enchantment: 2
    keywords: [dagger]
    weapon: {style: short-blades}

  justice-gavel:
    name: the Justice's gavel
    level: 13
    description: Whatever it strikes comes to order.
    enchantment: 2
    keywords: [mace]
    weapon: {style: small-blunt}

  moss-robe:
    name: a judge's moss robe
    level: 14
    description: Deep, green and trimmed with live stoat.
    material: cloth
    enchantment: 1
    armor: {slot: body}

  fourth-waystone:
    name: the fourth waystone
    description: >-
      FOUR. The wood has tied its miles for me. I asked why the caravan does not simply run for
      home. The Justice said: because they know what they would bring. M.O.
    keywords: [stone, words]
    room_line: The fourth waystone lies on its side in the moss.
    fixed: yes

  court-roll:
    name: the roll of the court
    description: >-
      In the matter of Oake. The fee was for nine miles, to be tied. Any party who has seen that
      the wood is not nine miles across may appeal, by coming before the Moot.
    keywords: [papers, records]
    room_line: The roll of the court lies on the dresser.
    fixed: yes

  holly-ring:
    name: a ring of living holly
    level: 11
    description: It is in leaf on one side of your finger.
    value: 80
    armor: {slot: ring}
    statistics: {intuition: 4, essence: 2}

flags:
  name-won: forever

quests:
  stone:
    name: The Fourth Waystone
    giver: {room: avenue}
    receiver: {item: fourth-waystone}
    requires: level above 6
    offer: >-
      Nobody could take up a road in Lycadican Wood without the leave of its court. The fourth
      stone is where the judge sits. It is work for level 12.
    goals: {kill: lord-justice}
    reminder: The court has not given you leave to approach the bench.
    thanks: You copy it down. It is already in your journal, in your writing, a little fainter.
    reward: {experience: 1400}
    next: delving/stone

  surname:
    name: The Verderer's Other Name
    giver: verderer
    requires: level above 7
    offer: >-
      I had a second name when I came in. I put it on a seven, at the Dicing Ring. Would you win it
      back? You could throw until you are lucky, or find out how the sprites would do it.
    goals:
      - {flag: name-won, says: "`throw knucklebone` at the Dicing Ring, and win", room: toadstools}
    reminder: It began with a P, I think. Or it had one in it.
    thanks: Pettigrew! Oh dear. I had hoped for better. Still, it is mine, and this is yours.
    reward: {experience: 800, items: holly-ring}

  appeal:
    name: Oake, on Appeal
    giver: {item: court-roll}
    receiver: {room: court}
    requires: level above 7
    offer: She was overcharged. It needs only a witness who has seen the goods.
    goals:
      - {visit: knot, says: See the knot}
      - {visit: oak-top, says: See how big the wood really is}
    thanks: >-
      You tell thirteen stumps that the wood is about an acre. There is a long, embarrassed
      rustle. The fee is struck out, and costs are awarded; she may come home whenever she likes.
    reward: {coins: 320, experience: 800}

spawns:
  - {creature: bantrie, room: hollow, count: 3, respawn: 45s}
  - {creature: bantrie, room: ride, respawn: 45s}
  - {creature: earth-badger, room: earths, count: 2, respawn: 1m}
  - {creature: earth-badger, room: orchard, respawn: 1m}
  - {creature: walking-hazel, room: coppice, count: 3, respawn: 1m}
  - {creature: walking-hazel, room: same-oak, respawn: 1m}
  - {creature: noon-hart, room: noon, count: 3, respawn: 1m}
  - {creature: noon-hart, room: orchard, respawn: 1m}
  - {creature: drowse-moth, room: brook, respawn: 1m}
  - {creature: drowse-moth, room: mirror, count: 2, respawn: 1m}
  - {creature: drowse-moth, room: oak-top, respawn: 1m}
  - {creature: dicing-sprite, room: toadstools, count: 3, respawn: 1m}
  - {creature: dicing-sprite, room: knot, respawn: 1m}
  - {creature: thorn-bailiff, room: court, count: 3, respawn: 1m}
  - {creature: thorn-bailiff, room: knot, respawn: 1m}
  - {creature: yew-hound, room: yews, count: 3, respawn: 1m}
  - {creature: lord-justice, room: seat, respawn: 15m}
  - {creature: verderer, room: lodge}
  - {item: court-roll, room: parlor}
  - {item: fourth-waystone, room: seat}
