"""Takes one option of a pick: a talent, a boon, or an item as a reward."""

from content.text.messages import Message
from world.characters.picks import count_reward, set_boons
from world.items.inventory import check_can_carry
from world.items.placement import make_item
from world.model.entities import Character
from world.model.facts import Notice
from world.model.perks import Pick
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.perks import talents_held
from world.rules.sheets import update_sheet


def take_option(world: World, character: Character, pick: Pick, option: str) -> None:
    """Give the character an option of one of its `open_picks`, which closes that pick."""
    if character.combat.target:
        raise Refusal("choose-in-fight")
    if pick.kind == "reward":
        check_can_carry(world, character, world.item_type(option))
        count_reward(character, pick.source, -1)
        name = make_item(world, option, character, "reward").name
    elif pick.kind == "boon":
        name = world.base.perks[option].name
        set_boons(world, character, (*character.boons, option))
    else:
        name = world.base.perks[option].name
        held = talents_held(world.base, character).values()
        update_sheet(world.base, character, talents=(*held, option))
    message_id = "chose-reward" if pick.kind == "reward" else "chose-perk"
    world.emit(Notice(character, Message(message_id, name=name), "good"))
