"""Every quest of the shipped world can be finished by what it says to type, and the town notices.

Walking and fighting have tests of their own, so here the player is carried, and wins at once.
"""

from content.catalog.story_references import story_references
from tests.helpers import flowed
from tests.server.harness import running
from tests.server.playground import shipped
from world.fighting.health import hurt
from world.items.placement import make_item
from world.model.facts.fighting import Answered
from world.places.movement import transport
from world.places.presence import enter
from world.places.spawns import make_creature, open_room
from world.rules.sheets import update_sheet

# @ goes to a room, ! kills so many of a creature, + finds loot, ? answers a wind-up,
# ^ gains levels, ~ waits, and = must be in the last reply. The rest is typed.
STORY = """
@abbey/hospice; talk bolster; =is a quest for level 14 and above; ^16
@town/taproom; talk hob; !cellar/cellar-rat 1; !cellar/alderman 1; talk hob
=New quest: The First Waystone
@town/smithy; talk dunna; @town/loft; search beds; @town/square; mend signpost; look; =all five arms
@town/smithy; talk dunna; @town/map-room; pull knife; west; get all locker; =satchel
@town/yard; talk brack; ?guard; ?guard; ?stop; ?evade; talk brack
@cellar/tollhouse; say I am a pilgrim.; @cellar/lumber-room; east; get all mailbag; read letter
@town/armory; give letter osk
@cellar/nest; read waystone; =ONE. The Trail is not lost; !cellar/barley-mother 1; read waystone
@downs/camp; talk solder; @downs/gibbet; search socks; @downs/rampart; north; get kettle hamper
@downs/mill-cap; burn straw; !downs/scarecrow 1; @downs/camp; talk solder
@downs/ring; !downs/captain-turnpike 1; read stone
@fen/stiltwick; talk tam; say Maren; =A shutter closes; @fen/belfry; ring bell; !fen/peat-man 2
down; west; read register; @fen/stiltwick; say Maren Oake!; talk sedge; talk tam
@fen/sump; !fen/old-grindle 1; read waystone
@wood/lodge; talk ilex; +wood/loaded-die 1; @wood/toadstools; throw knucklebone; @wood/lodge; talk
@wood/earths; wipe feet; west; read roll; @wood/knot; @wood/oak-top; @wood/court
@wood/seat; !wood/lord-justice 1; read waystone
@delving/lamp-room; +delving/brass-tally 5; talk davit; talk gerd; @delving/stope; light fuse
=You have no fuse; @delving/powder; get fuse; @delving/stope; light fuse; ~2; east; get slate
@delving/lamp-room; talk gerd; @delving/office; !delving/overman 1; read waystone
@abbey/hospice; talk bolster; @abbey/graves; lie in grave; ~7; stand; @abbey/choir; say amen
!abbey/cantor 1; @abbey/scriptorium; say Good night.; west; =The Dormitory; @abbey/hospice; talk
@abbey/lantern; talk abbess; =It is not morning; !abbey/abbess 1; read waystone
@pass/refuge; talk wick; @pass/switchbacks; get all stone; @pass/cairns; build cairn
@pass/lead-wagon; light fire; south; @pass/refuge; talk wick
@pass/summit; !pass/follower 1; read waystone; south; =Footprints lead away
@abbey/lantern; tell abbess it is morning; =puts out the great lamp
@delving/office; talk overman; @town/taproom; talk hob; look; =people are actually eating
quests first waystone; =Do not follow. M.O.
^20; @town/gate; read board; !pass/gray-walker 8; +pass/wolf-pelt 4; +pass/ibex-horn 2
!cellar/barley-mother 1; !downs/captain-turnpike 1; !fen/old-grindle 1; !wood/lord-justice 1
!delving/overman 1; !abbey/abbess 1; !pass/follower 1; read board; read board; =taken again in
"""


async def play(stage, player, step):
    world, character = stage.game.world, player.character
    subject, _, number = step[1:].partition(" ")
    match step[0]:
        case "@":
            transport(world, character, open_room(world, subject), "teleport")
        case "!":
            for _ in range(int(number)):
                creature = make_creature(world, world.creature_type(subject))
                enter(world, creature, character.room, "teleport")
                hurt(world, creature, creature.health, character)
                world.publish()
        case "+":
            for _ in range(int(number)):
                make_item(world, subject, character, "loot")
        case "?":
            world.emit(Answered(character, character, "base/heavy-blow", subject, subject, True))
        case "^":
            update_sheet(world.base, character, level=int(subject))
        case "~":
            await stage.pass_time(int(subject))
        case _:
            return await player.type(step)
    world.publish()
    await stage.settle()
    return player.read()


async def test_every_quest_can_be_finished_and_every_door_opened(tmp_path):
    catalog = shipped()
    async with running(tmp_path, catalog) as stage:
        ann, seen = await stage.sign_up("Ann"), ""
        for step in STORY.strip().replace("\n", "; ").split("; "):
            if step[0] == "=":
                assert step[1:] in flowed(seen), seen
            else:
                seen = await play(stage, ann, step)
        done = {
            quest: progress.times_done for quest, progress in ann.character.progress.quests.items()
        }
        assert done == dict.fromkeys(catalog.quests, 1)
        doors = (door for room in catalog.rooms.values() for door in room.doors.values())
        behind = {door.to for door in doors}
        assert behind <= stage.game.world.rooms.keys()
        assert {room.partition("/")[0] for room in behind} == catalog.zones.keys() - {"byways"}

        bob = await stage.sign_up("Bob")
        square = flowed(await bob.type("look"))
        assert "Every bell and saucepan" in square and "being admired" not in square


def test_nothing_that_a_reaction_gives_can_be_sold():
    catalog = shipped()
    gifts = [one for one in story_references(catalog) if one.pays and one.location[0] != "quests"]
    assert gifts and all(catalog.items[gift.target].value == 0 for gift in gifts)


def test_everyone_with_a_name_talks_and_every_outpost_is_a_waypoint():
    catalog = shipped()
    for creature in catalog.creatures.values():
        assert creature.talk or creature.name.startswith(("a ", "an ")), creature.name
    shops = {
        room
        for room, spawns in catalog.spawns.items()
        if any(spawn.creature and catalog.creatures[spawn.creature].shop for spawn in spawns)
    }
    assert {room for room in shops if not room.startswith("town/")} < catalog.waypoints.keys()
