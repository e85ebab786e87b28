"""Talking to creatures, asking them about topics, giving them items, and reading quest items."""

from collections import Counter
from collections.abc import Mapping

from content.schema.triggers import Trigger, significant_words, speech_words
from content.text.messages import Message
from world.model.entities import Character, Creature, Item
from world.model.facts import Notice
from world.model.facts.stories import Addressed, HandedOver, OfferedTopics, Said
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.restrictions import blocking_effect, check_able
from world.stories import quests
from world.stories.goals import GoalEvent, required_items
from world.stories.item_exchange import take_item, trade_obstacle
from world.stories.reaction_matching import matching_reactions
from world.stories.reaction_owners import source_of
from world.stories.reactions import start_reactions
from world.stories.text_variants import topics_for

GREETING = "hello"
SHORTEST_PREFIX = 3


def is_talkative(world: World, creature: Creature) -> bool:
    """Return whether the creature has any topic, quest or reaction for a player who talks to it."""
    definition, source = creature.type.definition, source_of(creature)
    has_quests = (
        source in world.catalog.quests_by_giver or source in world.catalog.quests_by_receiver
    )
    triggers = (when for reaction in definition.reactions for when in reaction.when)
    has_topics = bool(definition.talk) or any(variant.talk for variant in definition.variants)
    return has_topics or has_quests or any(when.event in ("talk", "ask") for when in triggers)


def _check_listening(player: Character, creature: Creature) -> None:
    check_able(player, "acting")
    name = creature.names.name
    if player.combat.target:
        raise Refusal("talk-in-fight")
    if creature.combat.target:
        raise Refusal("talk-creature-fighting", name=name)
    if effect := blocking_effect(creature, "acting"):
        raise Refusal("talk-creature-unable", name=name, effect=effect.name)


def _answer(world: World, player: Character, creature: Creature, text: str) -> None:
    text = text.replace("{target}", player.name)
    world.emit(Said(player, creature.names.name, text, (player,)))


def _offer_topics(
    world: World, player: Character, creature: Creature, topics: Mapping[str, str]
) -> None:
    """List the creature's topics for the player, each by its first word.

    Subjects that only a reaction answers are left out, and so stay secret.
    """
    if named := tuple(key.split()[0] for key in topics if GREETING not in key.split()):
        world.emit(OfferedTopics(player, creature, named))


def _best_topic_text(asked: tuple[str, ...], topics: Mapping[str, str]) -> str | None:
    """Return the text of the topic that best matches the words asked, or None.

    Whole words count first, and then the starts of words.
    """

    def shared(key: str) -> tuple[int, int]:
        words = speech_words(key)
        starts = (start for start in asked if len(start) >= SHORTEST_PREFIX)
        begun = sum(word.startswith(start) for start in starts for word in words)
        return len({*asked} & {*words}), begun

    best = max(topics, key=shared, default=None)
    return topics[best] if best is not None and any(shared(best)) else None


def talk(world: World, player: Character, creature: Creature) -> None:
    """Talk to a creature, which greets the player, deals with quests and lists its topics.

    It skips its greeting when it has thanks or a reminder to give.
    """
    _check_listening(player, creature)
    room = player.room
    world.emit(Addressed(player, creature, is_question=False))
    topics = topics_for(world, player, creature)
    found = matching_reactions(world, [creature], room, "talk", [player])
    greeting = next((text for key, text in topics.items() if GREETING in key.split()), "")
    pending = (
        world.catalog.quests[one] for one in quests.quests_ending_at(world, player, creature)
    )
    has_quest_text = quests.quests_ready_at(world, player, creature) or any(
        q.reminder for q in pending
    )
    with world.events.collect() as responses:
        if greeting and not has_quest_text:
            _answer(world, player, creature, greeting)
        has_advanced = quests.advance(world, GoalEvent(player, "talk", creature.type.id))
        quests.update_quests_at(world, player, creature)
        quests.auto_finish(world, player, quietly=not has_advanced)
    if not responses and not found and not topics:
        world.emit(Notice(player, Message("says-nothing"), target=creature))
    _offer_topics(world, player, creature, topics_for(world, player, creature))
    start_reactions(world, found, room)


def ask(world: World, player: Character, creature: Creature, subject: str) -> None:
    """Ask a creature about a subject, which one of its topics or reactions may answer."""
    _check_listening(player, creature)
    asked, topics = significant_words(subject), topics_for(world, player, creature)

    def fits(trigger: Trigger) -> bool:
        return {*trigger.words} <= {*asked}

    found = matching_reactions(world, [creature], player.room, "ask", [player], fits)
    world.emit(Addressed(player, creature, is_question=True))
    if text := _best_topic_text(asked, topics):
        _answer(world, player, creature, text)
    elif not found:
        world.emit(Notice(player, Message("knows-nothing"), target=creature))
        _offer_topics(world, player, creature, topics)
    start_reactions(world, found, player.room)


def has_quest_action(world: World, player: Character, owner: Creature | Item) -> bool:
    """Return whether talking to the creature, or reading the item, would begin or end a quest."""
    return bool(
        quests.quests_ready_at(world, player, owner)
        or quests.quests_offered_by(world, player, owner)
    )


def read(world: World, player: Character, item: Item) -> None:
    """Begin and finish the quests that belong to an item which the player reads."""
    check_able(player, "seeing")
    if player.combat.target and has_quest_action(world, player, item):
        raise Refusal("read-in-fight")
    quests.update_quests_at(world, player, item)


def give_to(world: World, player: Character, creature: Creature, item: Item) -> None:
    """Give an item to a creature. It declines unless a quest or a reaction uses the item."""
    _check_listening(player, creature)
    type_id = item.type.id
    open_quests = quests.quests_ending_at(world, player, creature)
    open_quests += quests.quests_offered_by(world, player, creature)
    if any(type_id in required_items(world.catalog.quests[one]) for one in open_quests):
        quests.update_quests_at(world, player, creature)
        return
    room = player.room
    found = matching_reactions(
        world, [creature], room, "give", [player], lambda on: on.words == (type_id,)
    )
    price = sum((match.reaction.price for match in found), Counter([type_id]))
    gifts = [gift for match in found for gift in match.reaction.gifts]
    if not found:
        world.emit(Notice(player, Message("declined", item=item.definite_name), target=creature))
    elif obstacle := trade_obstacle(world, player, price, gifts):
        world.emit(obstacle)
    else:
        world.emit(HandedOver(player, item, 1))
        take_item(world, player, item)
        start_reactions(world, found, room)
