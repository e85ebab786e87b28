# The two expeditions. Their rooms have no exits, since each run deals its own.
name: The Byways
description: Places that are not the same two days running. `expedition` says where they start.

expeditions:
  drowned-parish:
    name: The Drowned Parish
    description: >-
      Once a day the fen drops a few feet, and Stiltwick can see where it used to live. They will
      pay anyone who goes down and brings back the church key. The mud shifts every night.
    entrance: fen/stiltwick
    level: 8
    start: punt
    rooms: [turnip-field, forge, schoolroom, orchard, village-pump, dairy, bakehouse, pound,
      best-bedroom, churchyard]
    lair: nave
    encounters:
      - {creatures: [fen/trap-eel, fen/bull-leech, fen/trap-eel],
         health: 165%, damage: 21%, at: 1-4}
      - {creatures: [fen/mud-crab, downs/chalk-snail, fen/mud-crab],
         health: 165%, damage: 21%}
      - {creatures: [downs/scarecrow, downs/gallows-rook, downs/boxing-hare],
         health: 165%, damage: 21%, at: 1-5}
      - {creatures: [fen/fen-toad, downs/down-adder, fen/trap-eel],
         health: 165%, damage: 21%}
      - {creatures: [fen/gray-heron, fen/trap-eel, fen/mud-crab],
         health: 165%, damage: 21%}
      - {creatures: [downs/sour-ram, downs/chalk-snail, downs/scarecrow],
         health: 165%, damage: 21%}
      - {creatures: [fen/dike-otter, fen/gray-heron, fen/mud-crab],
         health: 165%, damage: 21%, at: 3-7}
      - {creatures: [fen/peat-man, fen/bull-leech, downs/down-adder],
         health: 165%, damage: 21%, at: 3-7}
      - {creatures: [downs/footpad, downs/gang-bruiser, downs/footpad],
         health: 165%, damage: 32%, at: 2, doses: 1}
      - {creatures: [fen/peat-man, fen/fen-toad, fen/peat-man],
         health: 165%, damage: 32%, at: 6, doses: 1}
    bosses:
      - {creatures: fen/old-grindle, health: 88%, damage: 72%}
    boons: [whetstone, tinderbox, second-coat, weather-eye, head-start, home-stretch,
      bad-temper, long-patience, back-to-the-wall, deep-breath, sure-feet, big-stick]
    dose: eel-broth
    doses: 4
    prize: {coins: 250, experience: 1200}

  annual-survey:
    name: The Annual Survey
    description: >-
      WANTED, an inspector, to go the length of the Trail and discourage whatever has settled on
      it. Old habits come back, and so do those who had them, larger. The Carters' Company regrets
      that the miles are not always in the same order.
    entrance: town/gate
    level: 20
    start: tailboard
    rooms: [toll-bar, chalk-cutting, causeway, assize-oak, spoil-heap, winding-house, bee-garden,
      lamp-stair, snow-poles, wagon-ring]
    lair: last-milestone
    encounters:
      - {creatures: [downs/footpad, downs/scarecrow, downs/down-adder],
         health: 165%, damage: 17%, at: 1-3}
      - {creatures: [downs/sour-ram, downs/gallows-rook, downs/chalk-snail],
         health: 165%, damage: 17%, at: 1-3}
      - {creatures: [fen/mud-crab, fen/gray-heron, fen/bull-leech],
         health: 165%, damage: 17%, at: 1-4}
      - {creatures: [delving/rust-beetle, delving/stamp-troll, delving/fuse-kobold],
         health: 165%, damage: 17%, at: 3-5}
      - {creatures: [delving/prop-spider, delving/dead-miner, delving/rust-beetle],
         health: 165%, damage: 17%, at: 3-5}
      - {creatures: [abbey/lay-brother, abbey/gargoyle, abbey/cellarer],
         health: 165%, damage: 17%, at: 4-7}
      - {creatures: [pass/frozen-guard, pass/bone-vulture, pass/scree-ibex],
         health: 165%, damage: 17%, at: 5-7}
      - {creatures: [pass/gray-walker, pass/ice-worm, pass/snow-wolf],
         health: 165%, damage: 17%, at: 6-7}
      - {creatures: [fen/peat-man, downs/gang-bruiser, fen/fen-toad],
         health: 165%, damage: 25%, at: 2, doses: 1}
      - {creatures: [abbey/waker, pass/frost-giant, abbey/tomb-knight],
         health: 165%, damage: 25%, at: 6, doses: 1}
    bosses:
      - {creatures: pass/follower, health: 56%, damage: 43%}
      - {creatures: abbey/abbess, health: 52%, damage: 43%}
      - {creatures: delving/overman, health: 68%, damage: 45%}
    boons: [whetstone, tinderbox, second-coat, weather-eye, head-start, home-stretch,
      bad-temper, long-patience, back-to-the-wall, deep-breath, sure-feet, big-stick]
    dose: company-tea
    doses: 4
    prize: {coins: 1500}

items:
  eel-broth:
    name: a flask of eel broth
    level: 8
    description: It is very strengthening, as anything is that you survive.
    keywords: [dose, healing]
    weight: 0
    value: 0
    potion: {heals: 60-70}

  company-tea:
    name: a can of Company tea
    level: 20
    description: It was brewed for the last survey, and has been getting stronger ever since.
    keywords: [dose, healing]
    weight: 0
    value: 0
    potion: {heals: 120-135}

rooms:
  # The Drowned Parish.
  punt:
    name: The Stranded Punt
    description: >-
      The water has gone out from under you and left the punt on a roof. Below lies a whole parish,
      dressed in mud to the eaves. The church stands at the far end, and something long is going
      round and round inside it.

  turnip-field:
    name: The Long Turnip Field
    description: >-
      The furrows are still perfectly straight. A plow stands in the middle of the last one, where
      the plowman was when somebody came running along the hedge.

  forge:
    name: The Quenched Forge
    description: >-
      Mussels have taken the anvil. Three horseshoes hang on a nail and the fourth is in the tongs,
      and the horse is thought to have managed.

  schoolroom:
    name: The Schoolroom
    description: >-
      The benches floated up and came down again in a different order. Half a sum is scratched on
      the big slate, about how long it takes to fill a cistern.

  orchard:
    name: The Weed Orchard
    description: >-
      Every tree has come into leaf with the same green slime. A ladder leans on one, and small
      fish are flapping in the basket at the top.

  village-pump:
    name: The Village Pump
    description: >-
      The parish saved for eleven years to buy it. A plate on the side says that they shall never
      want for water again.

  dairy:
    name: The Cold Dairy
    description: >-
      Slate shelves run round the walls, with a cheese on each. The peat has kept them wonderfully.
      Things have been living in them for generations, and know of no other world.

  bakehouse:
    name: The Bakehouse
    description: >-
      The oven door is shut, with the peel wedged against it. The baker had one hour like everybody
      else, and has always maintained that they needed an hour and a quarter.

  pound:
    name: The Parish Pound
    description: >-
      Strays were kept inside this wall until their owners paid. The gate was lifted off its pins
      that night by somebody with a crowbar, who had a great deal else to do.

  best-bedroom:
    name: The Best Bedroom
    description: >-
      The mud is so deep here that the lane goes in at one upstairs window and out at another. The
      bed is made. You find that you have wiped your feet.

  churchyard:
    name: The Churchyard
    description: >-
      These are the only parishioners who stayed, and they have made no complaint. The stones all
      lean the same way, like people on a cart that has started suddenly.

  nave:
    name: The Flooded Nave
    description: >-
      Here the water never drops. It stands chest deep among the pews, green under the windows. The
      church key hangs on the pulpit, and a wake goes slowly up the aisle ahead of you.

  # The Annual Survey.
  tailboard:
    name: The Tailboard of the Survey Cart
    description: >-
      The cart goes as far as the first pothole. The clerk hands down a measuring chain, a pencil
      and a form with one box on it, and says that he will be here, or near here, or at lunch.

  toll-bar:
    name: The New Toll Bar
    description: >-
      Somebody has laid a pole across two barrels and painted a list of charges. There is one for
      wagons, one for walkers, and a larger one for reading the list.

  chalk-cutting:
    name: The Chalk Cutting
    description: >-
      The Trail runs between white walls, with every new stone numbered. Several numbers occur
      twice. You make a note, and something on top of the bank watches you make it.

  causeway:
    name: The Sinking Causeway
    description: >-
      It was finished in spring, and again in summer. The depth post at the side is the third of
      its kind, and is standing on the other two.

  assize-oak:
    name: The Assize Oak
    description: >-
      The road goes round a tree that has an injunction. Roots have since been found under the
      paving on both sides, and the matter is expected to take some centuries.

  spoil-heap:
    name: The Spoil Heap
    description: >-
      All that was dug out to let the Trail through has been put where the Trail comes out. A path
      goes over the top, past a sign that says TEMPORARY in letters of cast iron.

  winding-house:
    name: The Winding House
    description: >-
      Wagons are hauled up the cliff from here on a rope as thick as a cow. The form asks whether
      it shows signs of chewing. It does not ask by what.

  bee-garden:
    name: The Abbey Lay-by
    description: >-
      The monks have put out a bench for travelers, and are asleep on it in a heap. They have sixty
      years to make up. Nothing that happens here is going to wake them.

  lamp-stair:
    name: The Lamp Stair
    description: >-
      Four hundred steps go up, with a lamp on every tenth. By last year's form there were three
      hundred and ninety. The new ones are somewhere in the middle, and are warm.

  snow-poles:
    name: The Snow Poles
    description: >-
      A line of striped poles shows where the road would be. You count them going forward, and
      then looking back, and there is one more behind you than you passed.

  wagon-ring:
    name: Where the Wagons Stood
    description: >-
      The caravan has gone down at last, and left a ring of bare ground where snow will not lie.
      Others have noticed what a good place it is to wait for somebody.

  last-milestone:
    name: The Last Milestone
    description: >-
      It has a nought on it. All that remains is to tick the box, and you have the pencil out when
      you see who is sitting on the stone. You have met before, and it has been remembered.
