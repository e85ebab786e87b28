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
    ambient:
      - A hen crosses the square, looks north, and comes back.
      - Somebody oils a wagon wheel that is not attached to anything.
      - Two children are playing Caravan. It consists of waiting.
    # A variant is for those players of whom its `if` holds. A later one wins over an earlier.
    variants:
      - if: flag arm-mended
        description: >-
          The square was paved for a hundred wagons, and today it holds a handcart and some hens.
          The signpost in the middle has all five arms, one of them with a dent from somebody's
          hip. The door of the Late Arrival stands open to the east, and wooden swords clack in a
          yard to the west.
        details:
          signpost: >-
            NORTH: smith, armorer, gate. SOUTH: shrine, apothecary, map room. EAST: inn. WEST:
            trainer, arena. The fifth arm says OVER THE MOUNTAINS, 9 DAYS.
      - if: quest table done
        adds: A wagon has been got out of the green and is being admired. The hens have moved in.
      - if: flag feast
        adds: Every bell and saucepan in town is being rung. Word has come down from the pass.
    reactions:
      - when: mend signpost, fix signpost, repair signpost
        do:
          - take: signpost-arm
          - echo: "{target} [knock] the fifth arm back onto the signpost. It points north."
          - set: arm-mended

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
    ambient:
      - The door rattles in the wind, and the whole room looks up.
      - A log settles. Under the floor, something drags a sack a few inches.
    variants:
      - if: quest table done
        description: >-
          The inn keeps a fire, a settle worth sleeping on, and one long table at which people are
          actually eating. Nobody looks up when the door opens. Behind the bar a trapdoor stands
          open on the cellar steps, and something down there is still chewing.
        details:
          table: >-
            Gravy has been spilled on it for the first time in sixty years. The card at the head
            has been turned over, and has your name on it.
      - if: flag feast
        adds: The big cask has been brought up and tapped, and half the town is here.

  kitchen:
    name: The Inn Kitchen
    description: >-
      Every sack and ham here hangs from the rafters, out of reach of the floor. A stockpot
      mutters at the back of the range. The cook has chalked her opinions on the chimney breast.
    exits: {west: taproom}
    details:
      chalk opinions chimney: >-
        Beetles: hit as hard as you can, or they have you by inches. Hogs: keep your guard up and
        let them miss. The big one past the old wall: NOT PAID ENOUGH.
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
      beds bed slats: >-
        One bed is said to give people dreams of travel. You could `search beds` for the reason.
    safe: true
    restful: true
    reactions:
      - when: search beds
        if: quest fifth-arm active, not flag arm-mended, not carrying signpost-arm
        cooldown: 1m
        do:
          - tell: The third bed has a slat with writing on it. You work it loose.
          - give: signpost-arm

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
        in the legs, and anything else where it is soft. And `look` at a thing before you hit it.
      dummies dummy: >-
        Each daub has a label. Arm: disarms. Leg: fells. Torso: winds. Back: hurts. Head: stuns.
        Neck: bleeds. Eye: blinds, and good luck to you.
    safe: true
    ambient:
      - A straw dummy slumps. The sergeant tells it to stand up straight.
      - A recruit hits himself on the ear, and is told that it was his best yet.

  # The one room in town that is not `safe`.
  arena:
    name: The Ox Ring
    description: >-
      Oxen were once auctioned in this ring of raked sand. Now anyone who steps over the rope may
      be fought by anyone else, and the loser pays nothing but pride. Three old men on the top
      bench have seen better.
    exits: {east: yard}
    arena: true
    details:
      wall tally records: >-
        The old men keep score on the wall, of duels and of every great beast killed between here
        and the pass. Type `records` to read it.
    ambient:
      - One of the old men wakes, says "Keep your guard up," and goes back to sleep.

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
    variants:
      - if: quest delving/word done
        adds: Far out on the Downs, a line of stooped figures is coming this way, laying stones.
        details:
          paving: A chalk number has appeared on the last stone, ready for its neighbor.

  lookout:
    name: The Gate Lookout
    description: >-
      From here the country rises northward like a stair. Green downs give way to a gray fen, and
      the fen to a wood whose shadows lean the wrong way. Behind them stand a cliff holed with
      mines, an abbey on its brow, and the snow.
    exits: {down: gate}
    safe: true
    ambient:
      - The wind brings a thin clank from the abbey, a long way off.
    variants:
      - if: quest abbey/morning done
        adds: The abbey's lamp is out, and there are shutters at all its windows.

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
    waypoint: yes
    known: yes
    variants:
      - if: quest cellar/stone done
        description: >-
          One lamp burns here, in a niche worn smooth by hands. Travelers who `recall` find
          themselves on the mat before it, and so do those who die near by, somewhat more shaken.
          Of seven other niches, someone has lit one for each waystone that you have read.
      - if: quest table done
        description: >-
          Eight lamps burn here, and the wall is warm. Travelers who `recall` find themselves on
          the mat, which is new. A ninth niche has been cut, low down, and holds a crowbar.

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
    ambient:
      - A woman leans out of a wagon and asks if there is any news. She does not wait for it.
    variants:
      - if: quest table done
        adds: People are digging out their wheels, and arguing about who gets the beans.

  map-room:
    name: The Map Room
    description: >-
      A map of the north covers one wall, with a long, thin strip cut out of it from bottom to
      top. The knife is still stuck in the desk. Beside it the town clerk has left an account for
      visitors.
    exits:
      east: green
      west: {to: back-room, door: a panel in the map, starts: locked}
    details:
      map strip: >-
        The cut passes through seven inked circles. Whoever made it knew every bend by heart.
      knife handle: It is driven in at a slant, and the handle is oddly worn. `pull knife`, perhaps.
      account desk: >-
        Maren Oake found the Trail over the mountains and marked it with seven waystones. In one
        autumn, sixty years ago, the road vanished and so did she. The stones may say why. The
        first is thought to be somewhere under the inn.
    safe: true
    variants:
      - if: quest table done
        details:
          account: >-
            The clerk has crossed out "vanished" and written "was put away safely". He has had to
            go on to a second sheet, most of which is about you.
    reactions:
      - when: pull knife, take knife, get knife
        do:
          - echo: "{target} [pull] the knife. It tilts like a pump handle, and the wall clicks."
          - open: west

  back-room:
    name: The Pathfinder's Back Room
    description: >-
      There is just space for a cot, a locker and a rack for twelve crowbars, with none in it. The
      missing strip of the map is pinned round all four walls. She has been along it with a
      pencil, working out how long it would take.
    exits: {east: map-room}
    details:
      strip map pencil: The sum comes to one autumn, if she does not sleep. It has been checked.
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
    talk:
      hello: Feet. I always start with the feet. Yours are both on the same side.
      training train points: >-
        Each level gives you points. `train` shows what I can do with them, and `moves` what you
        can do afterwards.
      windups windup wind guard evade strike hold: >-
        Anything big tells you first. `guard` a blow, `evade` a sweep, `strike` a lifted limb, and
        `hold` if it shuts up shop. Or take it like a fool, and hit back while it is wide open.
      poise: It comes of being careful, and goes on being clever. You cannot spend it twice.
      caravan guards: >-
        I was trained by the woman who trained them. She said they were the best she ever had, and
        that they would never have stopped for weather.
    variants:
      - if: quest table done
        talk:
          hello: Your feet are adequate. I have never said that before, so do not repeat it.
          caravan: They held their posts, you say. All of them. Well. Of course they did.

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
    talk:
      hello: Buy it, wield it, bring it back bent. I like to know how they get on.
      shoes oxen ox: >-
        Grandfather had an order for nine thousand. He finished them the day the road went, and
        was never the same about finishing things.
      signpost arm: >-
        Good oak, that arm. Nobody in this town would burn good oak. They would sleep on it. Try
        the inn's loft, and then `mend signpost`.
    variants:
      - if: quest table done
        talk:
          hello: They want ox shoes. Nine thousand. I have just made the last of them into an axe.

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
    talk:
      hello: Steady, now. Nobody is going to hurt you. Well, not in here.
      armor gear slots: >-
        Body first, then legs, head and shield. `compare` a piece before you buy, and do not wear
        more than you can pull.
      mules harness: >-
        That peg was Duchess. She went north with the last caravan but one, and came home by
        herself. She would never say why.
    variants:
      - if: quest table done
        talk:
          hello: I measured a mule this morning. An actual mule. I had to go and sit down.

  apothecary:
    name: Pell the apothecary
    level: 10
    description: >-
      Pell tries everything on the `list` personally, and has not had a cold or an eyelash in
      years.
    keywords: [shopkeeper]
    shop:
      sells: [red-draught, red-tonic, blue-draught, green-purge]
    talk:
      hello: You look well. How long have you had that?
      potions draughts quaff: >-
        Red before you need it, not after. `tactic quaff red below 40%` will remember when you do
        not.
      well water: >-
        It comes from under the pass. I have tested it for sixty years, in a manner of speaking,
        and there is nothing in it. I mean that there is less in it than there should be.
    variants:
      - if: quest table done
        talk:
          hello: The well water has begun to taste of something. Frogs, I think. It is marvelous.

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
    talk:
      hello: Oh. I thought you might be forty people. Never mind, come in.
      rats cellar barley: >-
        Down the trapdoor. The small ones are at the foot of the stairs, and the Alderman holds
        court in the ale vault, to the east.
      key cage luggage: >-
        It opens the cage at the back of the lumber room. Nobody has called for anything in there
        since my father's time.
      caravan table: >-
        They sent ahead to order supper. It would be rude to clear away before they have had it.
      maren oake pathfinder trail waystones: >-
        She had the room over the porch. One night she came down with a crowbar, paid her bill,
        and asked which way the cellar was.
    variants:
      - if: quest rats done
        talk:
          hello: It is only you. No, I am glad it is you. It is just that it is only you.
      - if: quest table done
        talk:
          hello: There you are, {target}. I did not look up. Did you see? I did not even look up.
          caravan: They had a reason. That is all my father wanted to know, really.
    reactions:
      # A gift is once for each player, unless it has a cooldown.
      - when: talk
        if: not quest table active
        do:
          - say: You had better have the key. Wear it round your neck; it has always been lucky.
          - give: cellar-key
      - when: ask key
        if: not carrying cellar-key, not quest rats new
        cooldown: 30m
        do:
          - say: Lost it? They do get lost. That is why we have a drawer of them.
          - give: cellar-key
      - when: talk
        if: quest table ready
        do:
          - set: feast
          - echo: >-
              {actor} [pick] up the first of the forty plates, and [stand] holding it. Outside,
              somebody starts to ring a bell, and then everybody does.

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

  cellar-key:
    name: a cellar key on a bootlace
    description: It is warm from three generations of innkeepers.
    weight: 0.1
    value: 0
    armor: {slot: neck}
    statistics: {constitution: 2}

  signpost-arm:
    name: the signpost's fifth arm
    description: It says MOUNTAINS, 9 DAYS, and has been slept on.
    value: 0

  drill-ring:
    name: a tin drill ring
    level: 3
    description: It is stamped NOT BAD, the highest award of the yard.
    value: 20
    armor: {slot: ring}
    statistics: {coordination: 2}

  pathfinder-ring:
    name: the Pathfinder's napkin ring
    level: 20
    description: It has been polished every morning for sixty years, and just fits your thumb.
    value: 0
    armor: {slot: ring}
    statistics: {constitution: 4, coordination: 4, essence: 4}

  locker:
    name: a travel-stained locker
    description: It has been over the mountains more often than anyone alive.
    fixed: yes
    container: {holds: 30, starts: closed}

  satchel:
    name: a surveyor's satchel
    description: It has a pocket for everything, and a smell of cheese.
    weight: 1
    value: 4
    container: {holds: 30}

  bounty-board:
    name: the carters' notice board
    description: >-
      It has had nothing on it but a lost cat since before you were born. The Carters' Company
      posts work here for those of level 20, and pays on the spot. The largest notice is for the
      Annual Survey, which is an `expedition`.
    keywords: [bounty, bounties]
    room_line: The carters' notice board leans by the gate.
    fixed: yes

flags:
  arm-mended: forever
  # Everyone in town hears the bells when anyone ends the story.
  feast: {lasts: 1h, shared: yes}

quests:
  rats:
    name: Rats in the Barley
    giver: innkeeper
    requires: quest table new
    offer: >-
      There are rats in my barley, and if the caravan comes tonight I shall have no beer. Kill one
      as an example, and then the fat one that they call the Alderman.
    goals:
      - {kill: cellar/cellar-rat}
      - {kill: cellar/alderman}
    reminder: I can still hear chewing.
    thanks: >-
      That is a weight off the floor. They come through from behind the back wall, you know, where
      the old road is. The first of Maren Oake's waystones is down there. You might see what it
      says, when you are bigger.
    reward: {coins: 40, experience: 60, items: red-draught}
    next: cellar/stone

  footwork:
    name: Footwork
    giver: sergeant
    offer: >-
      Any fool can hit things. Go and be missed by some. Guard two heavy blows, stop one before it
      starts, and get out of the way of another, and I may learn your name.
    goals:
      - {answer: guard, count: 2, says: Meet a heavy blow with `guard`}
      - {answer: stop, says: Stop a wind-up with `strike` or `bash`}
      - {answer: evade, says: Get clear of a sweep or a grab with `evade`}
    reminder: You are still being hit. I can tell from your shape.
    thanks: "{target}, is it? Wear this where I can see it."
    reward: {experience: 200, items: drill-ring}

  fifth-arm:
    name: The Fifth Arm
    giver: smith
    offer: >-
      My grandfather sawed the long arm off the signpost, because it made people cry. I have been
      ashamed of that cut all my life. Find where the arm got to, and put it back.
    goals:
      - {flag: arm-mended, says: "Find the arm, and `mend signpost` in the square", room: square}
    reminder: It will be holding something up. Ask me about the signpost, if you are stuck.
    thanks: Crooked. But it points the right way, and nobody has cried yet but me.
    reward: {coins: 30, experience: 40}

  table:
    name: Clear the Table
    receiver: innkeeper
    offer: One message is left, and it is the shortest. Hob will be looking at the door.
    thanks: >-
      They may clear the... She said that? Those words? Then they are not late. They were never
      late; they were seeing to something. Sit down, {target}. No, there, at the head. It has been
      kept for whoever brought the road home, and supper has been ready for some time.
    reward: {coins: 2000, experience: 3000, items: pathfinder-ring}

  walkers-bounty:
    name: Clear the Road
    giver: {item: bounty-board}
    requires: level above 19
    offer: WANTED, for the comfort of passengers, eight fewer gray walkers on the Last Mile.
    goals: {kill: pass/gray-walker, count: 8}
    thanks: A clerk leans out of the gatehouse, counts your story twice, and pays.
    reward: {coins: 400}
    repeat: 1h

  blankets-bounty:
    name: Blankets for the Road Gang
    giver: {item: bounty-board}
    requires: level above 19
    offer: WANTED, four wolf pelts and two ibex horns. The horns are for calling people to dinner.
    goals:
      - {bring: pass/wolf-pelt, count: 4}
      - {bring: pass/ibex-horn, count: 2}
    thanks: The clerk sneezes, and pays from a distance.
    reward: {coins: 700, items: abbey/red-sovereign}
    repeat: 1h

spawns:
  - {creature: sergeant, room: yard}
  - {creature: smith, room: smithy}
  - {creature: armorer, room: armory}
  - {creature: apothecary, room: apothecary}
  - {creature: innkeeper, room: taproom}
  - {item: locker, room: back-room, contents: satchel, respawn: 10m}
  - {item: bounty-board, room: gate}
