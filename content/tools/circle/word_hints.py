"""Tables for guessing a body, build or weapon style from the words of a name."""

from collections.abc import Iterable, Mapping


def _table(**groups: str) -> dict[str, str]:
    return {word: key.replace("_", "-") for key, words in groups.items() for word in words.split()}


BODIES = _table(
    humanoid="""man woman boy girl child person lady lord king queen prince princess knight guard
        captain sir soldier warrior thief priest priestess mage wizard witch druid monk merchant
        keeper master trainer tamer slayer hunter rider handler trader seller farmer herder shepherd
        servant slave maid wife human elf dwarf gnome halfling hobbit orc goblin troll ogre demon
        zombie skeleton golem statue god goddess shaman cultist chief hood folk humanoid imp
        kobold gnoll hobgoblin bugbear giant minotaur centaur satyr vampire ghoul mummy lich devil
        angel fairy pixie sprite nymph dryad gremlin drow""",
    quadruped="""rat mouse mice dog puppy pup hound hellhound fido beagle terrier rottweiler mastiff
        poodle mutt wolf wolves warg worg fox jackal coyote hyena cat kitten bobcat wildcat lynx
        lion lioness tiger panther leopard cougar jaguar cheetah bear cub boar pig piglet hog sow
        cow bull calf ox oxen bison buffalo yak horse warhorse pony mare stallion steed foal colt
        mule donkey camel zebra unicorn pegasus deer doe stag buck fawn elk moose antelope gazelle
        goat sheep lamb ewe ram rabbit bunny hare squirrel chipmunk badger weasel ferret otter
        beaver raccoon skunk mole porcupine hedgehog rodent lizard gecko iguana salamander basilisk
        crocodile alligator frog toad turtle tortoise elephant mammoth rhino rhinoceros hippo
        giraffe beast pitbeast manticore chimera sphinx griffin griffon gryphon""",
    serpent="""snake serpent viper cobra python adder asp boa anaconda rattlesnake worm earthworm
        sandworm eel leech slug maggot larva naga""",
    bird="""bird sparrow robin crow raven hawk eagle falcon owl vulture buzzard condor duck duckling
        goose geese swan chicken hen rooster chick turkey gull seagull pigeon dove parrot peacock
        pheasant heron pelican penguin ostrich finch jay bluejay canary songbird blackbird bluebird
        hummingbird woodpecker phoenix roc cockatrice bat""",
    insect="""insect bug ant bee wasp hornet beetle scarab spider tarantula arachnid centipede
        millipede fly firefly dragonfly butterfly moth mosquito gnat flea tick roach cockroach
        cricket grasshopper locust mantis termite caterpillar""",
    crab="crab lobster crayfish scorpion shrimp",
    fish="""fish shark trout salmon pike carp bass cod tuna catfish goldfish swordfish piranha
        barracuda minnow dolphin whale orca stingray""",
    dragon="dragon drake wyrm wyvern hydra dracolich",
    plant="""tree treant ent oak willow sapling plant vine bush shrub weed flower cactus fungus
        mushroom myconid""",
    formless="""blob slime slimeball ooze jelly jellyfish pudding mold mould cube elemental mist fog
        cloud vapor smoke wisp swarm vortex whirlwind ghost spectre specter wraith phantom""",
)

BUILDS = _table(
    weak="""child baby toddler infant kitten puppy duckling chick lamb rabbit bunny squirrel
        chipmunk mouse sparrow butterfly beggar""",
    shelled="turtle tortoise crab lobster beetle scarab scorpion golem gargoyle statue",
    brute="ogre troll giant ettin cyclops minotaur bear bull elephant mammoth",
    nimble="thief assassin rogue ninja pickpocket cat panther cheetah fox weasel bat pixie sprite",
    caster="""mage archmage magician wizard witch warlock sorcerer sorceress necromancer enchanter
        enchantress lich shaman druid priest priestess cleric""",
)
CLERGY = frozenset({"priest", "priestess", "cleric"})

STYLES = _table(
    short_blades="dagger knife dirk stiletto shortsword kris shiv scalpel razor sickle cleaver",
    long_blades="""sword longsword broadsword greatsword claymore scimitar sabre saber katana rapier
        cutlass falchion machete""",
    small_blunt="club mace hammer warhammer cudgel flail morningstar whip sceptre scepter rod",
    large_blunt="staff quarterstaff maul sledge sledgehammer",
    axes="axe ax battleaxe handaxe hatchet tomahawk pickaxe",
    polearms="""spear pike halberd bardiche lance glaive trident pitchfork javelin scythe polearm
        harpoon""",
    bows="bow longbow shortbow crossbow sling",
    brawling="knuckles cestus",
)

DOOR_WORDS = _table(
    noun="""door gate grate grating trapdoor hatch portcullis curtain panel drawbridge window
        manhole lid""",
    adjective="""wooden wood oak oaken iron steel stone metal brass bronze copper gold golden silver
        marble glass crystal black white red green blue large huge big small tiny heavy old rusty
        secret hidden double front back trap cell""",
)

ATTACKS = {
    1: ("sting", "pierce"),
    2: ("whip", "slash"),
    3: ("slash", "slash"),
    4: ("bite", "pierce"),
    5: ("bludgeon", "crush"),
    6: ("crush", "crush"),
    7: ("pound", "crush"),
    8: ("claw", "slash"),
    9: ("maul", "crush"),
    10: ("thrash", "crush"),
    11: ("pierce", "pierce"),
    12: ("blast", "crush"),
    13: ("punch", "crush"),
    14: ("stab", "pierce"),
}
"""The verb and damage type of each attack type; 0 is a plain hit."""


def suggested(table: Mapping[str, str], words: Iterable[str]) -> str | None:
    """Return the table's value for the first word that it has, in the singular or plural."""
    forms = (form for word in words for form in (word, word.removesuffix("s")))
    return next((table[form] for form in forms if form in table), None)
