# The last zone, and the end of the story that the waystones tell.
name: The Last Mile
description: >-
  The snows under the pass, where the lost caravan still stands. At the top is the only piece of
  the Trail that Maren Oake could not take up.
levels: 17-20
entrance: moraine
ambient:
  - The wind drops, and you hear your own footsteps stop a moment after you do.
  - Snow smokes off the ridge, and hangs there.
  - Far up the mountain a stone falls, and takes a long time about it.

rooms:
  moraine:
    name: The Moraine
    description: >-
      Boulders lie heaped where the ice dropped them. Behind you the abbey's lamp throws your
      shadow a long way up the slope. Crowbars are stuck upright in the stones to mark the way
      north, each worn down to a stub.
    exits: {north: switchbacks, east: scree, south: abbey/postern, west: tarn}

  tarn:
    name: The Lidded Tarn
    description: >-
      The lake is frozen so clear that you seem to walk on nothing. Wolves have a larder under the
      bank. They hunt as a pair, and each keeps one ear on the other.
    exits: {east: moraine}

  scree:
    name: The Running Scree
    description: >-
      The whole slope is loose and sets off downhill at a word. Ibex stand about on it as though
      it were a floor. They come down to strike and go straight up again, on shins like flutes.
    exits: {west: moraine}

  switchbacks:
    name: The Switchbacks
    description: >-
      Nineteen bends are cut into the headwall, all stripped of their paving. The work is neat at
      the bottom. Toward the top the stones have just been tipped over the edge, and there are
      brown handprints on the rock.
    exits: {south: moraine, up: shoulder}
    details:
      stones paving handprints: A few paving stones lodged on the way down, and could be carried.

  shoulder:
    name: The Windy Shoulder
    description: >-
      The wind comes over the ridge like a wall falling, and goes on falling. A rope runs west
      from an iron ring to a hut. To the east a ledge is littered with bones that have been
      dropped from a height.
    exits: {north: snowfield, east: bone-ledge, west: refuge, down: switchbacks}

  refuge:
    name: The Pathfinder's Refuge
    description: >-
      Maren Oake built this hut on her first crossing, and it is chained to the mountain at all
      four corners. There is a stove, a bunk and room to change your mind. Her pack still hangs on
      the door.
    exits: {east: shoulder}
    details:
      pack door bunk: >-
        It holds one sock, a whetstone and a card from the Late Arrival, promising her the head of
        the table.
    safe: true
    restful: true
    waypoint: yes
    ambient:
      - The hut lifts a little, and the chains bring it back.

  bone-ledge:
    name: The Bone Ledge
    description: >-
      Flat rock makes an anvil here, and the vultures use it to get at marrow. Splinters crunch at
      every step. A shadow as wide as a barn door slides over you and comes round again.
    exits: {west: shoulder, up: eyrie}

  eyrie:
    name: The Eyrie
    description: >-
      The nest is built of wagon hoops and lined with tarpaulin. You can see all the way back to
      Trailsend, where one chimney is smoking. The birds land awkwardly, with their backs to you.
    exits: {down: bone-ledge}

  snowfield:
    name: The White Field
    description: >-
      Snow lies level from wall to wall of the valley. A row of humps crosses it to the west, too
      evenly spaced for rocks. Blue cliffs of ice creak in the east, and the way to the pass is
      north.
    exits: {north: last-mile, east: icefall, south: shoulder, west: caravan}

  caravan:
    name: The Caravan
    description: >-
      Twenty wagons stand nose to tail with the brakes on. The oxen are still in the yokes, and
      the guards are still at their posts, glazed an inch thick. They were told to let nothing
      move along this road, and you are moving.
    exits: {north: cairns, east: snowfield, west: lead-wagon}
    details:
      wagons wagon: >-
        Oranges, lamp oil, a rocking horse. From the first wagon they could see the abbey's light.

  lead-wagon:
    name: The Lead Wagon
    description: >-
      The drovers gathered here to decide, and their fire is still laid, unlit. The wagon master's
      daybook is frozen open on the seat. The weather-workers stand around it, still calling down
      the snow that hid them from anyone who might come to help.
    exits:
      east: caravan
      south: {to: mail-wagon, door: an iced tailgate, key: wagon-key}
    details:
      daybook book: >-
        It stops when we stop. Two days to home. Put it to the vote, and it was forty to none. We
        stop.
    variants:
      - if: flag fire-lit
        adds: The fire has been lit at last, and the ice on the nearest faces has begun to run.
    reactions:
      - when: light fire
        if: quest fire active, not flag fire-lit
        do:
          - echo: "{target} [light] the drovers' fire. They had not dared, in case someone came."
          - set: fire-lit

  icefall:
    name: The Icefall
    description: >-
      The glacier comes over a step and breaks into blocks the size of houses. Some have been
      piled up, as a child piles bricks. Footprints that you could bathe in lead to the edge of a
      crack.
    exits: {west: snowfield, down: crevasse}

  crevasse:
    name: The Blue Crevasse
    description: >-
      You climb down through white and green into a blue that hums. Round tunnels enter the walls,
      polished by something passing through. Shed plates of ice lie about like roof slates.
    exits: {east: ice-cave, up: icefall}

  ice-cave:
    name: The Giants' Dairy
    description: >-
      Frozen cheeses are ranged on shelves twelve feet up. The ceiling is starred with cracks
      where the owners have swung at mice. A worm has bored in through the back wall and is
      helping itself.
    exits: {west: crevasse}

  last-mile:
    name: The Stripped Mile
    description: >-
      No snow will lie on this stretch, though the paving is gone. Nothing else will either: no
      lichen, no grit, no echo. Thin gray figures walk up and down it, in the shapes of people
      whom the thing above met on other roads.
    exits: {south: snowfield, west: cairns, up: chimney}

  cairns:
    name: The Forty Cairns
    description: >-
      Someone with very little time built a cairn for each of the caravan, three stones apiece.
      There is a forty-first, with only the bottom stone laid. The gray walkers come and look at
      them, as if trying to remember what they are for.
    exits: {east: last-mile, south: caravan}
    variants:
      - if: flag cairn-built
        description: >-
          Someone with very little time built a cairn for each of the caravan, three stones apiece.
          The forty-first is finished now, and is the only one made of road. The gray walkers come
          and look at them, as if trying to remember what they are for.
    reactions:
      - when: build cairn, finish cairn, lay stones, lay stone
        if: not flag cairn-built
        do:
          - take: paving-stone
          - take: paving-stone
          - echo: "{target} [set] two stones on the forty-first cairn."
          - set: cairn-built

  chimney:
    name: The Broken Stair
    description: >-
      The last ramp has been levered off the mountain in one piece, and you climb the scar. This
      is the gap that has kept the south alive. It is about eleven feet wide.
    exits: {north: saddle, down: last-mile}

  saddle:
    name: The Saddle
    description: >-
      The peaks stand back, and there is sky on both sides. Far down to the north lie roads,
      fields and towns in perfect order, without one thread of smoke. A few gray walkers have got
      this far and stand looking at where they lived.
    exits: {north: threshold, south: chimney}

  threshold:
    name: The Pathfinder's Seat
    description: >-
      A small woman sits against a rock with a crowbar over her knees, sixty years dead and still
      keeping watch. She has scratched notes on the rock. Just north of her boots lie forty yards
      of perfect road, cut off at both ends. The Follower is on it, and nothing you have fought
      was as bad; go rested, with friends if you have them.
    exits: {north: summit, south: saddle}
    details:
      woman maren pathfinder crowbar: >-
        She went round by the rocks and took up the road behind it, and then there was no way to
        send word. She looks as though she is about to say that it took you long enough.
      notes rock: >-
        It stops when we stop: `hold`, however much you want to swing. It cannot stride on a
        struck leg. The hand can be guarded. The arms cannot. It gets closer the more it is hurt,
        and I have run out of rock. M.O.
    safe: true
    ambient: []
    variants:
      - if: quest stone done
        adds: Her chin has dropped onto her chest since you last came by.
        details:
          woman: She has stopped keeping watch. The crowbar has slid off her knees into the snow.
      - if: quest stone done, quest wood/appeal done
        description: >-
          A crowbar leans against a rock, beside a small hollow where no snow has fallen for sixty
          years. Footprints lead away from it, south, stepping out like someone who has been given
          back her way home. To the north lie forty yards of perfect road.
        details:
          woman: She has left the crowbar. She will not be needing it.

  summit:
    name: The Seventh Waystone
    private: yes
    description: >-
      The paving here is worn into a trough by sixty years of pacing, and every step that you take
      sounds twice. It feels wonderful underfoot, and you want very much to go home and be
      followed. The last waystone stands at the edge, where someone could just reach it from the
      rocks.
    exits: {south: threshold}
    ambient: []

  mail-wagon:
    name: The Parcel Wagon
    description: >-
      Inside, out of the wind, everything is as it was packed. They spent their last evening
      writing labels, so that it could all be sent on. A boy's bedroll lies behind the seat, with
      a place kept.
    exits: {north: lead-wagon}
    details:
      labels bedroll: >-
        The bedroll has a label too. It says WICK: we sent you because you were lightest, not
        because you were no use.
    ambient: []

creatures:
  scree-ibex:
    name: a scree ibex
    level: 17
    description: >-
      It will be a hundred feet above you the moment it starts losing, unless you have seen to its
      legs.
    keywords: [goat]
    body: quadruped
    build: nimble
    behavior: cowardly
    weapon: {name: horns, type: crush, verb: butt}
    coins: 0
    loot:
      - {item: ibex-horn}

  snow-wolf:
    name: a snow wolf
    level: 18
    description: >-
      It is too hungry to be careful, and snaps at the hamstrings while its mate comes in to
      finish. A trapper's wire has left a bald ring round its neck.
    body: quadruped
    build: wild
    behavior: [loyal, cruel]
    aim: leg
    weak_spot: neck
    resistances: {cold: 40%}
    coins: 0
    moves: hamstringing
    faction: wolves
    loot:
      - {item: wolf-pelt}

  bone-vulture:
    name: a bone vulture
    level: 18
    description: >-
      It regards your skull as a container, and is not used to ones that duck. Nothing has ever
      attacked it from above, and its back is bare.
    keywords: [bird]
    body: bird
    build: wild
    behavior: wandering
    aim: head
    weak_spot: back
    moves: bone-drop
    loot:
      - {item: abbey/green-chrism, chance: 15%}

  frozen-guard:
    name: a frozen guard
    level: 18
    description: >-
      The ice is harder than the armor under it, and the arms can barely move. It would be a
      kindness to hit as hard as you can.
    build: shelled
    weapon: {name: halberd, type: slash}
    resistances: {cold: 90%, fire: -30%}
    moves: challenge
    faction: caravan
    loot:
      - {item: guard-halberd, chance: 5%}

  frost-giant:
    name: a dairy giant
    level: 19
    description: >-
      One blow would make butter of you, but you are small and a long way down. Keep your guard
      high and try her chilblains.
    pronoun: she
    build: brute
    weapon: {name: churn staff, type: crush}
    armor: {bonus: -1}
    weak_spot: leg
    resistances: {cold: 50%}
    moves: churning
    loot:
      - {item: churn-staff, chance: 5%}
      - {item: abbey/red-sovereign, chance: 20%}

  weather-worker:
    name: a frozen weather-worker
    level: 19
    description: >-
      One thought is still going round in that head, and it is a storm. Stop it going round.
    keywords: [mage]
    build: caster
    weapon: {name: wand, type: cold}
    spells: [frost, lightning]
    weak_spot: head
    resistances: {cold: 90%}
    faction: caravan
    armor: {bonus: -20}
    loot:
      - {item: abbey/blue-elixir, chance: 30%}

  ice-worm:
    name: a glacier worm
    level: 20
    description: >-
      It is plated in ice that was snow before there were people. Only a reckless blow will get
      through.
    body: serpent
    build: shelled
    weapon: {name: jaws, type: cold, verb: bite}
    resistances: {cold: 80%, fire: -25%}
    moves: calving
    loot:
      - {item: worm-bow, chance: 5%}
      - {item: ice-axe, chance: 5%}

  gray-walker:
    name: a gray walker
    level: 20
    encounter: {breaks: {eye: 8%}}
    description: >-
      All that is left of someone who was followed. It hangs back until it is hurt, and then
      remembers wanting to live. Only the eyes are still solid.
    pronoun: it
    weapon: {name: hands, type: cold, verb: clutch}
    weak_spot: eye
    resistances: {holy: -30%}
    tactics: [aggression 40 above 60% health, aggression 80 below 60% health]
    moves: homesickness
    faction: followed

  straggler:
    name: a gray straggler
    level: 15
    description: >-
      It was overtaken so long ago that it is hardly more than a way of walking. It still thinks
      that it is nearly home.
    pronoun: it
    build: weak
    health: 36-44
    weapon: {name: hands, bonus: -40, damage: 3-6, type: cold, verb: clutch}
    faction: followed

  follower:
    name: the Follower
    level: 20
    description: >-
      It looks like someone a good way behind you on the road, even from here. It has only ever
      been held by people who could stand still. It is nothing but walking, so take its legs.
    pronoun: it
    build: boss
    behavior: aggressive
    weapon: {name: long hands, damage: 13-18, type: cold, verb: clutch}
    weak_spot: leg
    resistances: {cold: 50%, fire: -10%, holy: -25%}
    faction: followed
    moves: [standstill, shoulder-tap, last-in-line]
    health: 1960-2040
    encounter:
      breaks: {leg: {after: 30%, effect: footsore}}
      party: {health: 145%, swings: 70%}
    loot:
      - {item: [trail-sword, survey-spike, pathfinder-crowbar]}
      - {item: follower-boots}
    talk:
      hello: Go on. You first.
    death: >-
      {actor} [take] one more step, and there is no one in front of it. It stands a moment with
      nobody to follow. Then there is only a road, with a pair of boots on it, and for the first
      time in sixty years you hear an echo.
    phases:
      at-heel: {moves: [standstill, long-stride, shoulder-tap, last-in-line]}
      abreast:
        moves: [standstill, long-stride, shoulder-tap, last-in-line, emptying]
        effects: gaining
    variants:
      - {if: phase at-heel, adds: "It is much nearer, and it has your way of walking."}
      - {if: phase abreast, adds: It has your face nearly right.}
    reactions:
      - when: fight
        do:
          - say: Do go on, {target}. I am going your way.
          - use: shoulder-tap
      - when: health below 70%
        do:
          - say: These were going home too. I saw every one of them to the door.
          - summon: {creature: straggler, count: 2}
          - phase: at-heel
          - use: long-stride
      - when: health below 35%
        do:
          - echo: The footsteps behind you draw level.
          - say: Is it far, Trailsend? I hear that they have kept a table.
          - phase: abreast
          - use: emptying
      - {when: victory, do: {say: Run along home. I will catch you up.}}

  hermit:
    name: Wick the last rider
    level: 20
    description: >-
      He was twelve when the caravan sent him down with the message, and he came back up as soon
      as he was let. He will `train` you, and sell from his `list`, for one purpose.
    keywords: [trainer, shopkeeper]
    pronoun: he
    trainer: true
    shop:
      sells: [outrider-sword, outrider-knife, outrider-mace, wolfskin-coat, abbey/red-sovereign,
        abbey/blue-elixir, abbey/green-chrism]
    talk:
      hello: Shut the door. You are going up, I suppose. They all are, when they get this far.
      follower: >-
        It came on behind us at an easy walk. When we hurried, it hurried. It is nothing but legs
        and patience, so take away the legs.
      caravan vote: >-
        They put me on the pony before they voted, so that I should not have to. I have always
        wondered which way I would have gone.
      maren oake pathfinder: >-
        She is just below the top. I go up and brush the snow off her. She went on ahead of me with
        the last crowbar, and told me to count to a million.
    variants:
      - if: quest stone done
        talk:
          hello: It has stopped. I woke up in the night, and it had stopped. Shut the door anyway.
    reactions:
      - when: talk
        if: not carrying wagon-key, not quest fire done
        cooldown: 10m
        do:
          - say: This is for the parcel wagon. I have never been able to make myself.
          - give: wagon-key

moves:
  hamstringing:
    windup: 4s
    warning: "{actor} [slink] round behind {target}, legs bunched to spring!"
    says: "{actor} [go] in under the knee."
    accuracy: 40
    stopped_by: leg
    damage: 110%
    cooldown: 12s

  bone-drop:
    windup: 4s
    warning: "{actor} [labor] upward with a thighbone, and [line] it up on {target}!"
    says: "The bone whistles as it comes."
    answer: evade
    damage: 120%
    accuracy: 45
    type: crush
    verb: brain
    cooldown: 12s

  challenge:
    windup: 4s
    warning: "{actor} [creak] the halberd upright over {target}, shedding ice!"
    says: "The halberd falls like an icicle."
    damage: 250%
    accuracy: 20
    cooldown: 12s

  churning:
    windup: 4s
    warning: "{actor} [take] the staff in both hands, to churn the whole floor!"
    says: "{actor} [churn]."
    accuracy: 10
    reach: foes
    damage: 190%
    cooldown: 12s

  calving:
    windup: 4s
    warning: "{actor} [arch] over {target}, with the plates of {actor.his} belly gaping!"
    says: "Several tons of worm come away at once."
    stopped_by: torso
    damage: 240%
    accuracy: 20
    type: crush
    verb: crush
    cooldown: 12s

  homesickness:
    windup: 4s
    warning: "{actor} [hold] out both hands, to be taken home by {target}!"
    says: "{actor} [try] to hold on."
    answer: evade
    damage: 130%
    accuracy: 40
    effects: {chilled: 6s}
    cooldown: 12s

  standstill:
    windup: 4s
    warning: "{actor} [slow], and [begin] to stop. It stops when you stop!"
    says: "{actor} [stand] still. Whatever you do now, it will do to you."
    reach: self
    own_effects: {in-step: 5s}
    cooldown: 16s

  long-stride:
    windup: 4s
    warning: "{actor} [lift] one leg, for a stride that will end inside {target}!"
    says: "{actor} [put] its foot down."
    stopped_by: leg
    damage: 280%
    verb: overtake
    cooldown: 10s

  shoulder-tap:
    windup: 4s
    warning: "{actor} [raise] a long hand, just behind {target's} shoulder!"
    says: "The hand comes down, like an old friend's."
    damage: 280%
    cooldown: 10s

  emptying:
    windup: 5s
    warning: "{actor} [spread] its arms across the road, to leave nobody on it!"
    says: "For a moment there has never been anyone here."
    reach: foes
    damage: 280%
    verb: unmake
    cooldown: 12s
  last-in-line:
    taken_by_ally: yes
    windup: 4s
    warning: "{actor} [fall] in behind {target}. Someone else must walk last!"
    says: "{actor} [close] the gap."
    damage: 600%
    cooldown: 12s
    weight: 2

items:
  outrider-sword:
    name: an outrider's sword
    level: 20
    description: Wick has sharpened it every night for someone like you.
    material: steel
    weapon: {style: long-blades}

  outrider-knife:
    name: a trace-cutting knife
    level: 20
    description: It cut one pony loose from the caravan.
    material: steel
    weapon: {style: short-blades}

  outrider-mace:
    name: a brake-lever mace
    level: 20
    description: It held a wagon on a mountain, and does not give.
    material: steel
    weapon: {style: small-blunt}

  wolfskin-coat:
    name: a plated wolfskin coat
    level: 20
    description: Three wolves and a stove door.
    material: steel
    weight: 18
    armor: {slot: body}

  guard-halberd:
    name: a rimed halberd
    level: 20
    description: The frost on it grows back.
    material: steel
    weapon: {style: polearms}

  churn-staff:
    name: a giant's butter paddle
    level: 20
    description: It leaves a pattern of a thistle.
    material: wood
    weapon: {style: large-blunt}

  worm-bow:
    name: a worm-rib bow
    level: 20
    description: Clear as glass, and it sings in the wind.
    material: bone
    weapon: {style: bows}

  ice-axe:
    name: a swallowed ice axe
    level: 20
    description: The wrist loop is still buckled.
    material: steel
    weapon: {style: axes}

  ibex-horn:
    name: a ridged ibex horn
    level: 22
    description: Apothecaries grind it for people afraid of heights.

  wolf-pelt:
    name: a snow wolf pelt
    level: 23
    description: Put it down on snow, and you have lost a good deal of money.

  trail-sword:
    name: the sword Homecoming
    level: 20
    description: Carried by someone on a road in the north, who nearly made it.
    material: starmetal
    enchantment: 3
    weapon: {style: long-blades}

  survey-spike:
    name: the Pathfinder's survey spike
    level: 20
    description: The first mark of the Trail was scratched with it, and the last.
    material: starmetal
    enchantment: 3
    keywords: [dagger]
    weapon: {style: short-blades}

  pathfinder-crowbar:
    name: the Pathfinder's short crowbar
    level: 20
    description: She threw it, at the end. It has been lodged in the thing ever since.
    material: starmetal
    enchantment: 3
    weapon: {style: small-blunt}

  follower-boots:
    name: the Follower's boots
    level: 20
    description: They are exactly your size.
    enchantment: 3
    armor: {slot: feet}

  seventh-waystone:
    name: the seventh waystone
    description: >-
      SEVEN. It is penned. If you can stand here and read, you have done what I could not. Tell the
      Abbess it is morning. Tell the miners to lay the stones. Tell the inn that they may clear the
      table. M.O.
    keywords: [stone, words]
    room_line: The seventh waystone stands at the edge of the road.
    fixed: yes

  paving-stone:
    name: a paving stone
    description: It has a rut across one face, and a brown thumbprint on another.
    weight: 8
    value: 0

  wagon-key:
    name: a key on a pony's bridle ring
    description: It is worn thin from being held.
    weight: 0.1
    value: 0

  parcel-crate:
    name: a crate of parcels
    description: Each is addressed to somebody in Trailsend, and marked SORRY IT IS LATE.
    fixed: yes
    container: {holds: 60, starts: closed}

  frozen-orange:
    name: a frozen orange
    level: 19
    description: It is the last one from the other side.
    value: 20
    potion: {heals: 110-140, essence: 40-60}

  rider-ring:
    name: a rider's horsehair ring
    level: 19
    description: He plaited it on the way down, to have something to look at.
    value: 140
    armor: {slot: ring}
    statistics: {coordination: 4, intuition: 4}

flags:
  fire-lit: forever
  cairn-built: forever

quests:
  stone:
    name: The Seventh Waystone
    giver: {room: threshold}
    receiver: {item: seventh-waystone}
    requires: level above 14
    offer: >-
      There is one stone left, at the top of the pass, and one piece of road. It is work for level
      20, and for friends.
    goals: {kill: follower}
    reminder: You cannot read with that behind you.
    thanks: You copy it down. Then you take a few steps along the road, and nothing else does.
    reward: {experience: 3000}
    next: abbey/morning

  fire:
    name: A Place Kept
    giver: hermit
    requires: level above 15
    offer: >-
      They never lit their fire, for fear that we should see it and come. I would like them to have
      it now. And look in the parcel wagon, would you? I want to know if they said anything.
    goals:
      - {flag: fire-lit, says: "`light fire` at the lead wagon", room: lead-wagon}
      - {visit: mail-wagon}
    reminder: West of the White Field. They will try to stop you; it is nothing personal.
    thanks: >-
      Because I was lightest. Well, I was. I was very light. I could see the smoke from here, you
      know. It went straight up.
    reward: {experience: 1400, items: rider-ring}

  cairn:
    name: The Forty-First Cairn
    giver: hermit
    requires: level above 15
    offer: >-
      She started one for herself, and ran out of time. It wants two more stones, and I think they
      should be road. There are some on the switchbacks that I cannot lift any more.
    goals:
      - flag: cairn-built
        says: Carry two paving stones from the Switchbacks, and `build cairn`
        room: cairns
    reminder: Rut side up. She would notice.
    thanks: Then that is everybody. I shall do my own when it comes to it. I have the stones picked.
    reward: {coins: 600, experience: 1400}

spawns:
  - {creature: scree-ibex, room: scree, count: 3, respawn: 1m}
  - {creature: scree-ibex, room: moraine, respawn: 1m}
  - {creature: scree-ibex, room: switchbacks, respawn: 1m}
  - {creature: snow-wolf, room: tarn, count: 2, respawn: 1m}
  - {creature: snow-wolf, room: snowfield, respawn: 1m}
  - {creature: bone-vulture, room: bone-ledge, respawn: 1m}
  - {creature: bone-vulture, room: eyrie, count: 2, respawn: 1m}
  - {creature: frozen-guard, room: caravan, count: 3, respawn: 1m}
  - {creature: frozen-guard, room: cairns, respawn: 1m}
  - {creature: frost-giant, room: icefall, count: 2, respawn: 1m}
  - {creature: frost-giant, room: ice-cave, count: 2, respawn: 1m}
  - {creature: weather-worker, room: lead-wagon, count: 3, respawn: 1m}
  - {creature: ice-worm, room: crevasse, count: 3, respawn: 1m}
  - {creature: ice-worm, room: ice-cave, respawn: 1m}
  - {creature: gray-walker, room: last-mile, count: 2, respawn: 1m}
  - {creature: gray-walker, room: cairns, respawn: 1m}
  - {creature: gray-walker, room: saddle, count: 2, respawn: 1m}
  - {creature: follower, room: summit, respawn: 20m}
  - {creature: hermit, room: refuge}
  - {item: paving-stone, room: switchbacks, count: 2, respawn: 30s}
  - {item: parcel-crate, room: mail-wagon, contents: frozen-orange, respawn: 30m}
  - {item: seventh-waystone, room: summit}
