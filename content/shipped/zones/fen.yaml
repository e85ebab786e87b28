# A wet zone of casters and poison. Its shop also sells potions from `town`, named as zone/item.
name: Sluice Fen
description: >-
  Farmland until someone opened the sluice. Eels, crabs and false lights live here, and a village
  on stilts offers beds, gear and training.
levels: 6-9
entrance: edge
ambient:
  - A bubble the size of a hat comes up, thinks better of it, and goes down.
  - Somewhere in the mist, a gate swings to and fro under water.
  - A bittern booms. Something larger corrects it.

rooms:
  edge:
    name: The Edge of the Fen
    description: >-
      A field gate stands in a foot of water, still latched. Beyond it the hedges go on dividing
      one sheet of flood from the next. A line of stakes leads north, each with a rag tied to it.
    exits: {north: causeway, east: withies, south: downs/long-slope}
    details:
      stakes rag: >-
        A board on the first says STILTWICK: NORTH, EAST, NORTH. FOLLOW RAGS. DO NOT FOLLOW
        LIGHTS.

  withies:
    name: The Withy Beds
    description: >-
      Red willow rods grow so close that you part them like a curtain. Things drop from them onto
      your collar. The cutters work here in pairs, one to cut and one to pull leeches off the
      other.
    exits: {north: eel-traps, east: peat, west: edge}

  peat:
    name: The Peat Cuttings
    description: >-
      Black trenches run off in rows, as neat as a bookshelf. The diggers stopped when they began
      finding people, tanned like boots, with cords around their necks. Several of the trenches
      have been climbed out of.
    exits: {north: flats, west: withies}

  causeway:
    name: The Sunken Causeway
    description: >-
      You wade along a ridge of gravel that once had paving on top. It dives out of reach to the
      north, and the rags turn east. Fat ripples keep pace with you on both sides.
    exits: {east: eel-traps, south: edge, west: pool}

  pool:
    name: The Bellowing Pool
    description: >-
      Duckweed covers the pool so evenly that it looks like a lawn. Pairs of gold eyes stand out
      of it, as big as apples and quite unprotected. When their owners croak, your ribs hum.
    exits: {north: reeds, east: causeway}

  eel-traps:
    name: The Eel Traps
    description: >-
      Wicker traps are staked across the current, and most have been burst from inside. The
      survivors are braced with iron. A plank walk climbs north toward the smell of smoked fish.
    exits: {north: stiltwick, east: flats, south: withies, west: causeway}

  flats:
    name: The Cracked Flats
    description: >-
      A bank of gray mud dries in plates beneath a white sky. Some of the plates get up and walk
      sideways. Broken spear points lie about where fishermen have prodded them too politely.
    exits: {south: peat, west: eel-traps}

  stiltwick:
    name: Stiltwick
    description: >-
      When the water came, the farmers jacked up their houses and took to eels. Nine cottages and
      a smokehouse now share one creaking deck, with hammocks slung for guests. Nobody here will
      say the Pathfinder's name, though they admit that she knocked on every door first.
    exits: {north: ferry, south: eel-traps}
    details:
      hammocks houses cottages deck: >-
        A tide mark is painted on the smokehouse, with the words SHE GAVE US ONE HOUR.
    safe: true
    restful: true
    waypoint: yes
    ambient:
      - The whole village creaks, and leans the other way.
      - Someone lets a bucket down through the floor, and has to fight to get it back.
    variants:
      - if: flag name-spoken
        description: >-
          When the water came, the farmers jacked up their houses and took to eels. Nine cottages
          and a smokehouse now share one creaking deck, with hammocks slung for guests. A new punt
          is tied up at the steps, and the name on it is MAREN.
        details:
          hammocks: >-
            A tide mark is painted on the smokehouse, with the words SHE GAVE US ONE HOUR.
            Underneath, in fresh paint: IT WAS ENOUGH.
    reactions:
      - when: say maren, say oake
        if: quest hour active, not flag name-spoken
        do:
          - echo: Every knife on the deck stops. {target} [read] out the last page of the register.
          - set: name-spoken
      - when: say maren, say oake
        if: quest hour new
        cooldown: 1m
        do:
          - echo: A shutter closes, and then eight more.

  reeds:
    name: The Whispering Reeds
    description: >-
      Reeds close over your head, and the path is whichever way they have been trodden. Some of
      the stems are gray, jointed, and standing on one foot. To the north a tower leans out of the
      mist.
    exits: {north: chapel, south: pool, west: heronry}

  heronry:
    name: The Heronry
    description: >-
      Dead elms stand in the flood, whitewashed from top to bottom. Nests the size of hayricks
      sway in their forks. Every fish skull on the ground has been pierced neatly through the eye.
    exits: {east: reeds}

  chapel:
    name: The Drowned Chapel
    description: >-
      The pews have floated and jammed together under the west window. Eels thread in and out of
      the pulpit. A brown congregation stands waist deep in the aisle, facing the spot where the
      altar sank.
    exits:
      east: lights
      south: reeds
      west: {to: vestry, door: a swollen door, starts: locked, resets: 10m}
      up: belfry
    details:
      door vestry: It has no lock, and is stuck fast. It would take a shock to the whole building.

  belfry:
    name: The Leaning Belfry
    description: >-
      The floor slopes so much that the bell hangs out of the window. By day the false lights
      roost here, dim as onions, along the beam. From the louvers you can see a great black gate
      far to the east.
    exits: {down: chapel}
    details:
      bell: It is inscribed I CALL THE LATE ONES IN. The clapper has been tied up with a bootlace.
    reactions:
      - when: ring bell, untie bell, untie clapper, untie bootlace
        cooldown: 20s
        do:
          - echo: "{target} [slip] the bootlace. The bell speaks once, and the whole tower shrugs."
          - open: {exit: west, room: chapel}
          - set: bell-rung
          - wait: 3s
          - echo: Below, a door bursts. All over the fen, brown figures have turned to listen.

  lights:
    name: The False Lights
    description: >-
      A row of friendly lamps shows the way across a stretch of bright green moss. There is a hat
      on the moss, and nothing under the hat. When you stay where you are, the lamps drift closer.
    exits: {east: ferry, west: chapel}

  ferry:
    name: The Rope Ferry
    description: >-
      A raft of barn doors runs on a rope across the main channel. You haul it yourself, and the
      rope comes up hung with weed. A dike leads off east, and dark trees stand on the north bank.
    exits: {north: landing, east: wagons, south: stiltwick, west: lights}

  wagons:
    name: The Foundered Wains
    description: >-
      Six hay wains were caught here on the way to the barn. Their loads took root, and each is
      now a small round island with wheels. Crabs have moved into the space between the axles.
    exits: {east: dike, west: ferry}

  dike:
    name: The Great Dike
    description: >-
      The dike is in perfect repair, with the water on the wrong side of it. Long grooves run down
      the bank where something heavy slides in and out. The path along the top turns south to the
      sluice.
    exits: {south: sluice, west: wagons}

  sluice:
    name: The Open Sluice
    description: >-
      The gate is wound to the top, and a crowbar has been bent through the gears to keep it
      there. Half a cow lies on the walkway, beside a shield. Steps lead down to the pool of Old
      Grindle, the pike that the fen folk frighten each other with.
    exits: {north: dike, down: sump}
    details:
      crowbar gears gate: The initials M.O. are punched in the iron. She must have carried spares.
      shield cow: >-
        The shield is without a scratch, and its owner is not in it. On the back a punter has
        chalked: WHEN HE SINKS, `hold` STILL. WHEN THE WATER MOVES, `evade`. WHEN HE SWELLS,
        `strike torso`.

  sump:
    name: The Third Waystone
    private: yes
    description: >-
      Water thunders into a brick basin and turns there slowly, chest deep and much deeper in the
      middle. The walls are wet to twice your height. Fishhooks, anchors and a small boat have
      collected in the eddy, where a waystone leans with its writing just above the foam.
    exits: {up: sluice}

  landing:
    name: The North Landing
    description: >-
      The raft grounds on a shelf of roots. Fen folk come no farther than this, and have left a
      heap of eel skins as a sort of rent. The trees ahead are in full leaf on one side and bare
      on the other.
    exits: {north: wood/stile, south: ferry}

  vestry:
    name: The Vestry
    description: >-
      The door has kept the water out for sixty years, and it now comes in with you, apologizing.
      Surplices hang in a dry white row. The parish register lies open on a high desk, at the last
      page that anyone had time for.
    exits: {east: chapel}
    ambient: []

creatures:
  bull-leech:
    name: a bull leech
    level: 6
    description: >-
      It is blind, and throws itself at where you were, so a little care would keep it off. Clubs
      bounce off it, but an edge would open it like a wineskin.
    body: serpent
    build: wild
    weapon: {name: sucker, type: pierce, verb: bite}
    resistances: {crush: 30%, slash: -20%}
    moves: latching

  fen-toad:
    name: a bellowing toad
    level: 7
    description: >-
      Its tongue could fell a calf, on the days that it hits one. Keep your guard up, and let this
      not be one of them.
    body: quadruped
    build: brute
    weapon: {name: tongue, type: crush, verb: slap}
    resistances: {poison: 80%}
    moves: bellow

  mud-crab:
    name: a mud crab
    level: 7
    description: >-
      It has pulled everything in under a lid like a paving slab. Swing with all you have; it is
      too slow to punish you.
    body: crab
    build: shelled
    coins: 0
    moves: great-claw
    loot:
      - {item: crab-claw}

  trap-eel:
    name: a trap-breaker eel
    level: 7
    description: It bites and backs away. The tail does all the escaping, so aim there.
    body: fish
    build: nimble
    behavior: cowardly
    loot:
      - {item: smoked-eel, chance: 30%}

  gray-heron:
    name: a gray heron
    level: 8
    description: >-
      It studies your eyes as if they were minnows. There is a yard of neck, and no part of it is
      armored.
    keywords: [bird]
    body: bird
    aim: eye
    weak_spot: neck
    moves: spearing
    loot:
      - {item: heron-bow, chance: 10%}

  false-light:
    name: a false light
    level: 8
    description: >-
      It has no head to ring, and every moment that it lives is another spell. Finish it fast.
    keywords: [wisp, lamp]
    body: formless
    health: 170-210
    build: caster
    weapon: {name: glow, type: fire}
    spells: [spark, frost]
    resistances: {fire: 60%, cold: -30%}
    loot:
      - {item: blue-tonic, chance: 25%}

  peat-man:
    name: a peat man
    level: 9
    build: brute
    description: >-
      Two thousand years in the bog have cured him like a saddle. He is immensely strong, and too
      stiff to catch anyone who takes care.
    keywords: [body]
    pronoun: he
    weapon: {name: turf spade, type: slash}
    resistances: {pierce: 25%, fire: -30%}
    moves: bog-embrace
    loot:
      - {item: turf-axe, chance: 12%}
      - {item: eel-glaive, chance: 10%}

  dike-otter:
    name: a dike otter
    level: 9
    description: >-
      It is as long as a punt, and plays roughly and carelessly until it is hurt. Keep your guard
      up, for then it stops playing.
    body: quadruped
    behavior: berserk
    coins: 0
    moves: mudslide
    build: wild
    loot:
      - {item: otter-pelt}

  old-grindle:
    name: Old Grindle
    level: 9
    description: >-
      A pike as long as a barn beam, bearded with broken lines. One eye bulges around an old hook.
      He goes down to wait for a splash and comes up under the legs, and no shield has ever been
      any use against him. Coming on, he can take a leg off. Backing away, he only mouths it.
    keywords: [pike]
    body: fish
    pronoun: he
    build: boss
    behavior: aggressive
    aim: leg
    weak_spot: eye
    moves: [drowning, gulp, death-roll]
    weapon: {damage: 7-11}
    health: 1175-1225
    resistances: {fire: -8%}
    encounter: {breaks: {eye: 20%}, party: {health: 125%, swings: 50%}}
    loot:
      - {item: [swallowed-sword, grindle-tooth, anchor-mace]}
      - {item: pike-scale-shield, chance: 50%}
    talk:
      hello: Glop. Closer, I am a little deaf.
    death: >-
      {actor} [turn] up a belly as white as a road, and [go] once round the basin. Ninety
      fishhooks let go, one after another.
    phases:
      blooded: {moves: [gulp, millrace, death-roll, broken-lines]}
    variants:
      - {if: phase blooded, adds: He has tasted his own blood and thinks well of it.}
    reactions:
      - when: fight
        do:
          - say: Come in. They all say it is lovely, once they are under.
          - use: drowning
      - when: every 28s
        if: [fighting, not phase blooded]
        do: [{use: sounding}, {wait: 8s}, {use: drowning}]
      - when: health below 50%
        do:
          - echo: The water turns pink, and {actor} [stop] hiding in it.
          - say: I was a finger long when she opened that gate. It is MY water.
          - phase: blooded
          - use: millrace
      - {when: victory, do: {say: "Boots and all. I always say I will leave the boots."}}

  eelwife:
    name: Sedge the eelwife
    level: 14
    description: She skins an eel while you read her `list`, and another while you decide.
    keywords: [shopkeeper]
    pronoun: she
    shop:
      sells: [reed-cutter, eel-knife, fish-priest, punt-pole, net-weights, eelskin-coat,
        crab-helm, wicker-bracers, gutting-gloves, fen-waders, mud-pattens, coracle-shield,
        smoked-eel, town/red-tonic, blue-tonic, town/green-purge]
    talk:
      hello: Smoked, jellied or still arguing?
      grindle pike: >-
        He lives under the sluice, and he had my husband's boat. My husband was in it, but it was
        a very good boat.
      pathfinder flood water: We do not say her name. We had the best wheat in the county.
      bell chapel: West of the false lights, and up. She tied it so it would not call anyone back.
    variants:
      - if: quest hour done
        talk:
          hello: Smoked, jellied or on the house? No, not that one.
          pathfinder: Maren Oake. There. It is like getting a bone out of your throat.

  punter:
    name: Long Tam the punter
    level: 16
    description: >-
      He has fought off pike for forty years while standing on a plank. He will `train` anyone who
      can stay out of the water.
    keywords: [trainer]
    pronoun: he
    trainer: true
    talk:
      hello: Knees bent. The ground is only a boat that has not been tested.
      grindle pike: >-
        He goes for the legs, and he has a bad eye. I gave him that. He gave me this way of
        walking.
      lights: They only want company. It is just that they want it at the bottom.
      otters: They play until they are hurt. Have your guard up before they stop laughing.
    variants:
      - if: quest town/table done
        talk:
          hello: They say the sluice is to be shut. I shall have to learn to stand on a field.

moves:
  latching:
    windup: 4s
    warning: "{actor} [stand] on end and [sway] toward {target}, mouth first!"
    says: "{actor} [topple] forward."
    answer: evade
    damage: 260%
    accuracy: 10
    effects: {bleeding: 6s}
    cooldown: 12s

  bellow:
    windup: 4s
    warning: "{actor} [swell] until {actor.his} flanks creak, for a bellow!"
    says: "The bellow flattens the duckweed."
    accuracy: 10
    stopped_by: torso
    damage: 270%
    verb: deafen
    cooldown: 12s

  great-claw:
    windup: 4s
    warning: "{actor} [crank] the bigger claw open beside {target}!"
    says: "The claw slams shut."
    stopped_by: arm
    damage: 350%
    accuracy: 20
    cooldown: 12s

  spearing:
    windup: 4s
    warning: "{actor} [fold] {actor.his} neck and [go] quite still over {target}!"
    says: "The neck unfolds."
    damage: 350%
    accuracy: 40
    cooldown: 12s

  bog-embrace:
    windup: 4s
    warning: "{actor} [open] his arms to take {target} down with him!"
    says: "{actor} [fall] forward like a wet wall."
    answer: evade
    damage: 250%
    accuracy: 14
    type: crush
    verb: crush
    effects: {entangled: 4s}
    cooldown: 12s

  mudslide:
    windup: 4s
    warning: "{actor} [scamper] up the bank, to slide down at {target}!"
    says: "{actor} [come] down like a launched boat."
    damage: 280%
    accuracy: 10
    type: crush
    verb: ram
    cooldown: 12s

  sounding:
    windup: 4s
    warning: "{actor} [tip] his nose down, and [begin] to sink!"
    says: "{actor} [lie] on the bottom, watching for a splash to bite at."
    reach: self
    own_effects: {submerged: 5s}
    cooldown: 20s

  drowning:
    windup: 4s
    warning: "A long ripple turns toward {target's} legs!"
    says: "{actor} [rise] with his jaws wide."
    answer: evade
    damage: 280%
    verb: drag
    effects: {winded: 6s}
    cooldown: 9s

  millrace:
    windup: 4s
    warning: "{actor} [bend] like a bow, to sweep the whole basin with his tail!"
    says: "The pool goes over the wall and comes back."
    reach: foes
    damage: 280%
    type: crush
    verb: slap
    cooldown: 10s

  gulp:
    windup: 4s
    warning: >-
      {actor} [flare] his gills and [swell] his flanks, to swallow the water from under {target}!
    says: "The pool drops a foot."
    reach: foes
    stopped_by: torso
    damage: 280%
    verb: gulp
    cooldown: 11s
  death-roll:
    taken_by_ally: yes
    windup: 4s
    warning: "{actor} [take] {target} crosswise, to roll. Someone must get between those jaws!"
    says: "{actor} [roll], three times."
    damage: 600%
    verb: wring
    cooldown: 12s
    weight: 2

  broken-lines:
    says: "{actor} [shake] his beard of hooks."
    damage: 60%
    accuracy: 20
    type: slash
    verb: snag
    effects: {bleeding: 4s}
    cooldown: 20s

items:
  reed-cutter:
    name: a reed-cutter's sword
    level: 9
    description: Long, thin and whetted every ten strokes.
    weapon: {style: long-blades}

  eel-knife:
    name: an eel knife
    level: 9
    description: The handle is sharkskin, so that something in the job is not slippery.
    weapon: {style: short-blades}

  fish-priest:
    name: a bog-oak priest
    level: 9
    description: So called because it gives fish the last rites.
    keywords: [club]
    weapon: {style: small-blunt}

  punt-pole:
    name: a shod punt pole
    level: 9
    description: Cut down to a length that fits through doors.
    keywords: [staff]
    weapon: {style: large-blunt}

  net-weights:
    name: some net-weight knuckles
    level: 9
    description: Four lead rings on a cord.
    weapon: {style: brawling}

  heron-bow:
    name: a heron-sinew bow
    level: 9
    description: Its last owner missed.
    weapon: {style: bows}

  turf-axe:
    name: a bronze turf axe
    level: 9
    description: The bog has kept it as bright as the day it was offered.
    material: bronze
    weapon: {style: axes}

  eel-glaive:
    name: a barbed eel spear
    level: 9
    description: Five flat tines, made to hold what wriggles.
    weapon: {style: polearms}

  eelskin-coat:
    name: an eelskin coat
    level: 9
    description: Seven layers, and blows slide off every one.
    material: leather
    armor: {slot: body}

  crab-helm:
    name: a crab-shell helm
    level: 9
    description: The eye stalks have been left on.
    material: bone
    armor: {slot: head}

  wicker-bracers:
    name: some tarred wicker bracers
    level: 9
    description: Woven like a trap, with the arm as the eel.
    material: wood
    armor: {slot: arms}

  gutting-gloves:
    name: some gutting gloves
    level: 9
    description: The smell is thrown in.
    material: leather
    armor: {slot: hands}

  fen-waders:
    name: some toad-hide waders
    level: 9
    description: The warts turn a blade nicely.
    material: leather
    armor: {slot: legs}

  mud-pattens:
    name: some fen boots
    level: 9
    description: Broad in the sole and greased to the knee.
    material: leather
    armor: {slot: feet}

  coracle-shield:
    name: a coracle shield
    level: 9
    description: In an emergency it will float a cat.
    material: leather
    armor: {slot: shield}

  smoked-eel:
    name: a jar of eel broth
    level: 5
    description: It goes on doing you good for some time.
    keywords: [potion]
    potion: {heals: 20-30, effects: {renewing: 20s}}

  blue-tonic:
    name: a blue tonic
    level: 8
    description: A little marsh light is still swimming in it.
    keywords: [potion, essence]
    potion: {essence: 30-42}

  crab-claw:
    name: a great crab claw
    level: 9
    description: Dinner for four, and any shop knows it.

  otter-pelt:
    name: an otter pelt
    level: 12
    description: Water refuses to have anything to do with it.

  swallowed-sword:
    name: a swallowed sword
    level: 10
    description: Years inside a pike have etched it with ripples.
    material: steel
    weapon: {style: long-blades}

  grindle-tooth:
    name: Grindle's tooth
    level: 10
    description: It slopes backward, like all his arguments.
    enchantment: 2
    keywords: [dagger]
    weapon: {style: short-blades}

  anchor-mace:
    name: a punt anchor
    level: 10
    description: It has been bitten down to a handy size.
    enchantment: 2
    keywords: [mace]
    weapon: {style: small-blunt}

  pike-scale-shield:
    name: a gill-plate shield
    level: 11
    description: Green and gold, and thin enough to show the sun.
    material: bone
    enchantment: 1
    armor: {slot: shield}

  third-waystone:
    name: the third waystone
    description: >-
      THREE. It cannot cross grass or water. It can only go where a road goes, and where it has
      been there is nobody. So there will be no road. M.O.
    keywords: [stone, words]
    room_line: The third waystone leans in the foam.
    fixed: yes

  register:
    name: the parish register
    description: >-
      The last entry is a list of every soul in the parish, each ticked off in pencil. Under it:
      All out, and the cat. I went back and counted twice before I turned the wheel. Maren Oake.
    keywords: [book]
    room_line: The parish register lies open on the desk.
    fixed: yes

  eelstone:
    name: an eelstone on a thong
    level: 8
    description: It has a hole worn through it by something that would not give up.
    value: 60
    armor: {slot: neck}
    statistics: {constitution: 4}

flags:
  bell-rung: forever
  name-spoken: forever

quests:
  stone:
    name: The Third Waystone
    giver: {room: sluice}
    receiver: {item: third-waystone}
    requires: level above 3
    offer: >-
      North of the Downs the Trail ran through farmland, and now there is a fen. The third stone
      is at the bottom of whatever did that. It is work for level 9.
    goals: {kill: old-grindle}
    reminder: Something brushes your legs, and you lose your place.
    thanks: You copy it down with wet hands. You are, you notice, glad to be standing in water.
    reward: {experience: 1000}
    next: wood/stone

  bell:
    name: The Late Ones
    giver: punter
    requires: level above 4
    offer: >-
      The peat men are only looking for the service. Nobody has rung them in since the flood. Ring
      the chapel bell, and put two of them to bed, and see what else it shakes loose.
    goals:
      - {flag: bell-rung, says: "`ring bell` in the chapel's belfry", room: belfry}
      - {kill: peat-man, count: 2}
    reminder: I have not heard it yet, and I would.
    thanks: I was married to that bell. Under it, I mean. Did you look in the vestry?
    reward: {coins: 220, experience: 600}

  hour:
    name: One Hour
    giver: {item: register}
    receiver: eelwife
    requires: level above 4
    offer: >-
      In Stiltwick they think that she did not care who drowned. Somebody ought to stand on their
      deck and say her name out loud.
    goals: {flag: name-spoken, says: "`say` the Pathfinder's name in Stiltwick", room: stiltwick}
    reminder: If you have something to say, say it so that everyone can hear.
    thanks: >-
      And the cat. That was my cat. I always thought he got out by himself. Take this, and go
      away for a bit.
    reward: {experience: 600, items: eelstone}

spawns:
  - {creature: bull-leech, room: withies, count: 2, respawn: 1m}
  - {creature: bull-leech, room: edge, respawn: 1m}
  - {creature: bull-leech, room: causeway, respawn: 1m}
  - {creature: fen-toad, room: pool, count: 3, respawn: 1m}
  - {creature: fen-toad, room: causeway, respawn: 1m}
  - {creature: mud-crab, room: flats, count: 2, respawn: 1m}
  - {creature: mud-crab, room: wagons, count: 2, respawn: 1m}
  - {creature: trap-eel, room: eel-traps, count: 2, respawn: 1m}
  - {creature: trap-eel, room: ferry, respawn: 1m}
  - {creature: trap-eel, room: chapel, respawn: 1m}
  - {creature: gray-heron, room: heronry, count: 3, respawn: 1m}
  - {creature: gray-heron, room: reeds, respawn: 1m}
  - {creature: false-light, room: lights, count: 2, respawn: 1m}
  - {creature: false-light, room: belfry, count: 2, respawn: 1m}
  - {creature: peat-man, room: peat, count: 2, respawn: 1m}
  - {creature: peat-man, room: chapel, count: 2, respawn: 1m}
  - {creature: dike-otter, room: dike, count: 3, respawn: 1m}
  - {creature: dike-otter, room: wagons, respawn: 1m}
  - {creature: old-grindle, room: sump, respawn: 15m}
  - {creature: eelwife, room: stiltwick}
  - {creature: punter, room: stiltwick}
  - {item: register, room: vestry}
  - {item: third-waystone, room: sump}
