"""The commands `talents`, `choose` and `retrain`."""

from collections.abc import Sequence

from content.text.messages import Message
from content.text.phrases import listed
from server.commands.framework.registry import command
from server.game import word_matching
from server.game.player import Player
from server.screen.descriptions.perks import (
    as_choice_word,
    describe_perk,
    option_line,
    pick_options,
)
from server.screen.expedition_ways import show_ways
from server.screen.fact_offers import offer_pick, show_picks
from server.screen.gmcp.offers import Choice
from world.characters import training
from world.characters.picks import open_picks
from world.items.choosing import take_option
from world.model.perks import Pick
from world.model.refusal import Refusal
from world.rules.unit_messages import coins_amount


@command("Character", "perks", works_unseen=True)
def talents(player: Player, text: str) -> None:
    """See your perks, from talents and from gear, and any talent that you have yet to `choose`.

    Of the talents that your calling offers at one level, you can have one. `why` shows each perk
    that counted in a blow, and `odds` includes them.
    """
    base, character = player.world.base, player.character
    if held := character.stats.perks:
        player.tell("talents-held")
        for perk in held.perks:
            player.view.write(option_line(base, perk.name, describe_perk(base, perk)))
    offered = base.talents.get(character.progress.calling, {})
    if picks := [pick for pick in open_picks(player.world, character) if pick.kind == "talent"]:
        show_picks(player.view, picks)
    elif level := next((level for level in offered if level > character.level), None):
        names = listed([base.perks[talent].name for talent in offered[level]], "or")
        player.tell("talents-next", level=level, names=names, tone="quiet")
    elif not (offered or held):
        player.tell("talents-none")


@command("Character")
def choose(player: Player, text: str) -> None:
    """Choose a talent, a boon, or your reward for a boss. The choice waits until you make it.

    choose            lists all that waits for you
    choose opportunist
    """
    world, character = player.world, player.character
    picks = open_picks(world, character)
    if not picks:
        raise Refusal("choose-nothing")
    if not text:
        show_picks(player.view, picks)
        return
    pick, option = _find_option(player, picks, as_choice_word(text))
    take_option(world, character, pick, option)
    offer_pick(player.view, next(iter(open_picks(world, character)), None))
    if pick.kind == "boon":
        world.publish()
        show_ways(player.view)


def _find_option(player: Player, picks: Sequence[Pick], typed: str) -> tuple[Pick, str]:
    """Return the option that is named in full, or by the start of any word of its name."""
    options: dict[str, tuple[Pick, str]] = {}
    for pick in picks:
        for option in pick_options(player.world, player.character, pick):
            options.setdefault(option.word, (pick, option.id))
    matches = [word for word in options if typed and f"-{typed}" in f"-{word}"]
    if matches and typed not in options:
        return options[word_matching.single_match(matches, Message("pick-noun"))]
    return options[word_matching.choose(typed, options, Message("pick-noun"))]


@command("Character")
def retrain(player: Player, text: str) -> None:
    """At a trainer, pay to take back your training<talents: or your talents>, and choose anew.

    retrain           says what it costs
    retrain skills    gives back every training point
    <talents:retrain talents   lets you choose your talents again>
    <talents:retrain all       does both, for the same price>
    """
    world, character = player.world, player.character
    labels = {"skills": "retrain-skills"}
    if world.base.talents:
        labels |= {"talents": "retrain-talents", "all": "retrain-all"}
    if text:
        what = word_matching.choose(text, labels, Message("pick-noun"))
        training.retrain(world, character, skills=what != "talents", talents=what != "skills")
        return
    price = player.message_text(coins_amount(world.base.growth.retraining.at(character.level)))
    player.tell("retrain-terms", price=price)
    choices = [
        Choice(player.message_text(label), f"retrain {what}", note=price)
        for what, label in labels.items()
    ]
    player.offer(player.message_text("retrain-title"), choices)
