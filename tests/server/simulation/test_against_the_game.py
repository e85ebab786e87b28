"""The play that a search finds is typed into the real game, and must do as well as it says."""

import pytest

from server.simulation.play_as_commands import party_lines
from tests.server.harness import running, tick
from tests.world.simulation.den import question, with_creatures
from world.places.character_snapshot import capture_character, restore_character
from world.places.presence import enter, leave, remove_creature
from world.places.spawns import make_creature, open_room
from world.rules.sheets import update_sheet
from world.simulation.players.perception import ScreenReading
from world.simulation.players.player import Controls
from world.simulation.runner.fights import run_fights
from world.simulation.runner.results import Results
from world.simulation.search import best_play

SEEDS = range(0, 60, 2)
"""On even seeds the player strikes first, as one who types `kill` does."""
SLOTS = ("body", "head", "arms", "hands", "legs", "feet", "shield")
GEAR = ("sabre", *(f"{slot}plate" for slot in SLOTS))
CREATURES = (
    f"keeper: {{name: a keeper, level: 1, shop: {{sells: [tonic, {', '.join(GEAR)}]}}}}, "
    "ogre: {name: an ogre, level: 3, health: 240, weapon: {damage: 18-30},"
    " moves: [heavy-blow, overhead-swing], experience: 0}"
)
ARMOR = "".join(
    f"  {slot}plate: {{name: a {slot}plate, armor: {{slot: {slot}}}}}\n" for slot in SLOTS
)
ITEMS = (
    "spawns: [{creature: keeper, room: gate}]\nitems:\n"
    "  tonic: {name: a tonic, potion: {heals: 25}}\n"
    f"  sabre: {{name: a sabre, weapon: {{style: long-blades}}}}\n{ARMOR}"
)


class TypedControls(Controls):
    """Types each command at a terminal."""

    def __init__(self, terminal):
        super().__init__(terminal.stage.game.world, terminal.character)
        self.type = terminal.send

    def set_aggression(self, aggression):
        self.type(f"aggression {aggression}")

    def set_aim(self, aim):
        self.type(f"aim {aim or 'none'}")

    def use(self, reply, target):
        self.type(str(reply))


async def prepare(ann, lines, level):
    """Make a new character an untrained one of this level, and type the play's lines."""
    world, character = ann.stage.game.world, ann.character
    await ann.type("drop all", "remove all", "drop all")
    character.progress.skills, character.progress.coins = {"targeting": 1}, 10_000
    update_sheet(world.base, character, level=level)
    for line in lines:
        await ann.type(line)
    character.health = character.stats.max_health


async def fight_live(ann, matchup, play):
    """Fight the ogre again and again. Returns whether each fight was won, and its ticks."""
    game, character = ann.stage.game, ann.character
    world, snapshot = game.world, capture_character(game.world, character)
    room, fights = open_room(world, "den/gate"), []
    reading = ScreenReading(matchup.arena, matchup.foes.members, lambda *_: TypedControls(ann))
    for seed in SEEDS:
        world.dice.seed(seed)
        ogre = make_creature(world, world.creature_type("den/ogre"))
        enter(world, ogre, room, "teleport")
        reading.begin(world, [character], [ogre], play, seed)
        await ann.type("kill ogre")
        start = world.tick
        while character.combat.target:
            await tick(game)
            while reading.unread and reading.unread[0][0] <= world.tick:
                reading.read_next()
        fights.append((not world.is_present(ogre), world.tick - start))
        if world.is_present(ogre):
            remove_creature(world, ogre, "teleport")
        leave(world, character, "teleport")
        world.tick += 100  # Long enough to be ready for the next swing.
        restore_character(world, character, snapshot, "test")
        enter(world, character, room, "teleport")
    return fights


@pytest.mark.parametrize("kind", ["tactics", "reflex", "attentive"])
async def test_the_play_that_is_found_does_as_well_in_the_game(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(best_play, "FIGHTS_PER_ALTERNATIVE", 1)
    files = with_creatures(CREATURES, ITEMS)
    pins = {"carry": [*GEAR, "tonic=2"], "stat": ["strength=72"]}
    asked = question("human-warrior:3", "ogre", files, play=kind, **pins)
    matchup = asked.matchup
    play = best_play.find_best_play(matchup, asked.search)
    simulated = run_fights(matchup, play, SEEDS)
    assert 0.15 < Results.of(simulated).win_rate < 0.85

    async with running(tmp_path, files.catalog) as stage:
        ann = await stage.sign_up("Ann")
        [lines] = party_lines(matchup.arena, matchup.party, play)
        await prepare(ann, lines.before_the_fight, 3)
        trained = {name: rank for name, rank in play[0].fighter.skills if rank}
        assert (ann.character.progress.skills, ann.character.tactics) == (trained, play[0].tactics)
        assert {item.type.id for item in ann.character.equipment.values()} == {
            f"den/{one}" for one in GEAR
        }
        live = await fight_live(ann, matchup, play)

    # With the same dice, a fight ends on the same tick.
    assert [(fight.ending == "wins", fight.ticks) for fight in simulated] == live
