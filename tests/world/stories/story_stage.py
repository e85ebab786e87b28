"""A stage with shortcuts for the tests of reactions, talk and quests."""

from tests.worlds import Stage, small_catalog
from world.fighting.actions import attack
from world.fighting.health import hurt
from world.model.entities import Creature
from world.model.facts.stories import Spoke
from world.places.movement import walk
from world.places.presence import enter
from world.places.spawns import make_creature
from world.stories import builder_verbs, talk

HARMLESS = "level: 1, health: 1000, weapon: {rating: -300, damage: 1}, armor: {rating: 0}, pdr: 0"


class StoryStage(Stage):
    """A stage whose action methods each return the text that the player read as a result."""

    def __init__(self, zone, world="{}"):
        super().__init__(small_catalog(world, zone.replace("HARMLESS", HARMLESS)))

    def spawn(self, type_id, room="hall"):
        creature = make_creature(self.world, self.world.creature_type(f"keep/{type_id}"))
        enter(self.world, creature, self.room(room), "teleport")
        self.world.publish()
        return creature

    def all(self, type_id):
        creatures = (one for one in self.world.actors.values() if isinstance(one, Creature))
        return [creature for creature in creatures if creature.type.id == f"keep/{type_id}"]

    def carried(self, player, type_id):
        return sum(item.type.id == f"keep/{type_id}" for item in player.items.values())

    def do(self, player, action, *arguments):
        self.seen_by(player)
        action(self.world, player, *arguments)
        return self.seen_by(player)

    def go(self, player, *ways):
        return "\n".join(self.do(player, walk, way) for way in ways)

    def talk(self, player, creature):
        return self.do(player, talk.talk, creature)

    def use(self, player, line):
        return self.do(player, builder_verbs.use_verb, *line.partition(" ")[::2])

    def say(self, player, text):
        return self.do(player, lambda world, speaker: world.emit(Spoke(speaker, text)))

    def slay(self, player, creature):
        return self.do(player, lambda world, slayer: hurt(world, creature, creature.health, slayer))

    def wound(self, player, creature, health):
        """Set the creature's health, and let the player's next swing take it just below that."""
        creature.health = health
        if player.combat.target is not creature:
            return self.do(player, attack, creature)
        self.wait(2)
        return self.seen_by(player)
