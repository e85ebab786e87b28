# A zone of divine casters, and of creatures whose `tactics` change their aggression.
name: Vigil Abbey
description: >-
  A house of monks who vowed not to sleep until the caravan came in, and have kept the vow. The
  hospice by the gate is still sane.
levels: 15-17
entrance: steps
ambient:
  - Somebody near by begins a yawn, and is struck.
  - A candle gutters. Three monks run to it with another.
  - The cold gets in under your collar, and sits down.

rooms:
  steps:
    name: The Pilgrim Steps
    description: >-
      Broad, shallow steps, built for oxen, rise to a wall with every window lit. The bell has
      been rung so long that it has worn to a clank. A terrace of black fruit trees runs off to
      the east.
    exits: {north: gatehouse, east: orchard, south: delving/whim}

  orchard:
    name: The Frozen Orchard
    description: >-
      Pear trees are nailed flat to the wall, pruned every day until nothing is left but knuckle.
      The lay brothers go on snipping at the air. They wince whenever the sun comes out.
    exits: {east: hives, west: steps}

  hives:
    name: The Wax Garden
    description: >-
      Sixty years of candles have needed a great many bees, and the abbey has bred them large. The
      hives are the size of confessionals. Their tenants crawl about in the cold, dragging
      abdomens tight with honey.
    exits: {north: graves, west: orchard}

  graves:
    name: The Unused Graveyard
    description: >-
      Forty graves have been dug, edged and given headstones, and all are empty. Lying down is
      against the vow. Gargoyles have climbed down from the roof to sit in them out of the wind.
    exits: {south: hives}
    details:
      headstones graves: Each has a name, a date of death long past, and the word PRESENTLY.
    variants:
      - if: quest morning done
        adds: Several are now occupied, and have the earth pulled up to the chin.
    reactions:
      - when: lie grave, lie graves, sleep grave, test grave
        if: quest grave active, not flag grave-tried
        do:
          - echo: "{target} [stretch] out in an empty grave. It is extremely comfortable."
          - effects: {asleep: 6s}
          - wait: 6s
          - tell: You wake to a ring of cowls, all looking down at you with naked envy.
          - set: grave-tried

  gatehouse:
    name: The Gatehouse
    description: >-
      The Trail ran straight through the abbey, in at this arch and out at the back. A strip of
      bare earth shows where. On the west side is a low green door with a mat, from behind which
      comes the astonishing sound of a snore.
    exits: {north: garth, south: steps, west: hospice}

  hospice:
    name: The Hospice
    description: >-
      The guest wing was excused from the vow, since someone had to air the beds. There are
      twenty, with goose-down quilts, and the shutters are padded against the bell. Gear left by
      grateful or dead pilgrims fills a long press by the fire.
    exits: {east: gatehouse}
    details:
      beds quilts press: A sampler over the beds reads SOMEBODY HAS TO BE RESTED.
    safe: true
    restful: true
    waypoint: yes
    ambient:
      - Brother Bolster plumps a pillow, and has to try it.

  garth:
    name: The Cloister
    description: >-
      The monks walk to stay awake, and have worn the cloister into a trench. Only their cowls
      show above the edge, going round. The church is east, the refectory west, and a passage
      leads north to the mountain.
    exits: {north: postern, east: nave, south: gatehouse, west: refectory}

  refectory:
    name: The Refectory
    description: >-
      The benches have been burned, and tacks are set along the table edge where a head might
      droop. Nothing has been served for decades but a black drink in thimbles. The wakers patrol
      here with their long rods.
    exits: {north: scriptorium, east: garth, west: kitchen}

  kitchen:
    name: The Roasting House
    description: >-
      A drum of bitter beans turns over a fire of choir stalls. The fumes alone make your eyelids
      twitch. Cellarers swollen with the stuff blunder between the vats, swinging ladles at things
      that are not there.
    exits: {east: refectory}

  scriptorium:
    name: The Scriptorium
    description: >-
      At every desk the same line has been copied until the pen went through. The script starts as
      fine as lace and ends like a fence after a flood. A stair in the corner is slippery with
      ink.
    exits:
      south: refectory
      west: {to: dormitory, door: a nailed-up door, starts: locked}
      up: library
    details:
      line script desk: >-
        They will be here by morning. They will be here by morning. They will be here by
      nails notice: >-
        A notice on the west door says THE LAST THING SAID AT NIGHT IS NOT TO BE SAID. The nails
        look as though they are only waiting to hear it.
    reactions:
      - when: say goodnight, say good night, say night night, say sleep well
        do:
          - echo: The nails slide out of the west door, one by one, and lie down on the floor.
          - open: west

  library:
    name: The Chained Library
    description: >-
      The monks' dreams, having nowhere else to go, have collected up here under the roof. They
      drift between the shelves in the shapes of pillows, mothers and warm cows. Sixty years of
      neglect have turned them nasty.
    exits: {down: scriptorium}

  nave:
    name: The Nave
    description: >-
      Ten thousand candles burn on cliffs of their own drippings. The aisle between them has
      narrowed to a gully. Steps go down to the crypt, a ladder goes up to the roof, and hoarse
      singing comes from the east.
    exits: {east: choir, west: garth, up: leads, down: crypt}

  choir:
    name: The Choir
    description: >-
      The night office was begun on the evening that the caravan was due, and has not been allowed
      to reach its amen. The cantors stand in ropes to keep them upright. A door behind the organ
      opens on the tower stair.
    exits: {west: nave, up: tower}
    variants:
      - if: quest morning done
        adds: They are hanging in the ropes now, in perfect harmony, snoring.
    reactions:
      - when: say amen
        if: quest amen active, not flag amen-said
        do:
          - echo: The singing stops. In sixty years, nobody had thought of just saying it.
          - set: amen-said
          - wait: 3s
          - echo: The precentor slips his rope and comes down the stalls to have a word.
          - summon: cantor

  crypt:
    name: The Crypt
    description: >-
      The knights who guarded pilgrims on the Trail lie here in alabaster, or did. The bell has
      got them up. They stand beside their tombs with their stone hands over their stone ears.
      Something with hooves is hunting among the bones to the north.
    exits: {north: ossuary, up: nave}

  ossuary:
    name: The Bone Stacks
    description: >-
      The abbots of quieter times are shelved by kind, skulls above and long bones below. Someone
      has gone along the rows painting open eyes on every forehead. A stray dream noses about,
      looking for anyone asleep.
    exits: {south: crypt}

  leads:
    name: The Leads
    description: >-
      The roof is a gray field, ridged with seams and warm from the candles beneath. Empty plinths
      line the gutter. Those gargoyles who have stayed at work are all facing north, and have
      their mouths shut.
    exits: {down: nave}

  tower:
    name: The Tower Stair
    description: >-
      The bell rope hangs down the middle of the stair, black with old blood and jerking steadily.
      Light pours from the trap above, too white to be fire, and has burned three shadows on the
      wall. The Abbess is up there, and those are the last three people who suggested that she
      rest.
    exits: {up: lantern, down: choir}
    details:
      shadows shadow wall: >-
        The first tried to dodge the bell. The second put up a guard against the lamp. The third
        had those the right way round, but politely let her trim the wick, and died of tiredness.

  lantern:
    name: The Sixth Waystone
    private: yes
    description: >-
      The top of the tower is a cage of glass, aimed at the pass, with the bell for a ceiling.
      They hauled the waystone up here to stand the great lamp on, and the lamp has a swivel. Wax
      has been carefully scraped away from the writing.
    exits: {down: tower}
    variants:
      - if: quest morning done
        description: >-
          The top of the tower is a cage of glass, aimed at the pass. The great lamp is out, and
          ordinary daylight has come in to look round. The bell rope has been coiled.

  postern:
    name: The Mountain Door
    description: >-
      The north gate has been walled up, leaving a slot the width of one person with a pack. Snow
      blows through it and lies in a long tongue on the floor. Forty pairs of slippers are set out
      along the wall.
    exits: {north: pass/moraine, south: garth}

  dormitory:
    name: The Dormitory
    description: >-
      Forty beds were turned down on the evening of the vow, and have been waiting ever since with
      their corners open. The dust is as soft as fleece. It is the only room in the abbey from
      which you cannot hear the bell.
    exits: {east: scriptorium}
    safe: true
    restful: true
    ambient: []

creatures:
  lay-brother:
    name: a sleepless lay brother
    level: 15
    encounter: {breaks: {eye: 8%}}
    description: He has pinned his eyelids open, and could not blink to save his life.
    keywords: [monk]
    pronoun: he
    weapon: {name: pruning hook, type: slash}
    weak_spot: eye
    moves: hard-pruning
    faction: vigil
    loot:
      - {item: pruning-hook, chance: 5%}
      - {item: delving/red-elixir, chance: 15%}

  wax-bee:
    name: an abbey bee
    level: 15
    description: >-
      It is the size of a lamb, with a dreadful sting that it cannot see to aim, so go carefully.
      Strike one, and any sister in earshot joins in.
    body: insect
    build: wild
    behavior: loyal
    weapon: {name: sting, type: poison}
    resistances: {cold: -30%}
    coins: 0
    faction: hive
    loot:
      - {item: honeycomb}

  gargoyle:
    name: a gargoyle
    level: 16
    description: >-
      Solid gritstone, with claws blunted by weather. Throw your whole weight at it, behind
      something blunt if you can.
    body: dragon
    build: shelled
    resistances: {pierce: 20%, crush: -20%}
    moves: downspout

  cellarer:
    name: a twitching cellarer
    level: 16
    description: He sees three of you and hits the others very hard. Keep your guard up.
    keywords: [monk]
    pronoun: he
    build: brute
    weapon: {name: ladle, type: crush}
    moves: scalding
    faction: vigil
    loot:
      - {item: black-thimble, chance: 30%}

  waker:
    name: a waker
    level: 16
    description: >-
      She raps any head that nods, with a rod that would stun an ox. She is too tired to hit one
      that is on its guard.
    keywords: [monk]
    pronoun: she
    weapon: {name: rod, type: crush}
    aim: head
    tactics:
      - aggression 70 when target stunned
    moves: rousing
    faction: vigil
    build: wild
    loot:
      - {item: waking-rod, chance: 5%}

  cantor:
    name: a hoarse cantor
    level: 17
    description: >-
      Every verse lands like a thrown brick. He has been longing for years for someone to knock
      him senseless.
    keywords: [monk]
    pronoun: he
    build: caster
    weapon: {name: psalter, type: crush}
    spells: [smite, curse, dazzle]
    weak_spot: head
    resistances: {holy: 50%}
    faction: vigil
    loot:
      - {item: delving/blue-cordial, chance: 30%}

  stray-dream:
    name: a stray dream
    level: 17
    description: >-
      It looks like the bed that you had as a child, and it wants you in it. Edges pass through; a
      bright light or a shock would end it.
    body: formless
    health: 230-280
    build: caster
    weapon: {name: touch, type: cold}
    spells: [slumber, frost]
    resistances: {slash: 10%, pierce: 10%, holy: -30%, shock: -30%}

  tomb-knight:
    name: an alabaster knight
    level: 17
    build: brute
    description: >-
      The sculptor gave him a slender, noble neck, where a crack has started, and a sword too
      heavy to steer. He covers up when he begins to chip.
    pronoun: he
    behavior: wary
    weapon: {name: stone sword, type: slash}
    weak_spot: neck
    resistances: {fire: 30%}
    moves: [accolade, effigy]
    loot:
      - {item: tomb-axe, chance: 5%}

  night-terror:
    name: a night terror
    level: 16
    description: >-
      A thin black horse that wants to stand on your chest. Like any nightmare, it cannot bear to
      be looked in the eye.
    body: quadruped
    encounter: {breaks: {eye: 8%}}
    build: nimble
    behavior: aggressive
    weapon: {name: hooves, type: crush, verb: kick}
    aim: torso
    weak_spot: eye
    resistances: {holy: -30%}
    moves: nightmare

  forty-winks:
    name: a wink of sleep
    level: 12
    description: >-
      One of the forty that the Abbess is owed. It is small, gray and soft, and has come to collect.
    body: formless
    build: weak
    health: 30-36
    weapon: {name: touch, bonus: -35, damage: 2-5, type: cold}
    faction: vigil

  abbess:
    name: the Abbess Unsleeping
    level: 17
    description: >-
      She rings with one hand and tends the lamp with the other. The bell cannot be dodged, and
      the lamp mends her as often as that arm is let reach it. A blow to the head might make her
      pause, and she is terribly afraid of pausing.
    pronoun: she
    build: boss
    weapon: {name: crozier, damage: 9-13, type: crush}
    weak_spot: head
    resistances: {fire: 5%, cold: 10%, shock: 10%}
    faction: vigil
    moves: [great-bell, trimming, penance]
    health: 1390-1450
    encounter:
      breaks: {arm: 35%, head: {after: 25%, effect: faltering}}
      party: {health: 135%, swings: 70%}
    loot:
      - {item: [matins-sword, wick-knife, bell-clapper]}
      - {item: vigil-cope, chance: 50%}
    talk:
      hello: It is not morning. I should have been told.
      morning light lamp vow: >-
        She said until morning. There have been some twenty thousand sunrises, but I do not think
        that she meant any of those.
      rest sleep: Say that again, and come closer.
    variants:
      - {if: phase nodding, adds: "Her chin keeps dropping, and each time something gets out."}
      - {if: phase wide-awake, adds: She has never been so awake.}
      - if: quest morning active
        talk:
          hello: You have been up there. I can see it on your boots. Well? What of the night?
      - if: quest morning done
        adds: She is fast asleep on her feet, and will fight just as well that way.
        talk:
          hello: Five more minutes.
          morning: Yes. It is, isn't it?
    reactions:
      - when: fight
        do:
          - say: Until morning, she said. Does it look like morning to you?
          - use: great-bell
      - when: health below 65%
        do:
          - echo: "{actor's} eyes close, for the first time in sixty years. Something slips out."
          - summon: {creature: forty-winks, count: 2}
          - phase: nodding
      - when: health below 40%
        do:
          - say: I was NOT asleep. Forty souls on the mountain, and you would have me lie down!
          - phase: wide-awake
          - use: beacon
      - {when: victory, do: {say: "Lying down. In my tower."}}
      - when: talk, ask morning, say morning, tell abbess
        if: quest morning active, not fighting
        do:
          - echo: "{target} [tell] {actor} that it is morning."
          - set: morning-told
    death: >-
      {actor} [ask] whether that is the dawn, and [fold] up in her cope like a tent. The bell says
      it twice more by itself. Then the quiet comes down.
    phases:
      nodding: {moves: [great-bell, penance]}
      wide-awake: {moves: [great-bell, trimming, beacon, penance]}

  hosteler:
    name: Brother Bolster
    level: 20
    description: >-
      He is pink, plump and a little ashamed of it. He yawns all the way down his `list`.
    keywords: [shopkeeper, monk]
    pronoun: he
    shop:
      sells: [pilgrim-sword, misericord, censer-mace, pilgrim-staff, chamois-bow, escort-hauberk,
        escort-helm, escort-vambraces, escort-gauntlets, escort-chausses, pass-boots, lamp-shield,
        red-sovereign, blue-elixir, green-chrism]
    talk:
      hello: Oh, hello. I was just resting my eyes, for the others.
      abbess vow: >-
        She is at the top of the tower, past the choir. She has been killed several times, but it
        involves lying down, so she does not keep it up.
      dormitory door: >-
        Off the scriptorium. We used to say something to each other, last thing, on the stairs. I
        say it to the quilts.
    variants:
      - if: quest morning done
        talk:
          hello: They are all asleep! Every one! And do you know, I cannot drop off at all.

moves:
  hard-pruning:
    windup: 4s
    warning: "{actor} [take] {target} for a pear tree, and [reach] up an arm to prune!"
    says: "{actor} [cut] back to a healthy bud."
    stopped_by: arm
    damage: 220%
    accuracy: 35
    cooldown: 12s

  downspout:
    windup: 4s
    warning: "{actor} [gurgle], and [turn] {actor.his} open mouth on the whole room!"
    says: "Sixty winters of gutter water arrive together."
    reach: foes
    damage: 230%
    accuracy: 20
    type: cold
    verb: drench
    cooldown: 12s

  scalding:
    windup: 4s
    warning: "{actor} [dip] a brimming ladle, and [whirl] it at everyone he can see!"
    says: "Black brew goes round the walls."
    accuracy: 25
    reach: foes
    damage: 100%
    type: fire
    verb: scald
    cooldown: 12s

  rousing:
    windup: 4s
    warning: "{actor} [see] {target} blink, and [take] the rod in both hands!"
    says: "The rod comes down. Nobody could sleep through it."
    damage: 300%
    accuracy: 10
    cooldown: 12s

  effigy:
    windup: 4s
    warning: "{actor} [cross] his hands on his sword, and [begin] to set!"
    says: "{actor} [stand] as he was carved. Every swing will be answered."
    reach: self
    own_effects: {set-to-counter: 5s}
    cooldown: 20s

  accolade:
    windup: 4s
    warning: "{actor} [raise] the stone sword, to knight {target} once and for all!"
    says: "The sword descends on one shoulder."
    accuracy: 10
    damage: 270%
    cooldown: 10s

  nightmare:
    windup: 4s
    warning: "{actor} [gather] {actor.his} legs, to land on {target's} chest!"
    says: "{actor} [land], and [weigh] as much as the night."
    stopped_by: leg
    damage: 260%
    accuracy: 35
    cooldown: 12s

  # It fills the room, so it cannot be dodged, but it can be guarded.
  great-bell:
    windup: 4s
    warning: "{actor} [haul] the great bell up on its back. There will be nowhere to hide from it!"
    says: "The bell speaks."
    reach: foes
    answer: guard
    damage: 360%
    verb: deafen
    cooldown: 8s
    weight: 3

  trimming:
    windup: 5s
    warning: "{actor} [reach] an arm up to trim the lamp, and her wounds begin to shine!"
    says: "The flame stands up, and so does she."
    reach: self
    stopped_by: arm
    own_effects: {lamplit: 9s}
    cooldown: 18s

  beacon:
    windup: 4s
    warning: "{actor} [swing] the lamp round from the pass, toward {target}!"
    says: "Sixty years of light go by in a moment."
    answer: evade
    damage: 360%
    type: holy
    verb: sear
    effects: {blinded: 3s}
    cooldown: 12s
    weight: 2
  penance:
    taken_by_ally: yes
    windup: 4s
    warning: "{actor} [hook] {target} under the bell, and [take] hold of the rope!"
    says: "The bell comes down like a candle snuffer."
    damage: 750%
    cooldown: 12s
    weight: 2

items:
  pilgrim-sword:
    name: an escort's longsword
    level: 18
    description: It crossed the pass thirty times and came back thirty.
    material: steel
    weapon: {style: long-blades}

  misericord:
    name: a misericord
    level: 18
    description: Narrow enough for any visor.
    material: steel
    keywords: [dagger]
    weapon: {style: short-blades}

  censer-mace:
    name: a censer mace
    level: 18
    description: It leaves a trail of sweet smoke and bruises.
    material: steel
    weapon: {style: small-blunt}

  pilgrim-staff:
    name: an iron-shod pilgrim staff
    level: 18
    description: Badges from shrines beyond the mountains are nailed down its length.
    material: iron
    weapon: {style: large-blunt}

  chamois-bow:
    name: a chamois-horn bow
    level: 18
    description: It draws best in a hard frost.
    material: bone
    weapon: {style: bows}

  pruning-hook:
    name: a long pruning hook
    level: 17
    description: Sharpened daily, for no pears.
    weapon: {style: polearms}

  waking-rod:
    name: a waker's rod
    level: 17
    description: There is a feather on one end. It looks unused.
    keywords: [staff]
    weapon: {style: large-blunt}

  tomb-axe:
    name: a knight's burial axe
    level: 18
    description: They buried him with the real one.
    material: steel
    weapon: {style: axes}

  escort-hauberk:
    name: an escort's hauberk
    level: 18
    description: Lined with fleece, so that it does not freeze to you.
    material: steel
    weight: 22
    armor: {slot: body}

  escort-helm:
    name: a snow-visored helm
    level: 18
    description: The eye slit is cut fine against the glare.
    material: steel
    armor: {slot: head}

  escort-vambraces:
    name: some fluted vambraces
    level: 18
    description: A prayer runs down each groove.
    weight: 3
    armor: {slot: arms}

  escort-gauntlets:
    name: some furred gauntlets
    level: 18
    description: Steel outside, marmot within.
    armor: {slot: hands}

  escort-chausses:
    name: some quilted chausses
    level: 18
    description: Mail, sewn between two blankets.
    weight: 6
    armor: {slot: legs}

  pass-boots:
    name: some spiked pass boots
    level: 18
    description: Not to be worn on the hospice floor.
    material: leather
    armor: {slot: feet}

  lamp-shield:
    name: a shield of the seven lamps
    level: 18
    description: Six of the painted lamps have been scraped off.
    weight: 7
    armor: {slot: shield}

  red-sovereign:
    name: a red sovereign remedy
    level: 18
    description: A week in bed, in a bottle.
    keywords: [potion, healing]
    potion: {heals: 145-185}

  blue-elixir:
    name: a blue elixir
    level: 18
    description: Melted from ice that has only ever seen sky.
    keywords: [potion, essence]
    potion: {essence: 65-85}

  green-chrism:
    name: a flask of green chrism
    level: 17
    description: It forgives the body everything.
    keywords: [potion, curing]
    potion: {heals: 70-90, cures: true}

  black-thimble:
    name: a thimble of black brew
    level: 16
    description: For half a minute, everyone else will seem to be wading.
    keywords: [potion]
    potion: {effects: {hastened: 30s}}

  honeycomb:
    name: a slab of honeycomb
    level: 19
    description: Each cell would hold an egg. It sells by the ounce.

  matins-sword:
    name: the sword Matins
    level: 19
    description: A line of dawn runs along the edge.
    material: silver
    enchantment: 2
    weapon: {style: long-blades}

  wick-knife:
    name: the Abbess's wick knife
    level: 19
    description: It has trimmed one flame for sixty years.
    material: silver
    enchantment: 2
    weapon: {style: short-blades}

  bell-clapper:
    name: the vigil bell's clapper
    level: 19
    description: The quiet, now that you have it, is enormous.
    material: steel
    enchantment: 2
    keywords: [mace]
    weapon: {style: small-blunt}

  vigil-cope:
    name: the cope of the vigil
    level: 19
    description: So stiff with wax and gold thread that it held her up.
    enchantment: 3
    weight: 14
    armor: {slot: body}

  sixth-waystone:
    name: the sixth waystone
    description: >-
      SIX. The caravan has stopped below the pass, so that it stops too. Forty people, standing
      still in the snow. I asked the Abbess to keep a light for them until morning. I should have
      said which. M.O.
    keywords: [stone, words]
    room_line: The sixth waystone stands under the lamp.
    fixed: yes

  blanket-chest:
    name: a blanket chest
    description: It smells of lavender, and of giving in.
    fixed: yes
    container: {holds: 40, starts: closed}

  nightcap:
    name: a nightcap
    level: 16
    description: It is the kind that comes in a small glass.
    value: 20
    potion: {heals: 90-120, cures: true}

  compline-beads:
    name: a string of compline beads
    level: 17
    description: Nobody has ever got to the end of them awake.
    value: 120
    armor: {slot: neck}
    statistics: {constitution: 6, essence: 2}

flags:
  grave-tried: forever
  amen-said: forever
  morning-told: forever

quests:
  stone:
    name: The Sixth Waystone
    giver: {room: tower}
    receiver: {item: sixth-waystone}
    requires: level above 11
    offer: >-
      Above the mine, a light has burned every night since she passed. The sixth stone is under
      it. It is work for level 17.
    goals: {kill: abbess}
    reminder: The Abbess is standing in the light.
    thanks: >-
      You copy it down. The Abbess's hand is already feeling about for the rope. Lying down is
      against the vow, and she will be up again presently.
    reward: {experience: 2000}
    next: pass/stone

  grave:
    name: A Good Example
    giver: hosteler
    requires: level above 13
    offer: >-
      I think they have simply forgotten how it is done. If somebody were to lie down in the
      graveyard, where they could see, it might put the idea about.
    goals: {flag: grave-tried, says: "`lie in grave` in the Unused Graveyard", room: graves}
    reminder: On the back is traditional.
    thanks: Brother Anselm was seen to blink. Both eyes! It is a beginning.
    reward: {coins: 400, experience: 900}

  amen:
    name: The End of the Office
    giver: hosteler
    requires: level above 13
    offer: >-
      And there is the singing. It needs only one word to finish it, and they cannot, and I am too
      frightened. Somebody will be very cross.
    goals:
      - {flag: amen-said, says: "`say` the word that ends a prayer, in the choir", room: choir}
      - {kill: cantor}
    reminder: It has four letters, and one generally says it with relief.
    thanks: They have started again, of course. But there was a gap. I had a lovely dream in it.
    reward: {experience: 1200, items: compline-beads}

  morning:
    name: Morning
    offer: She left three messages, and the nearest is for the top of the abbey's tower.
    goals: {flag: morning-told, says: "`talk` to the Abbess", room: lantern}
    thanks: >-
      The Abbess asks who says so, and you tell her. She lets go of the rope a finger at a time.
      She wets her thumb, and puts out the great lamp like a bedside candle. All down the tower
      and through the cloister you hear a soft, spreading thud, as of forty people sitting down.
    reward: {experience: 1500}
    next: delving/word

spawns:
  - {creature: lay-brother, room: orchard, count: 3, respawn: 1m}
  - {creature: lay-brother, room: garth, count: 2, respawn: 1m}
  - {creature: wax-bee, room: hives, count: 2, respawn: 1m}
  - {creature: wax-bee, room: steps, respawn: 1m}
  - {creature: gargoyle, room: graves, count: 2, respawn: 1m}
  - {creature: gargoyle, room: leads, count: 2, respawn: 1m}
  - {creature: cellarer, room: kitchen, count: 3, respawn: 1m}
  - {creature: waker, room: refectory, count: 2, respawn: 1m}
  - {creature: waker, room: scriptorium, respawn: 1m}
  - {creature: waker, room: garth, respawn: 1m}
  - {creature: cantor, room: choir, count: 3, respawn: 1m}
  - {creature: cantor, room: nave, respawn: 1m}
  - {creature: stray-dream, room: library, count: 2, respawn: 1m}
  - {creature: stray-dream, room: ossuary, respawn: 1m}
  - {creature: tomb-knight, room: crypt, count: 3, respawn: 1m}
  - {creature: night-terror, room: ossuary, respawn: 2m}
  - {creature: abbess, room: lantern, respawn: 15m}
  - {creature: hosteler, room: hospice}
  - {item: blanket-chest, room: dormitory, contents: nightcap, respawn: 30m}
  - {item: sixth-waystone, room: lantern}
