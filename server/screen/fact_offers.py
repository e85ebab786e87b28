"""The choices that a player is offered because of a fact, rather than in reply to a command."""

from collections.abc import Sequence

from content.text.phrases import capitalised
from server.screen.descriptions.perks import describe_pick, pick_options, pick_title
from server.screen.gmcp.offers import Choice
from server.screen.typed_names import exact_name
from server.screen.view import View
from world.model.entities import Actor
from world.model.facts.stories import OfferedTopics
from world.model.perks import Pick


def offer_to_join(view: View, host: Actor) -> None:
    """Offer the ways of accepting an invitation to a group."""
    text, name = view.world.base.message_text, host.name
    choices = [
        Choice(text("offer-join"), f"group {name.lower()}"),
        Choice(text("offer-join-and-follow", name=name), f"follow {name.lower()}"),
    ]
    view.offer(text("offer-invitation", name=name), choices)


def offer_topics(view: View, fact: OfferedTopics) -> None:
    """Offer to ask a creature about each of its topics."""
    if view.takes_offers:
        ask = f"ask {exact_name(fact.target)} about"
        choices = [Choice(capitalised(topic), f"{ask} {topic}") for topic in fact.topics]
        title = view.world.base.message_text("offer-topics", name=fact.target.names.name)
        view.offer(title, choices, stays=True)


def show_picks(view: View, picks: Sequence[Pick]) -> None:
    """Write out the options of each pick, and offer those of the first."""
    for pick in picks:
        view.write(describe_pick(view.world, view.character, pick))
    offer_pick(view, picks[0])


def offer_pick(view: View, pick: Pick | None) -> None:
    """Offer the options of a pick. With None, close the last offer."""
    if pick is None:
        view.offer("", [])
    elif view.takes_offers:
        options = pick_options(view.world, view.character, pick)
        choices = [Choice(one.name, f"choose {one.word}", one.description) for one in options]
        view.offer(pick_title(view.world, pick), choices, stays=True)
