"""What a player does to those who answer: talking, asking, reading and giving."""

from collections import Counter
from collections.abc import Mapping

from content.schema.triggers import Trigger, significant_words, speech_words
from content.text.messages import Message
from world.model.entities import Character, Creature, Item
from world.model.facts import Notice
from world.model.facts.stories import (
    Addressed,
    OfferedTopics,
    Said,
    Surrendered,
)
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.restrictions import blocking_effect, check_able
from world.stories import quests
from world.stories.goals import Deed, items_wanted
from world.stories.item_exchange import hindrance_to, surrender
from world.stories.reaction_matching import matches
from world.stories.reaction_owners import source_of
from world.stories.reactions import set_off
from world.stories.text_variants import topics_for

GREETING = "hello"
SHORTEST_PREFIX = 3


def is_talkative(world: World, creature: Creature) -> bool:
    definition, source = creature.type.definition, source_of(creature)
    has_quests = source in world.catalog.quests_by_giver or source in world.catalog.quests_by_receiver
    triggers = (when for reaction in definition.reactions for when in reaction.when)
    has_topics = bool(definition.talk) or any(variant.talk for variant in definition.variants)
    return has_topics or has_quests or any(when.event in ("talk", "ask") for when in triggers)


def _check_listening(player: Character, creature: Creature) -> None:
    check_able(player, "acting")
    name = creature.names.name
    if player.target:
        raise Refusal("talk-in-fight")
    if creature.target:
        raise Refusal("talk-creature-fighting", name=name)
    if effect := blocking_effect(creature, "acting"):
        raise Refusal("talk-creature-unable", name=name, effect=effect.name)


def _answer(world: World, player: Character, creature: Creature, text: str) -> None:
    text = text.replace("{target}", player.name)
    world.emit(Said(player, creature.names.name, text, (player,)))


def _offer_topics(
    world: World, player: Character, creature: Creature, topics: Mapping[str, str]
) -> None:
    """Each goes by its first word. What only a reaction answers stays a secret."""
    if named := tuple(key.split()[0] for key in topics if GREETING not in key.split()):
        world.emit(OfferedTopics(player, creature, named))


def _on_topic(asked: tuple[str, ...], topics: Mapping[str, str]) -> str | None:
    """The one with most of the words asked or, if none has any, that one of them starts."""

    def shared(key: str) -> tuple[int, int]:
        words = speech_words(key)
        starts = (start for start in asked if len(start) >= SHORTEST_PREFIX)
        begun = sum(word.startswith(start) for start in starts for word in words)
        return len({*asked} & {*words}), begun

    best = max(topics, key=shared, default=None)
    return topics[best] if best is not None and any(shared(best)) else None


def talk(world: World, player: Character, creature: Creature) -> None:
    """Its greeting makes way for thanks or a reminder."""
    _check_listening(player, creature)
    room, before = player.room, len(world.unheard)
    world.emit(Addressed(player, creature, is_question=False))
    topics = topics_for(world, player, creature)
    found = matches(world, [creature], room, "talk", [player])
    greeting = next((text for key, text in topics.items() if GREETING in key.split()), "")
    pending = (world.catalog.quests[one] for one in quests.to_finish(world, player, creature))
    has_business = quests.ready_for(world, player, creature) or any(q.reminder for q in pending)
    if greeting and not has_business:
        _answer(world, player, creature, greeting)
    has_advanced = quests.advance(world, Deed(player, "talk", creature.type.id))
    quests.approach(world, player, creature)
    quests.finish_unattended(world, player, quietly=not has_advanced)
    if len(world.unheard) == before + 1 and not found and not topics:
        world.emit(Notice(player, Message("says-nothing"), target=creature))
    _offer_topics(world, player, creature, topics_for(world, player, creature))
    set_off(world, found, room)


def ask(world: World, player: Character, creature: Creature, subject: str) -> None:
    _check_listening(player, creature)
    asked, topics = significant_words(subject), topics_for(world, player, creature)

    def fits(trigger: Trigger) -> bool:
        return {*trigger.words} <= {*asked}

    found = matches(world, [creature], player.room, "ask", [player], fits)
    world.emit(Addressed(player, creature, is_question=True))
    if text := _on_topic(asked, topics):
        _answer(world, player, creature, text)
    elif not found:
        world.emit(Notice(player, Message("knows-nothing"), target=creature))
        _offer_topics(world, player, creature, topics)
    set_off(world, found, player.room)


def has_business(world: World, player: Character, owner: Creature | Item) -> bool:
    """Whether talking to it or reading it would start or end a quest."""
    return bool(quests.ready_for(world, player, owner) or quests.on_offer(world, player, owner))


def read(world: World, player: Character, item: Item) -> None:
    check_able(player, "seeing")
    if player.target and has_business(world, player, item):
        raise Refusal("read-in-fight")
    quests.approach(world, player, item)


def give_to(world: World, player: Character, creature: Creature, item: Item) -> None:
    """A creature takes only what a quest or a reaction has a use for, so nothing is lost."""
    _check_listening(player, creature)
    type_id = item.type.id
    open_quests = quests.to_finish(world, player, creature)
    open_quests += quests.on_offer(world, player, creature)
    if any(type_id in items_wanted(world.catalog.quests[one]) for one in open_quests):
        quests.approach(world, player, creature)
        return
    room = player.room
    found = matches(world, [creature], room, "give", [player], lambda on: on.words == (type_id,))
    price = sum((match.reaction.price for match in found), Counter([type_id]))
    gifts = [gift for match in found for gift in match.reaction.gifts]
    if not found:
        world.emit(Notice(player, Message("declined", item=item.definite_name), target=creature))
    elif hindrance := hindrance_to(world, player, price, gifts):
        world.emit(hindrance)
    else:
        world.emit(Surrendered(player, item, 1))
        surrender(world, player, item)
        set_off(world, found, room)
