# The first wild zone. The way north stays clear of aggressive creatures; they keep to side rooms.
name: The Tinker Downs
description: >-
  Chalk hills north of the town gate, with sour livestock and a gang that robs a road of its own
  making. Tinkers camp in the middle.
levels: 3-6
entrance: verge
ambient:
  - A lark goes up, sees the fen, and comes down again.
  - The wind runs over the grass, and for a moment you can see where the road went.
  - Far off, something woolly hits something wooden.

rooms:
  verge:
    name: Where the Paving Stops
    description: >-
      Short turf runs up to the last stone of the town's road and carries on without it. When the
      sun is low, a faint double line shows in the grass, heading north. Sheep tracks wander west,
      and the bank to the east is riddled with holes.
    exits: {north: fingerpost, east: warren, south: town/gate, west: pasture}

  pasture:
    name: The Sour Pasture
    description: >-
      Every gatepost in this field has been knocked flat from the same side. Tufts of yellow wool
      hang on the splinters. The rams that did it take a long run-up and cannot steer.
    exits: {north: fold, east: verge, west: dewpond}

  dewpond:
    name: The Dewpond
    description: >-
      A perfect circle of water sits in a dish of puddled clay. Snails the size of beehives tour
      the rim, leaving it glazed. A thrush has been hammering at one all morning and has had to
      lie down.
    exits: {north: thistles, east: pasture}

  warren:
    name: The Warren Bank
    description: >-
      The bank is more hole than hill, and gives underfoot like cake. Hares sit up along the top
      with their fists raised. They are keen to start a fight and keener to leave one.
    exits: {north: gorse, east: chalk-pit, west: verge}

  chalk-pit:
    name: The Chalk Pit
    description: >-
      White walls throw the heat back into a bowl of rubble, where adders bask. The floor is tiled
      with square gray stones that were never quarried here. Somebody tipped a mile of road into
      this pit.
    exits: {west: warren}
    details:
      stones rubble: >-
        Each has a rut worn across one face, and a fresh scar from a crowbar on another.

  fingerpost:
    name: The Blank Fingerpost
    description: >-
      An oak post points four ways with four arms, all planed smooth. Rooks use it as a court of
      law. Smoke and the tapping of small hammers come over the rise to the north.
    exits: {north: camp, east: gorse, south: verge, west: fold}
    details:
      post fingerpost arms: >-
        Under the north arm a tinker has scratched a kettle, which means friends. Under the west
        there is a noose.

  fold:
    name: The Ruined Fold
    description: >-
      A ring of drystone wall has slumped to knee height. The shepherd's hut has lost its door,
      and his flock has gone to the bad. A crook lies across the threshold in three pieces.
    exits: {east: fingerpost, south: pasture, west: thistles}

  thistles:
    name: The Thistle Field
    description: >-
      Barley was sown here once, but thistles won. The scarecrows have stayed at their posts, and
      now and then at each other's. Each has a sickle lashed to one arm with a single turn of
      twine.
    exits: {north: ditch, east: fold, south: dewpond}

  gorse:
    name: The Gorse Maze
    description: >-
      Tunnels wind under the gorse, floored with dead prickles and smelling of warm almonds. They
      were made by hares and widened by something after the hares. Small white paw prints lead
      east to a kiln, whose tenant attacks callers on sight.
    exits: {east: limekiln, south: warren, west: fingerpost}

  limekiln:
    name: The Limekiln
    description: >-
      The kiln squats in the hillside with its mouth open. Snails come from miles around to rasp
      at the old lime, and it has done wonders for their shells. The burner's shovel is worn
      through from trying to shift them.
    exits: {west: gorse}

  camp:
    name: The Tinkers' Camp
    description: >-
      Five painted carts stand in a ring around a fire that has not been out since the Trail
      closed. The tinkers were halfway to town at the time and saw no reason to hurry. Anyone may
      sleep under a cart, and everything on top of one is for sale.
    exits: {north: long-slope, east: mill, south: fingerpost, west: gibbet}
    details:
      carts cart fire: >-
        One tailboard shows a woman with a crowbar, walking north. The tinkers say she paid for
        her soup and would not stay the night.
    safe: true
    restful: true
    waypoint: yes
    ambient:
      - Somebody taps a pan, listens, and taps it somewhere else.
      - The soup is stirred. It is the same soup.
    variants:
      - if: quest kettle done
        adds: A very old kettle has the best place on the fire.
      - if: quest delving/word done
        adds: One cart has been turned to face the town. They may go on in a year or two.

  gibbet:
    name: Gibbet Knoll
    description: >-
      The gibbet cage is empty, and someone has been drying socks on it. Footpads lounge in the
      lee of the knoll, waiting for a better class of traveler. A well-trodden path goes west
      toward an earthwork.
    exits: {east: camp, west: ditch}
    details:
      socks sock cage: One sock hangs much lower than the others. You could `search socks`.
    reactions:
      - when: search socks, search cage
        if: not carrying lockup-key
        cooldown: 5m
        do:
          - tell: You hold your breath and feel in the toe.
          - give: lockup-key

  mill:
    name: The Stopped Mill
    description: >-
      The sails are bare lattice, and the wind goes through them without a word. Inside, flour
      dust lies over the stones like a cloth. Straw leads up the ladder in the shape of
      footprints.
    exits: {north: chalk-horse, west: camp, up: mill-cap}

  mill-cap:
    name: The Cap of the Mill
    description: >-
      Bundles of herbs and little straw men dangle from the great brake wheel. This is where the
      scarecrows get their ideas. The hedge witches who sit here have to mutter every spell from
      the beginning if anything interrupts them.
    exits: {down: mill}
    details:
      men straw herbs: Each straw man has a sickle made from a fingernail paring.
    ambient:
      - The straw men all turn a little on their strings, to face you.
    variants:
      - if: flag straw-burned
        adds: The oldest of the little men are ash, and the witches are having to start again.
    reactions:
      - when: burn straw, burn men, light straw
        if: quest straw active, not flag straw-burned
        do:
          - echo: "{target} [put] a candle to the straw men. They go up like a sneeze."
          - set: straw-burned
          - wait: 2s
          - echo: Something comes up the ladder in a hurry, smoldering.
          - summon: scarecrow

  ditch:
    name: The Fort Ditch
    description: >-
      People dug this ditch with antlers, long before there was a Trail to lose. It now holds
      empty purses to a depth of several inches. Steps cut in the chalk climb north.
    exits: {north: rampart, east: gibbet, south: thistles}

  rampart:
    name: The Rampart
    description: >-
      A palisade of wagon boards crowns the grassy wall. The gang's big men are posted here,
      because they block the gap without having to be told anything. Their mauls have left craters
      all around the places where people were standing.
    exits:
      north: {to: lockup, door: a wagon-board door, key: lockup-key}
      south: ditch
      west: false-road

  false-road:
    name: The False Road
    description: >-
      Fifty yards of stolen paving have been laid across the hilltop, complete with a milestone.
      Travelers see it from afar, weep for joy, and hurry up to be robbed. Captain Turnpike waits
      at the north end, past a row of graves, and nobody has yet got by his saber.
    exits: {north: ring, east: rampart}
    details:
      milestone paving: It says NEARLY THERE.
      graves row: >-
        Six say HE SAW AN OPENING, and might have done better to `hold`. The seventh says HE WAS
        WINNING, and has a little crossbow bolt laid on it.

  ring:
    name: The Second Waystone
    private: yes
    description: >-
      A striped tent stands among strongboxes at the top of the fort, with a fencing strip chalked
      down the middle and a mirror at each end. Its center pole is a waystone, dragged here for
      the look of the thing. Hats hang all over it, partly hiding some scratched words.
    exits: {south: false-road}

  chalk-horse:
    name: The White Ox
    description: >-
      An ox two hundred feet long is cut into the turf, to show drovers the way. Its head has been
      filled in and recut facing home. Rooks pace about in the eye, practicing.
    exits: {south: mill, west: long-slope}

  long-slope:
    name: The Long Slope
    description: >-
      The downs let themselves down northward in one long breath. Turf turns to rushes, and your
      footprints begin to fill. Ahead, mist lies on Sluice Fen like fat on cold broth.
    exits: {north: fen/edge, east: chalk-horse, south: camp}

  lockup:
    name: The Swag House
    description: >-
      The gang keeps here whatever it has stolen and cannot spend. There are eleven left boots, a
      weathercock and a great many maps, all of the same fifty yards. A hamper stands under a sign
      that says SENTIMENTAL VALUE.
    exits: {south: rampart}
    ambient: []

creatures:
  boxing-hare:
    name: a boxing hare
    level: 3
    description: >-
      It dances in, throws a haymaker at where you were, and measures the distance to its hole.
      All its courage is in its hind legs.
    body: quadruped
    build: wild
    behavior: cowardly
    weapon: {name: forepaws, type: crush, verb: cuff}
    coins: 0
    loot:
      - {item: hare-pelt}

  sour-ram:
    name: a sour ram
    level: 4
    description: >-
      It lowers its head so far that it cannot see you, and charges at once. Keep your guard up, and
      it will mostly hit the view.
    keywords: [sheep]
    body: quadruped
    encounter: {breaks: {leg: 30%}}   # Its skull cannot be broken.
    tactics: use run-up
    build: brute
    weapon: {name: horns, type: crush, verb: butt}
    moves: run-up

  chalk-snail:
    name: a chalk snail
    level: 4
    description: >-
      The shell is as thick as a church wall. Nothing short of your whole weight will do, and a
      hammer would be best.
    body: serpent
    health: 80-96
    build: shelled
    weapon: {name: rasp, type: slash, verb: scrape}
    resistances: {crush: -20%}
    moves: withdrawal

  down-adder:
    name: a down adder
    level: 4
    description: It rears up to strike, showing a neck no thicker than your thumb.
    keywords: [snake]
    body: serpent
    weapon: {name: fangs, type: poison, verb: bite}
    weak_spot: neck
    moves: lunge
    loot:
      - {item: town/green-purge, chance: 15%}

  # An aggressive creature starts fights, so it keeps to a dead end, with a warning next door.
  kiln-stoat:
    name: a kiln stoat
    level: 4
    description: >-
      White with lime and furious about it. It goes for the throat, and leaves a great length of
      ribs open on the way.
    body: quadruped
    build: nimble
    behavior: aggressive
    aim: neck
    weak_spot: torso
    moves: pounce

  gallows-rook:
    name: a gallows rook
    level: 5
    description: >-
      It has learned its trade on people who kept still, and goes for the head. The puffed-out
      breast is all feathers.
    keywords: [bird]
    body: bird
    weapon: {bonus: 18}
    build: nimble
    aim: head
    weak_spot: torso

  scarecrow:
    name: a walking scarecrow
    level: 5
    description: >-
      Stabbing it only lets out chaff, but it is tinder dry, and the sickle arm is barely
      attached.
    pronoun: it
    behavior: wandering
    weapon: {name: sickle, type: slash}
    weak_spot: arm
    resistances: {pierce: 30%, fire: -50%}
    moves: reaping
    faction: hedge
    loot:
      - {item: hay-fork, chance: 12%}

  footpad:
    name: a footpad
    level: 5
    description: He slashes wildly at the legs, and a little care would keep him off all day.
    keywords: [bandit]
    pronoun: he
    behavior: cruel
    weapon: {name: dirk, type: pierce}
    aim: leg
    moves: low-blow
    faction: gang
    build: wild
    loot:
      - {item: poacher-bow, chance: 12%}
      - {item: town/red-draught, chance: 25%}

  hedge-witch:
    name: a hedge witch
    level: 6
    description: Her lips never stop moving. A rap on the head would make her lose her place.
    pronoun: she
    build: caster
    weapon: {name: broom, type: crush}
    spells: [spark, entangle]
    weak_spot: head
    faction: hedge
    loot:
      - {item: town/blue-draught, chance: 40%}

  gang-bruiser:
    name: a gang bruiser
    level: 6
    description: >-
      He swings his maul with one overworked arm. Stay behind your guard, or make him drop it.
    keywords: [bandit]
    pronoun: he
    build: brute
    weapon: {name: maul, type: crush}
    weak_spot: arm
    moves: fence-post
    faction: gang
    loot:
      - {item: fence-maul, chance: 15%}

  captain-turnpike:
    name: Captain Turnpike
    level: 6
    description: >-
      He fences beautifully, with his sword arm held far out to show the lace. When he bows and
      leaves himself open, he is not open. He is a gentleman for as long as he is winning, and one
      sleeve hangs heavier than the other.
    keywords: [bandit]
    pronoun: he
    build: boss
    weapon: {name: saber, damage: 6-8, type: slash}
    weak_spot: arm
    faction: gang
    moves: [invitation, grand-lunge]
    health: 665-695
    encounter: {rhythm: [], behavior: [], breaks: {arm: 30%}}
    loot:
      - {item: [turnpike-saber, turnpike-dirk, turnpike-cosh]}
      - {item: plumed-hat, chance: 50%}
    talk:
      hello: Welcome, traveler, to the end of your journey! That will be everything, please.
      road paving: Fifty yards of hope, my dear. I have never had a complaint from anyone's heirs.
      waystone stone: My tent pole? Read it by all means. Over my dead body, as we say in the trade.
    death: >-
      {actor} [look] round for a good place to fall, and [miss] it. The hat comes down some time
      later.
    phases:
      no-gentleman: {moves: [invitation, sleeve-bow, chalk]}
    variants:
      - {if: phase no-gentleman, adds: "The accent has slipped, and so has the mustache."}
    reactions:
      - when: fight
        do:
          - say: A customer! The toll is everything. After you, I insist.
          - use: invitation
      - when: health below 50%
        do:
          - say: To me, my brave lads!
          - wait: 2s
          - echo: Outside, a number of brave lads can be heard going down the hill.
          - say: Right. Stuff the rules, then.
          - phase: no-gentleman
          - use: chalk
      - {when: victory, do: {say: Do call again. Hang the hat with the others.}}

  tinker:
    name: Mother Solder
    level: 12
    description: >-
      Everything on her `list` used to be something else, and she thinks it is happier now.
    keywords: [tinker, shopkeeper]
    pronoun: she
    shop:
      sells: [scythe-sword, tin-snips, ladle-mace, hedging-axe, boar-spear, pot-lid-coat,
        kettle-helm, stovepipe-bracers, forge-mitts, patched-leggings, tinker-boots, tray-shield,
        town/red-tonic, town/blue-draught, town/green-purge]
    talk:
      hello: Sit down, dear, you are letting the weather at the fire.
      maren pathfinder oake: >-
        I was six. She had two bowls, and her hands were so blistered that my mother held the
        spoon. She asked if we had seen anybody behind her.
      turnpike captain gang: >-
        West, past the gibbet, and up through the fort. He was a nice boy until he found out about
        hats.
      key socks: They hide it where they think nobody would care to look. Try their washing.
      travel waypoint: Now you know the way here, you can `travel` it with your eyes shut.
    variants:
      - if: quest town/table done
        talk:
          hello: So there is a road again. I suppose that means we are late.

moves:
  run-up:
    windup: 4s
    warning: "{actor} [trot] off a long way, and [turn] to face {target}!"
    says: "{actor} [arrive]."
    damage: 290%
    accuracy: 15
    cooldown: 30s

  withdrawal:
    windup: 4s
    warning: "{actor} [begin] to fold {actor.himself} indoors!"
    says: "{actor} [shut] the door. Blows will only bounce back."
    reach: self
    own_effects: {drawn-in: 5s}
    cooldown: 16s

  lunge:
    windup: 4s
    warning: "{actor} [draw] back into a tight S, facing {target}!"
    says: "{actor} [straighten], all at once."
    answer: evade
    damage: 220%
    accuracy: 35
    effects: {poisoned: 6s}
    cooldown: 12s

  reaping:
    windup: 4s
    warning: "{actor} [wind] round on {actor.his} pole, with the sickle held out!"
    says: "{actor} [unwind]."
    reach: foes
    damage: 250%
    accuracy: 30
    cooldown: 12s

  low-blow:
    windup: 4s
    warning: "{actor} [point] behind {target}, and [draw] back his other arm!"
    says: "There was nothing behind. The dirk comes in low."
    stopped_by: arm
    damage: 300%
    accuracy: 10
    cooldown: 12s

  fence-post:
    windup: 4s
    warning: "{actor} [spit] on his hands and [measure] {target} for a fence post!"
    says: "The maul comes down."
    damage: 230%
    accuracy: 10
    cooldown: 12s

  invitation:
    windup: 4s
    warning: "{actor} [drop] his point and [bow], inviting a swing!"
    says: "{actor} [wait], smiling. Every swing will be answered."
    reach: self
    own_effects: {en-garde: 5s}
    cooldown: 12s

  grand-lunge:
    windup: 4s
    needs: arm
    warning: "{actor} [shake] out his lace and [salute] {target}, for a lunge!"
    says: "{actor} [lunge] the whole length of the tent."
    damage: 380%
    type: pierce
    verb: skewer
    cooldown: 9s

  sleeve-bow:
    windup: 4s
    warning: "{actor} [level] his arm at {target}, and something in the sleeve clicks!"
    says: "A bolt comes out through the lace."
    stopped_by: arm
    damage: 380%
    type: pierce
    verb: shoot
    cooldown: 9s

  chalk:
    windup: 4s
    warning: "{actor} [dig] in a pocket for chalk, to throw in every face!"
    says: "The tent goes white."
    reach: foes
    damage: 200%
    type: poison
    verb: choke
    effects: {blinded: 4s}
    cooldown: 24s

items:
  scythe-sword:
    name: a scythe-blade sword
    level: 6
    description: Hammered nearly straight.
    weapon: {style: long-blades}

  tin-snips:
    name: a snip-blade dagger
    level: 6
    description: Half a pair of tin snips, and the meaner half.
    weapon: {style: short-blades}

  ladle-mace:
    name: a lead-filled ladle
    level: 6
    description: It serves one.
    keywords: [mace]
    weapon: {style: small-blunt}

  hedging-axe:
    name: a hedging axe
    level: 6
    description: Hooked at the tip, for dragging things closer.
    weapon: {style: axes}

  boar-spear:
    name: a boar spear
    level: 6
    description: The crossbar was a door handle.
    weapon: {style: polearms}

  hay-fork:
    name: a two-tined hay fork
    level: 5
    description: Straw still clings to the grip, in the shape of fingers.
    weapon: {style: polearms}

  poacher-bow:
    name: a poacher's bow
    level: 6
    description: Short enough to hide down a trouser leg.
    weapon: {style: bows}

  fence-maul:
    name: a fencing maul
    level: 6
    description: For the kind of fencing that has posts.
    weapon: {style: large-blunt}

  pot-lid-coat:
    name: a coat of pot lids
    level: 6
    description: You will not be creeping up on anyone.
    material: iron
    weight: 16
    armor: {slot: body}

  kettle-helm:
    name: a kettle helm
    level: 6
    description: The spout has been plugged.
    material: iron
    armor: {slot: head}

  stovepipe-bracers:
    name: some stovepipe bracers
    level: 6
    description: They leave soot on your elbows.
    armor: {slot: arms}

  forge-mitts:
    name: some soldering mitts
    level: 6
    description: Freckled with bright drops of tin.
    material: leather
    armor: {slot: hands}

  patched-leggings:
    name: some riveted leggings
    level: 6
    description: The patches have patches, and all are sound.
    material: leather
    armor: {slot: legs}

  tinker-boots:
    name: some tin-capped boots
    level: 6
    description: The toes are polished to a shine.
    material: leather
    armor: {slot: feet}

  tray-shield:
    name: a tea-tray shield
    level: 6
    description: Three trays thick, with roses on the front one.
    armor: {slot: shield}

  hare-pelt:
    name: a hare pelt
    level: 4
    description: Glovers pay for these.

  turnpike-saber:
    name: Turnpike's saber
    level: 7
    description: The only honest thing he owned.
    material: steel
    keywords: [sword]
    weapon: {style: long-blades}

  turnpike-dirk:
    name: Turnpike's sleeve dirk
    level: 7
    description: For those who were watching the saber.
    material: steel
    weapon: {style: short-blades}

  turnpike-cosh:
    name: Turnpike's velvet cosh
    level: 7
    description: He used it on ladies and clergy.
    enchantment: 2
    weapon: {style: small-blunt}

  plumed-hat:
    name: a plumed hat
    level: 8
    description: There is a steel skullcap under the swagger.
    enchantment: 1
    armor: {slot: head}

  second-waystone:
    name: the second waystone
    description: >-
      TWO. A rider came in from the caravan. Something fell in behind them on the far side of the
      pass. It walks when they walk. M.O.
    keywords: [stone, words]
    room_line: The second waystone holds up the tent.
    fixed: yes

  lockup-key:
    name: a damp key
    description: You would rather not say where it has been.
    weight: 0.1
    value: 0

  hamper:
    name: a wicker hamper
    description: It holds what people begged hardest to keep.
    fixed: yes
    container: {holds: 40, starts: closed}

  first-kettle:
    name: a much-mended kettle
    description: None of it is original, and it has been in the family for two hundred years.
    value: 0

  solder-ring:
    name: a ring of bright solder
    level: 5
    description: It used to be a leak.
    value: 40
    armor: {slot: ring}
    statistics: {strength: 2, intelligence: 2, piety: 2}

flags:
  straw-burned: forever

quests:
  stone:
    name: The Second Waystone
    giver: {room: false-road}
    receiver: {item: second-waystone}
    requires: level above 1
    offer: >-
      She went north over the Downs. The second stone should be beside the way, but a robber has
      carried it off to his fort. It is work for level 6.
    goals: {kill: captain-turnpike}
    reminder: The Captain coughs. There is a charge for reading.
    thanks: You copy it down, and find that you have looked over your shoulder.
    reward: {experience: 600}
    next: fen/stone

  kettle:
    name: Sentimental Value
    giver: tinker
    requires: level above 1
    offer: >-
      Turnpike's boys have had my kettle. It is locked up in their fort, and they are too stupid
      to carry the key about. You need not fight anyone, if you use your nose.
    goals: {bring: first-kettle}
    reminder: I am boiling water in a helmet, dear. Ask me about the key.
    thanks: There she is. They have descaled her, the brutes. Here, I made you this while I waited.
    reward: {experience: 300, items: solder-ring}

  straw:
    name: Men of Straw
    giver: tinker
    requires: level above 1
    offer: >-
      And the scarecrows keep coming to the edge of the firelight. It is those women up the mill,
      with their dollies. Burn the dollies, and deal with whatever objects.
    goals:
      - {flag: straw-burned, says: "`burn straw` in the cap of the mill", room: mill-cap}
      - {kill: scarecrow}
    reminder: One of them waved at me last night.
    thanks: We saw the smoke. It is a shame about the barley, but there has not been any for years.
    reward: {coins: 120, experience: 350}

spawns:
  - {creature: boxing-hare, room: warren, count: 3, respawn: 45s}
  - {creature: boxing-hare, room: verge, respawn: 45s}
  - {creature: boxing-hare, room: gorse, respawn: 45s}
  - {creature: sour-ram, room: pasture, count: 2, respawn: 1m}
  - {creature: sour-ram, room: fold, count: 2, respawn: 1m}
  - {creature: chalk-snail, room: dewpond, count: 2, respawn: 1m}
  - {creature: chalk-snail, room: limekiln, count: 2, respawn: 1m}
  - {creature: down-adder, room: chalk-pit, count: 2, respawn: 1m}
  - {creature: down-adder, room: gorse, respawn: 1m}
  - {creature: kiln-stoat, room: limekiln, respawn: 2m}
  - {creature: gallows-rook, room: fingerpost, respawn: 1m}
  - {creature: gallows-rook, room: chalk-horse, count: 2, respawn: 1m}
  - {creature: scarecrow, room: thistles, count: 2, respawn: 1m}
  - {creature: scarecrow, room: mill, respawn: 1m}
  - {creature: footpad, room: gibbet, count: 2, respawn: 1m}
  - {creature: footpad, room: ditch, count: 2, respawn: 1m}
  - {creature: hedge-witch, room: mill-cap, count: 3, respawn: 1m}
  - {creature: gang-bruiser, room: rampart, count: 3, respawn: 1m}
  - {creature: gang-bruiser, room: ditch, respawn: 1m}
  - {creature: captain-turnpike, room: ring, respawn: 15m}
  - {creature: tinker, room: camp}
  - {item: hamper, room: lockup, contents: first-kettle, respawn: 30s}
  - {item: second-waystone, room: ring}
