# The starter zone, and the smallest model to copy. Creatures and items state a level and a build;
# every number follows from those.
name: The Inn Cellar
description: >-
  Rats, beetles and escaped hogs, under the inn. Behind the back wall lies the first waystone of
  the lost Trail.
levels: 1-3
entrance: stairs
ambient:
  - Footsteps cross the taproom overhead, go to the door, and come slowly back.
  - Something small runs over your foot on its way to somewhere else.
  - A drip lands exactly down your neck.

rooms:
  stairs:
    name: Foot of the Stairs
    description: >-
      Damp steps end on a floor of packed earth. Firelight from the taproom falls on a trail of
      spilled barley, crossed and recrossed by small, busy feet. Arches open north and east.
    exits: {north: store, east: ale-vault, up: town/taproom}
    details:
      barley feet: The prints go north to the sacks empty and come back dragging.

  store:
    name: The Storeroom
    description: >-
      Split sacks slump between the pillars, leaking grain. The rats have been at it so long that
      they have worn paths. Somebody tried a cleaver on them, to judge by the notches in the
      shelves.
    exits: {north: cistern, east: root-cellar, south: stairs, west: coal-hole}

  ale-vault:
    name: The Ale Vault
    description: >-
      Casks lie in their cradles under a low brick roof. One tap drips, and the rats that drink
      beneath it walk in curves. The potboy's apron has a hook by the door.
    exits: {north: root-cellar, east: lumber-room, west: stairs}
    details:
      casks tap: The biggest cask is chalked FOR WHEN THEY GET HERE. It has never been tapped.

  coal-hole:
    name: The Coal Hole
    description: >-
      A thread of daylight comes down the chute from Lamp Street. The coal has been raked into a
      nest and decorated with spoons. Small black footprints show how fast the owner leaves when
      things go badly.
    exits: {east: store}

  root-cellar:
    name: The Root Cellar
    description: >-
      Turnips and potatoes have sprouted in their bins and grope toward the stairs. Some of the
      larger turnips have legs, and a shell. A bent fork shows what comes of poking one gently.
    exits: {south: ale-vault, west: store}

  lumber-room:
    name: The Lumber Room
    description: >-
      Sixty years of unclaimed luggage is stacked to the vault. Gray webs tie the trunks together,
      and their makers hang among the labels with their soft bellies turned out.
    exits:
      east: {to: cage, door: a wire gate, key: town/cellar-key}
      west: ale-vault
    details:
      luggage trunks labels: All are addressed to places over the mountains, and marked TO FOLLOW.

  cistern:
    name: The Cistern
    description: >-
      Black water fills a stone tank to the brim. Beetles as broad as bucket lids graze along the
      wet edge, clicking when they collide. From the east comes a noise of contented demolition.
    exits: {east: breach, south: store}
    details:
      water tank: >-
        A broken broom floats in it. Careful blows just skid off those shells; try `aggression
        90`.

  breach:
    name: The Broken Wall
    description: >-
      The inn's hogs got down here last winter and have been rooting ever since. They have brought
      down the north wall, and there is older stonework behind it. Dents in the brick, well wide
      of anything, show how they charge.
    exits: {north: paving, west: cistern}
    details:
      dents brick: >-
        Any one of these would have broken your leg. At `aggression 20` you would have been
        elsewhere.

  paving:
    name: The Buried Road
    description: >-
      Underfoot is a road, properly cambered, with a gutter on each side. The town was built over
      it in a hurry, and floor joists pass just above your head. Pale centipedes pour along the
      ruts.
    exits: {north: gnawed-arch, east: tollhouse, south: breach}
    details:
      road ruts gutter: >-
        This is the Trail. Somebody went to great trouble to put a town on top of it.

  tollhouse:
    name: The Old Tollhouse
    description: >-
      A whole tollhouse stands here in the dark, with its shutter up and its tariff on the wall.
      Nobody told the clerks that the road had closed. They have worn very thin, but they still
      hold their staves of office across the door.
    exits: {west: paving}
    details:
      tariff: >-
        Ox, 2. Wagon, 5. Pilgrim, free. Added in haste: NOTHING to be let through from the north,
        WHATEVER IT OFFERS.
    reactions:
      - when: say pilgrim, say pilgrims
        if: quest toll active
        do:
          - echo: The clerks consult the tariff, confer with a noise like dominoes, and stand aside.
          - set: toll-paid
      - when: say ox, say wagon
        if: quest toll active
        do:
          - tell: A clerk walks all round you, looking for the rest.

  gnawed-arch:
    name: The Gnawed Arch
    description: >-
      The road passes under an arch that has been chewed round at the height of your chest. Three
      cats' collars lie in the gutter, under a dent in the stone. The mother of every rat in the
      cellar is breathing just north of here, and you should be rested and well armed before you
      meet her.
    exits: {north: nest, south: paving}
    details:
      dent collars: >-
        She backs up a long way before she makes one of these. A cat has no shield, and cannot
        `guard`. Higher up are the marks of her forepaws, where she stood on two legs that a good
        `strike` would have had from under her.

  nest:
    name: The First Waystone
    private: yes
    description: >-
      The road ends in a wall of rubble and a nest made of toll receipts, with one large hole
      behind it and a great many small ones. Out of the middle rises a waystone taller than you
      are. It has been turned to face the wall, and there are words scratched on its back.
    exits: {south: gnawed-arch}

  cage:
    name: The Valuables Cage
    description: >-
      Things too good to be merely lost were locked in here. There is a harp, a wedding dress and
      a stuffed bear, all ticketed. The last mailbag has been gnawed open at one corner.
    exits: {west: lumber-room}
    details:
      harp dress bear tickets: The bear's ticket says WILL BE CALLED FOR. It looks as if it knows.

creatures:
  cellar-rat:
    name: a cellar rat
    level: 1
    description: It is fat with barley and has never had to be good at anything. Any blow will do.
    body: quadruped
    build: weak
    faction: rats
    encounter: {breaks: {}, rhythm: []}   # The first fight shows nothing but swings.

  # A shelled creature calls for high aggression, and a brute for low.
  cistern-beetle:
    name: a cistern beetle
    level: 1
    description: >-
      Its shell turns any blow that is held back, and its jaws are made for mold. Forget your
      guard and raise your aggression.
    body: insect
    build: shelled
    weapon: {bonus: 25, damage: 2-4}

  runaway-hog:
    name: a runaway hog
    level: 1
    description: >-
      It is enormous, and it shuts its eyes to charge. You could hardly miss it, so lower your
      aggression and let it do the missing.
    keywords: [pig]
    body: quadruped
    build: brute
    weapon: {name: tusks, type: slash, verb: gore}
    moves: blind-charge

  coal-imp:
    name: a coal imp
    level: 2
    description: >-
      A sooty thing the size of a toddler, swinging a poker much too big for it, with one eye on
      the way out. It will not get far if you aim at those spindly legs.
    pronoun: it
    build: wild
    behavior: cowardly
    weapon: {name: poker, type: crush}
    resistances: {fire: 50%}
    loot:
      - {item: bent-spoon, chance: 50%}

  trunk-spider:
    name: a trunk spider
    level: 2
    description: >-
      It has grown to fit a hatbox. The legs are all bristle and horn, but the abdomen is as soft as
      a plum.
    body: spider
    weapon: {name: fangs, type: pierce, verb: bite}
    weak_spot: torso
    loot:
      - {item: town/red-draught, chance: 20%}

  pale-centipede:
    name: a pale centipede
    level: 3
    description: >-
      A yard of legs in a hurry. It has just molted, and the plates along its back have not yet
      set.
    body: insect
    weak_spot: back
    moves: coil

  toll-clerk:
    name: a skeletal toll clerk
    level: 3
    description: >-
      Points slip between its ribs. The arm that holds the staff is tied on with red tape.
    keywords: [skeleton]
    weapon: {name: staff, type: crush}
    weak_spot: arm
    resistances: {pierce: 25%, holy: -25%}
    moves: barrier
    loot:
      - {item: toll-staff, chance: 15%}

  # A boss waits at a dead end, and the room before it gives warning.
  ratling:
    name: a ratling
    level: 1
    description: It is pink, its eyes opened this morning, and it has been promised a finger.
    keywords: [pup]
    body: quadruped
    build: weak
    health: 8-10
    weapon: {damage: 1-2}
    faction: rats

  barley-mother:
    name: the Barley Mother
    level: 3
    description: >-
      A rat the size of a pony, rubbed bald along the back by her own tunnels. She likes a run-up,
      so have your guard ready. Hurt her, and she will call the children and get up on those
      overloaded hind legs.
    keywords: [rat]
    body: quadruped
    pronoun: she
    build: boss
    weak_spot: back
    faction: rats
    moves: tunnel-rush
    weapon: {damage: 4-6}
    health: 410-430
    encounter: {rhythm: [], behavior: [], breaks: {}, clock: {at: 120s, effect: furious}}
    loot:
      - {item: [tollkeeper-sword, receipt-spike, toll-bell]}
      - {item: town/red-tonic}
    talk:
      hello: Sssss. Not yours. None of it is yours.
    death: >-
      {actor} [roll] over with a sigh, and sixty years of barley run out of the nest. All through
      the cellar, the scratching stops.
    phases:
      cornered: {moves: [tunnel-rush, rearing]}
    variants:
      - {if: phase cornered, adds: She has her back to the stone now.}
    reactions:
      - when: fight
        do:
          - say: Mine. The barley, mine. The road, mine. The little cats, mine.
          - use: tunnel-rush
      - when: health below 55%
        do:
          - say: Children! Come and see what Mother has caught.
          - summon: {creature: ratling, count: 2}
          - phase: cornered
          - use: tail-lash
      - {when: victory, do: {say: Put it with the collars.}}

  # The first wind-up that a player meets. It always opens with it, and does little harm.
  alderman:
    name: the Alderman
    level: 1
    description: >-
      A rat as round as a pudding, with a chain of sausages about his neck. He fights by falling
      on people, and takes a while to arrange it. `guard` when he does.
    keywords: [fat]
    body: quadruped
    pronoun: he
    build: weak
    health: 55-60
    moves: belly-flop
    death: "{actor} [roll] onto {actor.his} back and [retire] from public life."
    talk:
      hello: Eek, eek. Eek; and furthermore, eek.
    reactions:
      - {when: fight, do: {use: belly-flop}}

items:
  cleaver:
    name: a notched cleaver
    level: 2
    description: As long as a sword, and better kept than most.
    value: 4
    keywords: [knife]
    weapon: {style: long-blades}

  apron:
    name: a leather apron
    level: 2
    description: Years of spilled ale have cured it as hard as a plank.
    value: 4
    material: leather
    armor: {slot: body}

  bent-spoon:
    name: a bent spoon
    level: 2
    description: Any shop will give a coin or two for it.

  toll-staff:
    name: a striped toll staff
    level: 4
    description: It has stopped oxen.
    weapon: {style: large-blunt}

  tollkeeper-sword:
    name: the tollkeeper's sword
    level: 4
    description: The blade is engraved EXACT CHANGE.
    enchantment: 1
    weapon: {style: long-blades}

  receipt-spike:
    name: a long receipt spike
    level: 4
    description: Everything put on it has stayed there.
    enchantment: 1
    weapon: {style: short-blades}

  toll-bell:
    name: a bronze toll bell
    level: 4
    description: It has a good long handle, and announces each hit.
    material: bronze
    weapon: {style: small-blunt}

  first-waystone:
    name: the first waystone
    description: >-
      ONE. The Trail is not lost. I am taking it up myself, and I am sorry about the wagons. Do
      not follow. M.O.
    keywords: [stone, words]
    room_line: The first waystone stands with its face to the wall.
    fixed: yes

  mailbag:
    name: a gnawed mailbag
    description: The rats have eaten everything with a wax seal, and left the rest.
    keywords: [bag]
    fixed: yes
    container: {holds: 20}

  late-letter:
    name: an undelivered letter
    description: >-
      To the Harness Shop, Trailsend. Dear Father, the new collars are a great success and nobody
      is galled. We start back on Tuesday. Tell little Osk I have got him a rocking horse.
    weight: 0
    value: 0

moves:
  belly-flop:
    windup: 6s
    warning: "{actor} [climb] onto a cask, and [prepare] to fall on {target}!"
    says: "{actor} [topple]!"
    damage: 250%
    accuracy: 30
    type: crush
    verb: squash
    cooldown: 8s

  blind-charge:
    windup: 5s
    warning: "{actor} [paw] the floor and [shut] {actor.his} eyes, to charge {target}!"
    says: "{actor} [charge], squealing."
    damage: 190%
    accuracy: 10
    cooldown: 12s

  coil:
    windup: 4s
    warning: "{actor} [pour] {actor.himself} in a ring round {target's} ankles!"
    says: "The ring snaps shut."
    answer: evade
    damage: 230%
    accuracy: 35
    type: crush
    verb: squeeze
    cooldown: 12s

  barrier:
    windup: 4s
    warning: "{actor} [raise] the striped staff on one creaking arm!"
    says: "The staff drops like a toll bar."
    stopped_by: arm
    damage: 240%
    accuracy: 30
    cooldown: 12s

  tunnel-rush:
    windup: 5s
    warning: "{actor} [back] into her tunnel for a run at {target}!"
    says: "{actor} [come] out like a cork."
    damage: 400%
    type: crush
    verb: ram
    cooldown: 8s

  rearing:
    windup: 5s
    warning: "{actor} [rear] on her hind legs over {target}, as high as the roof!"
    says: "{actor} [come] down with all four feet and the teeth."
    stopped_by: leg
    damage: 400%
    cooldown: 10s

  tail-lash:
    windup: 5s
    warning: "{actor} [coil] two yards of tail, to sweep the whole nest!"
    says: "Receipts fly everywhere."
    reach: foes
    damage: 200%
    type: crush
    verb: lash
    cooldown: 30s

flags:
  toll-paid: forever

quests:
  # Each waystone's quest follows the one before, and also starts at the door of its lair.
  stone:
    name: The First Waystone
    giver: {room: gnawed-arch}
    receiver: {item: first-waystone}
    offer: >-
      Maren Oake marked the Trail with seven waystones. The first is behind the cellar's back wall,
      and something has made a nest of it. It is work for level 3.
    goals: {kill: barley-mother}
    reminder: It is hard to think about it with the Barley Mother at large.
    thanks: You copy it into your journal. Nobody ever writes "do not follow" and means it.
    reward: {experience: 200}
    next: downs/stone

  toll:
    name: Exact Change
    giver: {room: tollhouse}
    offer: >-
      A clerk bars the way and points to the tariff. The coin that it wants has not been minted
      for sixty years. It seems to be waiting for you to `say` what you are.
    receiver: {room: tollhouse}
    goals: {flag: toll-paid, says: "`look tariff`, and `say` what you are", room: tollhouse}
    thanks: >-
      The senior clerk stamps the back of your hand. Then it gives you, from the till, the
      allowance for pilgrims' shoe leather, with interest.
    reward: {coins: 35, experience: 80}

  letter:
    name: To Follow
    giver: {item: late-letter}
    receiver: town/armorer
    offer: It is sixty years late, and the shop is two minutes from here.
    goals: {bring: late-letter}
    thanks: >-
      That is my mother's hand. A rocking horse. I was four; I thought she had forgotten. Steady,
      now. Steady. Have these, they are no use to me, they have gone all blurred.
    reward: {experience: 80, items: town/hobnailed-boots}

spawns:
  - {creature: cellar-rat, room: stairs, count: 2, respawn: 15s}
  - {creature: cellar-rat, room: store, count: 3, respawn: 15s}
  - {creature: cellar-rat, room: ale-vault, count: 2, respawn: 15s}
  - {creature: cistern-beetle, room: cistern, count: 2, respawn: 30s}
  - {creature: cistern-beetle, room: root-cellar, count: 2, respawn: 30s}
  - {creature: runaway-hog, room: breach, count: 3, respawn: 30s}
  - {creature: coal-imp, room: coal-hole, count: 3, respawn: 45s}
  - {creature: trunk-spider, room: lumber-room, count: 3, respawn: 45s}
  - {creature: pale-centipede, room: paving, count: 3, respawn: 45s}
  - {creature: toll-clerk, room: tollhouse, count: 3, respawn: 45s}
  - {creature: barley-mother, room: nest, respawn: 10m}
  - {item: cleaver, room: store, respawn: 2m}
  - {item: apron, room: ale-vault, respawn: 2m}
  - {creature: alderman, room: ale-vault, respawn: 10s}
  - {item: mailbag, room: cage, contents: late-letter, respawn: 30s}
  - {item: first-waystone, room: nest}
