# The home town. A file's name is its zone's id, so other zones call the square `town/square`. The
# whole world lies on one grid: each exit is one step, and each has an exit back.
name: Trailsend
description: >-
  The town where the Trail used to begin. It has a trainer, three shops, an inn and a shrine, and
  no one fights outside the arena.
entrance: square

rooms:
  square:
    name: Trailsend Square
    description: >-
      The square was paved for a hundred wagons, and today it holds a handcart and some hens. A
      signpost in the middle has had its longest arm sawn off. The door of the Late Arrival stands
      open to the east, and wooden swords clack in a yard to the west.
    exits: {north: lamp-street, east: taproom, south: well-lane, west: yard}
    details:
      signpost post sign: >-
        NORTH: smith, armorer, gate. SOUTH: shrine, apothecary, map room. EAST: inn. WEST:
        trainer, arena. The stump of the fifth arm says only OVER THE.
      hens handcart: >-
        The hens have nested in the handcart. Its owner is waiting for them to finish.
    safe: true

  # Rest heals faster in a `restful` room.
  taproom:
    name: The Late Arrival
    description: >-
      The inn keeps a fire, a settle worth sleeping on, and one long table laid for a caravan that
      was due sixty years ago. The plates are dusted every morning. Behind the bar a trapdoor
      stands open on the cellar steps, and something down there is chewing.
    exits: {east: kitchen, west: square, up: loft, down: cellar/stairs}
    details:
      table plates: >-
        Forty places. The one at the head has a card: Maren Oake, Pathfinder.
      trapdoor steps: >-
        Chalked on the underside: RATS. KEEP WHAT YOU FIND.
    safe: true
    restful: true

  kitchen:
    name: The Inn Kitchen
    description: >-
      Every sack and ham here hangs from the rafters, out of reach of the floor. A stockpot
      mutters at the back of the range. The cook has chalked her opinions on the chimney breast.
    exits: {west: taproom}
    details:
      chalk opinions chimney: >-
        Beetles: hit as hard as you can, they barely hit back. Hogs: keep your guard up and let
        them miss. The big one past the old wall: NOT PAID ENOUGH.
    safe: true

  loft:
    name: The Sleeping Loft
    description: >-
      Twelve box beds line the warm side of the chimney. Drovers have cut their names in the
      beams, each with a notch for every crossing of the mountains. The dormer looks north, to a
      white gap between two peaks.
    exits: {down: taproom}
    details:
      beams names notches: >-
        Most stop at five or six. The row after M.O. runs the length of the roof.
    safe: true
    restful: true

  yard:
    name: The Drill Yard
    description: >-
      Caravan guards were made in this yard, and the sergeant has not been told to stop. Straw
      dummies lean in a row, daubed with red at the places worth hitting. A board of advice hangs
      by the arch that leads west to the arena.
    exits: {east: square, west: arena}
    details:
      board advice: >-
        Crack a shell with everything you have. Meet a brute from behind your guard. Take a runner
        in the legs and a caster in the head. And `look` at a thing before you hit it.
      dummies dummy: >-
        Each daub has a label. Arm: disarms. Leg: fells. Torso: winds. Back: hurts. Head: stuns.
        Neck: bleeds. Eye: blinds, and good luck to you.
    safe: true

  # The one room in town that is not `safe`.
  arena:
    name: The Ox Ring
    description: >-
      Oxen were once auctioned in this ring of raked sand. Now anyone who steps over the rope may
      be fought by anyone else, and the loser pays nothing but pride. Three old men on the top
      bench have seen better.
    exits: {east: yard}
    arena: true

  lamp-street:
    name: Lamp Street
    description: >-
      Iron lamp brackets jut from every house, all of them empty. Heat rolls out of the smithy on
      the east side, and the armorer's on the west smells of wax and wet hide. The street runs
      north to the gate in two deep ruts.
    exits: {north: gate, east: smithy, south: square, west: armory}
    safe: true

  smithy:
    name: Dunna's Forge
    description: >-
      Ox shoes by the thousand rust in bins along the wall, and the smith is slowly turning them
      into weapons. The finished ones hang above the quenching trough. A slate is propped against
      the anvil.
    exits: {west: lamp-street}
    details:
      slate: >-
        `list` to see. `buy` to own. `wield` to use. I will take anything you care to `sell`.
    safe: true

  armory:
    name: The Harness Shop
    description: >-
      The family made harness until there was nothing left to pull, then noticed that people also
      have shoulders. Jerkins and caps hang from pegs still labeled with the names of mules. A
      cracked mirror lets you see what you `wear`.
    exits: {east: lamp-street}
    safe: true

  gate:
    name: The North Gate
    description: >-
      The gate is wide enough for two wagons abreast. The paving runs out under it for ten yards
      and stops in a straight line, as though someone had rolled up the rest. Beyond lie the
      Tinker Downs, and a ladder climbs to the lookout.
    exits: {north: downs/verge, south: lamp-street, up: lookout}
    details:
      paving line: The stones were not worn away. They were lifted, one by one, with a bar.
    safe: true

  lookout:
    name: The Gate Lookout
    description: >-
      From here the country rises northward like a stair. Green downs give way to a gray fen, and
      the fen to a wood whose shadows lean the wrong way. Behind them stand a cliff holed with
      mines, an abbey on its brow, and the snow.
    exits: {down: gate}
    safe: true

  well-lane:
    name: Well Lane
    description: >-
      The lane bends around a well whose rim is grooved by rope. Candle smoke drifts from the
      shrine to the west and loses to the fumes from the apothecary opposite. To the south the
      cobbles sink into grass.
    exits: {north: square, east: apothecary, south: green, west: shrine}
    details:
      well: Far down, water slides past from north to south. It is very cold, and tastes of snow.
    safe: true

  shrine:
    name: The Shrine of the Way Home
    description: >-
      One lamp burns here, in a niche worn smooth by hands. Travelers who `recall` find themselves
      on the mat before it, and so do those who die, somewhat more shaken. Seven other niches in
      the wall are dark.
    exits: {east: well-lane}
    details:
      niches niche lamp: >-
        One for each waystone of the Trail, and under them the names: Cellar, Downs, Fen, Wood,
        Delving, Abbey, Pass. The first word has been recut; it used to say Toll.
    safe: true
    restful: true

  apothecary:
    name: The Stoppered Jar
    description: >-
      Shelves of bottles climb into the dark, sorted by what has gone wrong with you. Red is for
      wounds, blue is for spent essence, and green is for anything that is still getting worse. A
      card on the counter asks you to `quaff` outside.
    exits: {west: well-lane}
    safe: true

  green:
    name: The Wagon Green
    description: >-
      The wagons that were waiting to leave when the Trail was lost are waiting still, sunk to
      their hubs. People have put in windows and grow beans up the shafts. The Pathfinder's old
      office is the stone hut to the west.
    exits: {north: well-lane, west: map-room}
    safe: true

  map-room:
    name: The Map Room
    description: >-
      A map of the north covers one wall, with a long, thin strip cut out of it from bottom to
      top. The knife is still stuck in the desk. Beside it the town clerk has left an account for
      visitors.
    exits: {east: green}
    details:
      map strip: >-
        The cut passes through seven inked circles. Whoever made it knew every bend by heart.
      account desk knife: >-
        Maren Oake found the Trail over the mountains and marked it with seven waystones. In one
        autumn, sixty years ago, the road vanished and so did she. The stones may say why. The
        first is thought to be somewhere under the inn.
    safe: true

creatures:
  # Trainers and shopkeepers cannot be attacked.
  sergeant:
    name: Sergeant Brack
    level: 20
    description: >-
      She has one eyebrow, and it is raised at your footwork. Type `train` to see what she can do
      about it.
    keywords: [trainer]
    pronoun: she
    trainer: true

  smith:
    name: Dunna the smith
    level: 10
    description: >-
      She looks at your arms, then at the rack, and has already chosen for you. You may
      disagree.
    keywords: [shopkeeper]
    pronoun: she
    shop:
      sells: [guard-sword, drover-knife, linchpin-mace, tent-maul, kindling-axe, ox-goad,
        hazel-bow, knuckle-straps]

  armorer:
    name: Osk the armorer
    level: 10
    description: >-
      He says "steady, now" while he measures you. His `list` covers a person from head to foot.
    keywords: [shopkeeper]
    pronoun: he
    shop:
      sells: [harness-jerkin, leather-cap, strap-bracers, rein-gloves, saddle-chaps,
        hobnailed-boots, wheel-shield]

  apothecary:
    name: Pell the apothecary
    level: 10
    description: >-
      Pell tries everything on the `list` personally, and has not had a cold or an eyelash in
      years.
    keywords: [shopkeeper]
    shop:
      sells: [red-draught, red-tonic, blue-draught, green-purge]

  innkeeper:
    name: Hob the innkeeper
    level: 10
    description: >-
      He glances at the door whenever it opens, as his father did. He will buy whatever you bring
      up from the cellar.
    keywords: [shopkeeper]
    pronoun: he
    shop:
      sells: [small-beer, red-draught]

items:
  # An item's level decides its rating, damage and price.
  guard-sword:
    name: a caravan guard's sword
    level: 3
    description: Plain, straight and numbered on the pommel.
    weapon: {style: long-blades}

  drover-knife:
    name: a drover's knife
    level: 3
    description: It has a spike on the back for stones in hooves.
    weapon: {style: short-blades}

  linchpin-mace:
    name: a linchpin mace
    level: 3
    description: It once kept a wheel on, and can still take one off.
    weapon: {style: small-blunt}

  tent-maul:
    name: a tent maul
    level: 3
    description: A log on a handle, for pegs and whatever stands as still.
    weapon: {style: large-blunt}

  kindling-axe:
    name: a kindling axe
    level: 3
    description: Resin has blackened the cheeks of the blade.
    weapon: {style: axes}

  ox-goad:
    name: an ox goad
    level: 3
    description: Seven feet of ash, ground sharper than any ox deserved.
    keywords: [spear]
    weapon: {style: polearms}

  hazel-bow:
    name: a hazel bow
    level: 3
    description: It was a hedge last spring.
    weapon: {style: bows}

  knuckle-straps:
    name: some studded knuckle straps
    level: 3
    description: Bridle leather, with the studs turned outward.
    weapon: {style: brawling}

  harness-jerkin:
    name: a harness jerkin
    level: 3
    description: It has more buckles than you have places.
    material: leather
    armor: {slot: body}

  leather-cap:
    name: a boiled leather cap
    level: 3
    description: Shaped on a feed bucket.
    material: leather
    armor: {slot: head}

  strap-bracers:
    name: some strap bracers
    level: 3
    description: Old reins, wound from wrist to elbow.
    material: leather
    armor: {slot: arms}

  rein-gloves:
    name: some driving gloves
    level: 3
    description: Doubled across the palm.
    material: leather
    armor: {slot: hands}

  saddle-chaps:
    name: some saddle chaps
    level: 3
    description: They stand up by themselves, bowlegged.
    material: leather
    armor: {slot: legs}

  hobnailed-boots:
    name: some hobnailed boots
    level: 3
    description: They strike sparks from cobbles.
    material: leather
    armor: {slot: feet}

  wheel-shield:
    name: a barrow-wheel shield
    level: 3
    description: The spokes are boarded over, and the hub makes a boss.
    material: wood
    armor: {slot: shield}

  # Potions state what they restore.
  small-beer:
    name: a mug of small beer
    level: 1
    description: Mostly bread, by the taste.
    keywords: [potion]
    potion: {heals: 10-16}

  red-draught:
    name: a red draught
    level: 2
    description: It closes small wounds and tastes of beets.
    keywords: [potion, healing]
    potion: {heals: 25-35}

  red-tonic:
    name: a red tonic
    level: 6
    description: For wounds that you would rather not look at.
    keywords: [potion, healing]
    potion: {heals: 50-70}

  blue-draught:
    name: a blue draught
    level: 2
    description: A cold mouthful that restores essence.
    keywords: [potion, essence]
    potion: {essence: 15-22}

  green-purge:
    name: a green purge
    level: 3
    description: It ends poison, bleeding and appetite.
    keywords: [potion, curing]
    potion: {cures: true}

spawns:
  - {creature: sergeant, room: yard}
  - {creature: smith, room: smithy}
  - {creature: armorer, room: armory}
  - {creature: apothecary, room: apothecary}
  - {creature: innkeeper, room: taproom}
