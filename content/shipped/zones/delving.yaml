# A zone on several floors, joined by up and down.
name: The Delving
description: >-
  An iron mine in the cliff, where the Trail once climbed through the rock. The last shift never
  came off. The lamp room has beds, gear and a trainer.
levels: 12-15
entrance: spoil
ambient:
  - A prop groans, and takes up the weight again.
  - A long way down, somebody is counting. He gets to a big number and starts over.
  - A little dust sifts from overhead. Everything that can hear holds still.

rooms:
  spoil:
    name: The Spoil Heaps
    description: >-
      Hills of broken rock lean against the cliff, bleeding orange into the puddles. Rails run
      north into a square hole. A slow thudding comes from the sheds to the east, though the
      stream that drove them is dry.
    exits: {north: adit, east: stamps, south: wood/eaves}

  stamps:
    name: The Stamp Mill
    description: >-
      Iron-shod beams hang in a row over a trough of crushed ore. Trolls were hired to lift them
      when the water failed, and have never asked about wages. They bring each one down with great
      force, near the trough.
    exits: {north: stable, east: powder, west: spoil}

  powder:
    name: The Powder House
    description: >-
      Thick walls and a flimsy roof show what the builders expected. Kobolds sit on the kegs,
      cutting fuses by eye and arguing about it. All of them have one foot pointed at the door.
    exits: {west: stamps}
    details:
      kegs fuses: The kegs are stenciled KEEP FROM KOBOLDS.
      match slow: Lengths of slow match lie about, already cut. None is what you would call slow.

  adit:
    name: The Wagon Adit
    description: >-
      The tunnel was cut tall enough for a loaded wagon, and hubs have scored both walls. The
      floor has been stripped to raw rock. Steady yellow light falls from a doorway on the west.
    exits: {north: shaft, east: stable, south: spoil, west: lamp-room}

  lamp-room:
    name: The Lamp Room
    description: >-
      Two hundred hooks line the walls, each for a lamp or for the brass tally of the miner who
      took it. The stove is lit and the benches are padded with sacking. Those who were off shift
      that day, and their children, still keep the place ready.
    exits: {east: adit}
    details:
      hooks tally tallies: >-
        Eighty tallies are still out. She asked for volunteers, and it was the whole shift.
    safe: true
    restful: true
    waypoint: yes
    ambient:
      - Davit trims a lamp that has not been out in sixty years.
    variants:
      - if: quest tallies done
        details:
          hooks: Seventy-five tallies are still out. Five hooks have had a ribbon tied to them.
      - if: quest word done
        adds: The hooks are filling. The last shift is coming off, by ones and twos, between loads.
        details:
          hooks: Eighty tallies, all in, and all a little damp.

  stable:
    name: The Pony Stable
    description: >-
      Stalls are cut into the rock, each with a name over it and a manger licked to a shine. The
      ponies were led out long ago. Rust beetles have eaten their shoes, the hinges and most of
      the pump.
    exits: {north: gallery, south: stamps, west: adit}

  shaft:
    name: The Main Shaft
    description: >-
      Cold air falls down a shaft as wide as the town square. A shelf spirals up the wall where
      the Trail once climbed, now hacked away to stumps. Ladders go up toward a coin of daylight,
      and down toward the sound of picks.
    exits: {east: gallery, south: adit, up: ladders, down: winze}

  gallery:
    name: The Long Gallery
    description: >-
      Props march off into the dark, each bowed like an old man's leg. Miners work the face
      without lamps, having no more use for them. They stoop so low that their backs are higher
      than their heads.
    exits: {east: stope, south: stable, west: shaft}

  stope:
    name: The Hanging Stope
    description: >-
      The ore was dug out overhead, leaving a slot that goes up out of sight. Its roof is furred
      with bats. Their ears turn to follow your heartbeat, and the smallest click makes the whole
      colony flinch.
    exits:
      east: {to: tenth-day, door: a fall of rock, starts: locked, resets: 10m}
      west: gallery
    details:
      charge hole: >-
        Rescuers drilled the fall and packed the hole with powder, and then did not dare. With a
        fuse from the Powder House, you could `light fuse`.
    reactions:
      - when: light fuse, light charge, light powder
        do:
          - take: fuse
          - echo: "{target} [set] a fuse in the old charge. It was cut by a kobold."
          - wait: 1s
          - echo: The world goes white, and then full of bats.
          - open: east
      - when: light fuse, light charge, light powder
        if: not carrying fuse
        do:
          - tell: You have no fuse. The kobolds cut them in the Powder House, east of the mill.

  winze:
    name: The Foot of the Winze
    description: >-
      The ladders end in ankle-deep water the color of tea. Someone has chalked arrows on the
      wall, with PUMPS to the west and DO NOT to the east. A knocking in the rock answers each of
      your steps.
    exits: {east: crystal, west: pumps, up: shaft}

  pumps:
    name: The Pump Chamber
    description: >-
      A beam engine nods in the dark, worked by a troll who thinks it is a friend. The leathers
      perished years ago and it lifts nothing. Drag marks, thousands of them, lead north.
    exits: {north: road-store, east: winze, west: flooded}

  flooded:
    name: The Flooded Level
    description: >-
      The tunnel slopes into still water until roof and reflection meet. White salamanders as long
      as benches lie in the shallows. Their red gills stand out from their necks like ruffs.
    exits: {east: pumps}

  crystal:
    name: The Glitter Hole
    description: >-
      The miners broke into this cavity by accident and backed out with their caps off. Every
      surface is crystal. Knockers sit among the points, tapping out spells with their foreheads.
      Even they are wary of the north passage, where one of the props has just grabbed something.
    exits: {north: fungus, west: winze}

  fungus:
    name: The Rotten Props
    description: >-
      White fungus has eaten the timbers and kept their shape, so the roof rests on habit.
      Salamanders nose through the mush. The knocking is very loud here, and seems to be laughing.
    exits: {south: crystal}

  road-store:
    name: The Stacked Road
    description: >-
      Eleven miles of paving are stacked here, each stone numbered in chalk so that it can be put
      back. The aisles are swept. Dead miners go up and down with barrows, checking the count.
    exits: {north: tally-gate, south: pumps}
    details:
      paving stones stone chalk: The numbers are in one handwriting at first, and then in eighty.
    variants:
      - if: quest word done
        adds: The near end of the stack has gone, and the barrows are going out full.

  tally-gate:
    name: The Overman's Door
    description: >-
      A gate of drill steels closes off the last chamber, and has been bent open from your side by
      someone who then left in pieces. A notice says NO STONE TO BE REMOVED, over a timetable.
      Just north, the Overman is walking up and down in half a ton of iron.
    exits: {north: office, south: road-store}
    details:
      timetable notice: >-
        ROOF FALLS: three a minute. Hands will `evade` in their own time. Below, in pencil: If he
        reaches for the valve, `strike torso`, and never mind who you are.

  office:
    name: The Fifth Waystone
    private: yes
    description: >-
      A desk, a ledger and a shift whistle are arranged squarely in a room cut from solid ore. The
      roof has plainly been down many times, and been put back. The waystone stands in the corner
      with a number chalked on it like all the rest. Its message has been copied into the ledger
      and initialed.
    exits: {south: tally-gate}
    details:
      ledger whistle desk: Every day for sixty years has the same entry. All present. No word.

  ladders:
    name: The Ladderway
    description: >-
      Ladder is lashed to ladder up the wall of the shaft, with a plank to rest on every hundred
      rungs. Your arms shake. A side passage to the east lets in wind and a smell of bats.
    exits: {east: ledge, up: whim, down: shaft}

  ledge:
    name: The Kobolds' Window
    description: >-
      A blast in the wrong direction has opened this passage onto the cliff face. Far below lies
      the wood, looking innocent. Kobolds come here to throw things off and count.
    exits: {west: ladders}

  whim:
    name: The Shaft Head
    description: >-
      You come out beside a winding drum on a bare, bright shelf of the mountain. The wind tastes
      of snow. To the north an abbey stands across the only way on, and its bell is ringing for a
      service.
    exits: {north: abbey/steps, down: ladders}

  tenth-day:
    name: The Tenth Day
    description: >-
      The air is sixty years old and smells of cold tea. Eighty dinner tins stand along the wall
      where they were put down. Nobody is here; they all got up afterward and went back to work.
    exits: {west: stope}
    details:
      tins dinner: Each has been scraped clean and has its lid on.
    ambient: []

creatures:
  rust-beetle:
    name: a rust beetle
    level: 12
    description: It has eaten so much iron that it rings. Half measures will only polish it.
    body: insect
    health: 150-180
    armor: {bonus: -10}
    build: shelled
    resistances: {slash: 15%, shock: -40%}
    coins: 0
    moves: clamping
    loot:
      - {item: iron-nodule}

  fuse-kobold:
    name: a fuse kobold
    level: 12
    description: >-
      His whole trade is lighting something and running. He has already lost part of one leg to
      it.
    pronoun: he
    build: nimble
    behavior: cowardly
    weapon: {name: linstock, type: fire, verb: scorch}
    resistances: {fire: 50%}
    moves: short-fuse
    loot:
      - {item: wood/red-cordial, chance: 20%}

  stamp-troll:
    name: a stamp troll
    level: 13
    description: >-
      You could read a page while he lifts that beam, and you would not read another. Stay behind
      your guard.
    pronoun: he
    build: brute
    weapon: {name: ore stamp, type: crush}
    resistances: {fire: -25%}
    moves: stamping
    loot:
      - {item: ore-stamp, chance: 5%}

  stope-bat:
    name: a stope bat
    level: 13
    description: >-
      It steers for your throat by ear, at a speed that would take it off. Anyone who keeps a guard
      up makes too little noise to find.
    body: bird
    build: wild
    weapon: {name: fangs, type: pierce, verb: bite, bonus: 32}
    aim: neck

  dead-miner:
    name: a dead miner
    level: 14
    build: brute
    description: >-
      The miner swings as if you were a rock face, and would miss anything that kept its guard up.
      The roof fell on that back once already.
    weapon: {name: pick, type: pierce}
    weak_spot: back
    resistances: {poison: 90%, holy: -30%}
    moves: undercut
    faction: shift
    loot:
      - {item: brass-tally, chance: 40%}
      - {item: arbalest, chance: 5%}

  white-salamander:
    name: a white salamander
    level: 14
    description: >-
      It has no eyes and has not missed them, since its food blunders into its jaws. Go carefully.
    body: quadruped
    build: wild
    weapon: {name: jaws, type: cold, verb: bite}
    resistances: {cold: 60%}
    moves: cold-breath
    loot:
      - {item: wood/green-sap, chance: 20%}

  prop-spider:
    name: a prop spider
    level: 14
    description: >-
      It stands from floor to roof with its legs together, passing for timber. Two of its eyes are
      as big as saucers, and have no lids.
    body: spider
    encounter: {breaks: {eye: 8%}}
    behavior: aggressive
    weapon: {name: fangs, type: poison, verb: bite}
    weak_spot: eye
    moves: shoring
    loot:
      - {item: wood/green-sap, chance: 40%}

  knocker:
    name: a knocker
    level: 15
    description: >-
      A gray, child-sized thing that casts by beating time with its skull. Put it off the beat.
    pronoun: it
    build: caster
    weapon: {name: hammer, type: crush}
    spells: [corrode, frost, stoneskin]
    weak_spot: head
    loot:
      - {item: blue-cordial, chance: 25%}

  overman:
    name: the Overman
    level: 15
    description: >-
      He has shored himself up with boiler plate, all but the back, which he could not reach. He
      brings the roof down by the clock, having been under it once and seen no harm in it. He has
      had no word, and he will not take yours.
    pronoun: he
    build: boss
    weapon: {name: sounding bar, damage: 12-16, type: crush}
    weak_spot: back
    resistances: {pierce: 20%, shock: -30%, fire: 10%, cold: 15%}
    faction: shift
    moves: [docking, dismissal]
    health: 1440-1500
    encounter:
      breaks: {back: {after: 25%, effect: unshored}}
      party: {health: 85%, swings: 50%}
    loot:
      - {item: [motherlode-sword, assay-needle, sounding-hammer]}
      - {item: overman-helm, chance: 50%}
    talk:
      hello: No stone to be removed. Not without word from her.
      word maren oake: She said she would send. She was not a woman to say and not send.
    variants:
      - {if: phase overtime, adds: He is quicker with the plate on the floor.}
      - if: quest word active
        talk:
          hello: You have the look of somebody with a message. Out with it.
      - if: quest word done
        talk:
          hello: Mind your backs. Road coming through.
          word: Received, entered and initialed.
    reactions:
      - when: fight
        do:
          - say: No stone to be removed. No visitors at the face. No exceptions.
          - phase: shored-up
          - use: roof-fall
      - when: every 20s
        if: fighting
        do: [{say: Stand from under!}, {use: roof-fall}]
      - when: health below 60%
        do:
          - echo: A rivet goes, and then a row of them. {actor's} plates crash to the floor.
          - say: That is company property. You will make it up in overtime.
          - phase: overtime
          - use: head-of-steam
      - {when: victory, do: {say: One accident. Enter it in the book.}}
      - when: talk, ask word, ask stones, say stones, tell overman
        if: quest word active, not fighting
        do:
          - echo: "{target} [give] {actor} the Pathfinder's words, initials and all."
          - set: word-given
    death: >-
      {actor} [take] out his watch, [note] the time of the accident, and [come] down in sections.
      For once, the roof stays up.
    phases:
      shored-up: {effects: boiler-plated}
      overtime: {moves: [docking, dismissal, head-of-steam]}

  lampman:
    name: Davit the lampman
    level: 18
    description: >-
      He writes your name in a book before he shows you his `list`, so that someone will know.
    keywords: [shopkeeper]
    pronoun: he
    shop:
      sells: [rail-sword, pricker, single-jack, prop-axe, scaling-bar, rivet-knuckles,
        boiler-cuirass, pit-helm, chain-sleeves, winch-gloves, kneeler-greaves, pit-boots,
        tub-shield, red-elixir, blue-cordial, wood/green-sap]
    talk:
      hello: Name? Thank you. Next of kin? Well, put mine.
      tallies shift miners: >-
        A man takes a lamp and leaves a tally, or that is how it is elsewhere. Ours took both. They
        did not want anybody waiting up.
      overman: Down the winze, past the pumps, and north. He was a fair man, and has set that way.
    variants:
      - if: quest word done
        talk:
          hello: They are coming off shift. I have had to send out for more tea.

  shift-boss:
    name: Gerd Hardhand
    level: 20
    description: >-
      She learned to fight in a seam three feet high. Ask to `train`, and she will take the waste
      out of your swing.
    keywords: [trainer]
    pronoun: she
    trainer: true
    talk:
      hello: You swing like somebody who has always had a ceiling to spare.
      fall rock stope: >-
        East end of the stope. The charge is in, and wants only a fuse from the Powder House. My
        mother drilled it, and then stood there a week.
      trolls kobolds: Trolls, keep your guard up. Kobolds, take the legs. Never lend either a match.
    variants:
      - if: quest tenth-day done
        talk:
          hello: You swing all right. I have been meaning to say.

moves:
  short-fuse:
    windup: 4s
    warning: "{actor} [light] a very short fuse, and [look] for somewhere to put it!"
    says: "It goes off more or less everywhere."
    reach: foes
    damage: 370%
    accuracy: 40
    verb: blast
    cooldown: 12s

  stamping:
    windup: 4s
    warning: "{actor} [heave] the beam up, and [shuffle] about until it is over {target}!"
    says: "The beam comes down, and the rails jump."
    accuracy: 10
    damage: 290%
    cooldown: 12s

  clamping:
    windup: 4s
    warning: "{actor} [tuck] in {actor.his} legs, one pair at a time!"
    says: "{actor} [sit] like an anvil. Blows will only ring back."
    reach: self
    own_effects: {drawn-in: 5s}
    cooldown: 16s

  undercut:
    windup: 4s
    warning: "{actor} [chalk] a cross on {target}, and [swing] the pick back!"
    says: "The pick comes in on the cross."
    damage: 300%
    accuracy: 10
    cooldown: 12s

  cold-breath:
    windup: 4s
    warning: "{actor} [flare] {actor.his} gills, and {actor.his} flanks fill with black water!"
    says: "It comes out as sleet."
    stopped_by: torso
    damage: 290%
    accuracy: 10
    verb: drench
    effects: {chilled: 6s}
    cooldown: 12s

  shoring:
    windup: 4s
    warning: "{actor} [unfold] from floor to roof, to close round {target}!"
    says: "Eight props come together."
    answer: evade
    damage: 130%
    accuracy: 30
    type: crush
    verb: crush
    effects: {entangled: 4s}
    cooldown: 12s

  roof-fall:
    windup: 5s
    warning: "{actor} [ram] his bar into the roof. Dust trickles down over everyone!"
    says: "The roof comes in."
    reach: foes
    damage: 290%
    verb: bury
    cooldown: 15s

  docking:
    windup: 4s
    warning: "{actor} [swing] the bar back, to dock {target} a day's pay!"
    says: "The bar comes round like a crank."
    damage: 290%
    cooldown: 10s
  dismissal:
    taken_by_ally: yes
    windup: 4s
    warning: "{actor} [tread] on {target's} foot, and [lift] the bar to give notice!"
    says: "Notice is given, with immediate effect."
    damage: 650%
    cooldown: 12s
    weight: 2

  head-of-steam:
    windup: 5s
    warning: "{actor} [screw] down a valve in his chest, and the rivets begin to sing!"
    says: "{actor} [come] up to pressure."
    reach: self
    stopped_by: torso
    own_effects: {under-steam: 12s}
    cooldown: 16s

items:
  rail-sword:
    name: a rail-steel sword
    level: 15
    description: Sixty years of wagons did the forging.
    material: steel
    weapon: {style: long-blades}

  pricker:
    name: a shot-firer's pricker
    level: 15
    description: Made to go deep into a small hole without fuss.
    material: steel
    keywords: [dagger]
    weapon: {style: short-blades}

  single-jack:
    name: a single-jack hammer
    level: 15
    description: For one hand, while a trusting friend holds the drill.
    material: steel
    weapon: {style: small-blunt}

  prop-axe:
    name: a timberman's axe
    level: 15
    description: Short in the haft, for low places.
    material: iron
    weapon: {style: axes}

  scaling-bar:
    name: a scaling pike
    level: 15
    description: It brings down loose rock from a thoughtful distance.
    material: iron
    weapon: {style: polearms}

  rivet-knuckles:
    name: some riveted knuckles
    level: 15
    description: Payday wear.
    material: iron
    weapon: {style: brawling}

  ore-stamp:
    name: a small ore stamp
    level: 14
    description: A troll's idea of a pestle.
    material: iron
    keywords: [maul]
    weapon: {style: large-blunt}

  arbalest:
    name: a drill-steel arbalest
    level: 15
    description: Built to throw a line across the shaft.
    keywords: [crossbow]
    weapon: {style: bows}

  boiler-cuirass:
    name: a boiler-plate cuirass
    level: 15
    description: Tested to ninety pounds a square inch.
    material: iron
    weight: 24
    armor: {slot: body}

  pit-helm:
    name: a pit helm
    level: 15
    description: A stub of candle is stuck to the brim.
    material: iron
    armor: {slot: head}

  chain-sleeves:
    name: some chain sleeves
    level: 15
    description: Knitted from lamp chain on long evenings.
    weight: 4
    armor: {slot: arms}

  winch-gloves:
    name: some winchman's gloves
    level: 15
    description: They can stop a running cable, once.
    material: leather
    armor: {slot: hands}

  kneeler-greaves:
    name: some hewer's greaves
    level: 15
    description: Thickest at the knee, where the work is done.
    weight: 6
    armor: {slot: legs}

  pit-boots:
    name: some pit boots
    level: 15
    description: A loaded tub has been over them, and came off the rails.
    material: leather
    armor: {slot: feet}

  tub-shield:
    name: an ore-tub shield
    level: 15
    description: The end of tub 41, with the handle moved inside.
    weight: 8
    armor: {slot: shield}

  red-elixir:
    name: a red elixir
    level: 14
    description: Kept for roof falls. It tastes of iron.
    keywords: [potion, healing]
    potion: {heals: 110-140}

  blue-cordial:
    name: a blue cordial
    level: 14
    description: It drips from the crystals at a spoonful a month.
    keywords: [potion, essence]
    potion: {essence: 48-62}

  iron-nodule:
    name: a nodule of pure iron
    level: 16
    description: A beetle refines it better than any furnace.

  brass-tally:
    name: a brass tally
    level: 14
    description: The lamp room would be glad to have it back.

  motherlode-sword:
    name: the sword Motherlode
    level: 16
    description: Forged from the best ton of ore that the mine ever gave.
    material: steel
    enchantment: 2
    weapon: {style: long-blades}

  assay-needle:
    name: the assayer's needle
    level: 16
    description: It finds out what things are made of.
    material: silver
    enchantment: 2
    keywords: [dagger]
    weapon: {style: short-blades}

  sounding-hammer:
    name: the Overman's hammer
    level: 16
    description: Whatever it taps, you can hear where it is hollow.
    material: steel
    enchantment: 2
    weapon: {style: small-blunt}

  overman-helm:
    name: the Overman's white helm
    level: 17
    description: The dent in the crown is the shape of the mountain.
    material: steel
    armor: {slot: head}

  fifth-waystone:
    name: the fifth waystone
    description: >-
      FIVE. Eighty miners took up the climb in nine days, and the roof came down on the tenth. They
      say they will mind the stones until I send word. I did not know that they could still talk.
      M.O.
    keywords: [stone, words]
    room_line: The fifth waystone stands in the corner, numbered like the rest.
    fixed: yes

  fuse:
    name: a short fuse
    description: It is marked FIVE MINUTES, and is as long as your thumb.
    weight: 0.1
    value: 0

  shift-slate:
    name: a chalked slate
    description: >-
      Roof down. Nobody's fault. Do not dig, you will only bring more. Tell our Gerd to keep her
      elbows in.
    value: 0

  drill-steel-ring:
    name: a ring of drill steel
    level: 14
    description: It was bent round a finger cold, by hand.
    value: 100
    armor: {slot: ring}
    statistics: {strength: 4, intelligence: 4, piety: 4}

flags:
  word-given: forever

quests:
  stone:
    name: The Fifth Waystone
    giver: {room: tally-gate}
    receiver: {item: fifth-waystone}
    requires: level above 9
    offer: >-
      The Trail climbed the cliff from the inside, and one woman did not take that up alone. The
      fifth stone is at the bottom of the mine, in stock. It is work for level 15.
    goals: {kill: overman}
    reminder: The Overman has not signed for you to read it.
    thanks: >-
      You copy it down. Behind you, the boiler plate has begun to drag itself back together. He
      has had no word, and cannot stop until he does.
    reward: {experience: 1800}
    next: abbey/stone

  tallies:
    name: Five Tallies
    giver: lampman
    requires: level above 10
    offer: >-
      I cannot close the book while the tallies are out. The miners will not hand them over, so you
      would have to be firm. Five would let me turn the page.
    goals: {bring: brass-tally, count: 5}
    reminder: They do not feel it, you know. They are back at the face by morning.
    thanks: Ames, Ames, Bellow, Cray, and my Uncle Dob. Thank you. That is five beds I can let.
    reward: {coins: 520, experience: 1000}

  tenth-day:
    name: The Tenth Day
    giver: shift-boss
    requires: level above 10
    offer: >-
      My father was behind the fall in the stope. I see him most days, pushing a barrow, but he
      does not talk about it. I want to know what it was like in there. Get it open.
    goals:
      - {visit: tenth-day, says: "Take a fuse to the Hanging Stope, and `light fuse`", room: stope}
      - {bring: shift-slate}
    reminder: Ask me about the fall, if you have forgotten.
    thanks: Elbows. Sixty years, and it is my elbows. I do keep them in, and all. Here.
    reward: {experience: 1000, items: drill-steel-ring}

  word:
    name: Lay the Stones
    offer: Eighty miners are minding a road until she sends word. You are the word.
    goals: {flag: word-given, says: "`talk` to the Overman", room: office}
    thanks: >-
      The Overman has you say it again. He writes it in the ledger, rules a line, and takes the
      whistle off the desk. It is heard in every gallery. Then there comes, from all round you, the
      sound of eleven miles of road being picked up in order.
    reward: {experience: 1500}
    next: town/table

spawns:
  - {creature: rust-beetle, room: stable, count: 3, respawn: 1m}
  - {creature: rust-beetle, room: adit, respawn: 1m}
  - {creature: fuse-kobold, room: powder, count: 2, respawn: 1m}
  - {creature: fuse-kobold, room: ledge, count: 2, respawn: 1m}
  - {creature: fuse-kobold, room: spoil, respawn: 1m}
  - {creature: stamp-troll, room: stamps, count: 3, respawn: 1m}
  - {creature: stamp-troll, room: pumps, respawn: 1m}
  - {creature: stope-bat, room: stope, count: 3, respawn: 1m}
  - {creature: stope-bat, room: ladders, respawn: 1m}
  - {creature: dead-miner, room: gallery, count: 2, respawn: 1m}
  - {creature: dead-miner, room: road-store, count: 2, respawn: 1m}
  - {creature: white-salamander, room: flooded, count: 3, respawn: 1m}
  - {creature: white-salamander, room: fungus, respawn: 1m}
  - {creature: prop-spider, room: fungus, respawn: 2m}
  - {creature: knocker, room: crystal, count: 3, respawn: 1m}
  - {creature: knocker, room: fungus, respawn: 1m}
  - {creature: knocker, room: winze, respawn: 1m}
  - {creature: overman, room: office, respawn: 15m}
  - {creature: lampman, room: lamp-room}
  - {creature: shift-boss, room: lamp-room}
  - {item: fuse, room: powder, respawn: 30s}
  - {item: shift-slate, room: tenth-day, respawn: 30s}
  - {item: fifth-waystone, room: office}
