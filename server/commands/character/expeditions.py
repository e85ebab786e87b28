"""The `expedition` command."""

from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import listed
from server.commands.framework.registry import command
from server.game import word_matching
from server.game.game_time import GameTime
from server.game.player import Player
from server.screen.descriptions.perks import as_choice_word
from server.screen.expedition_ways import show_ways
from server.screen.fact_offers import show_picks
from server.screen.gmcp.offers import Choice
from world.characters.picks import open_picks
from world.expeditions.results import best_runs, highest_open_tier, progress_on
from world.expeditions.runs import leave_run, start_run, starts_here
from world.model.expeditions import ExpeditionRun
from world.model.refusal import Refusal
from world.rules.expeditions import run_in
from world.rules.item_holders import everything_in
from world.rules.unit_messages import time_amount

SECONDS_IN_A_DAY = 24 * 60 * 60
_BOARD_HEADINGS = ("place", "party", "tier", "level", "attempt", "time")


@command("Quests")
def expedition(player: Player, text: str, time: GameTime) -> None:
    """Go on a run of private rooms that ends in a boss, alone or with up to three followers.

        expedition            lists them, or shows how your run stands
        expedition start      at an entrance, starts your highest tier
        expedition start 2
        expedition leave
        expedition board

    No one rests or flees on a run, and you can drink only the doses that you are given. Spells and
    boons heal half of a wound at most. After each fight you `choose` a boon, which lasts for the
    run. If you fall, you wait for your group to win. If all fall, you lose nothing but the run.

    Each day's rooms are the same for everyone. Finishing a tier opens the next, and each tier's
    prize is paid once a day. The board ranks by tier, then lower level, fewer attempts and time.
    """
    day, words = time.now() // SECONDS_IN_A_DAY, text.split()
    noun, run = Message("pick-noun"), run_in(player.character.room)
    action = word_matching.choose(words[0], ("start", "leave", "board"), noun) if words else ""
    if action == "leave":
        leave_run(player.world, player.character)
    elif action == "board":
        _write_boards(player, day)
    elif action and run:
        raise Refusal("expedition-already")
    elif action:
        _start(player, words[1:], day)
    elif run:
        _write_run(player, run)
    else:
        _write_list(player, time.now())


def _minutes_and_seconds(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def _known(player: Player) -> list[str]:
    """List the expeditions by level, without those of a draft that the player is not in."""
    world, catalog = player.world, player.world.catalog
    known = [
        key
        for key in catalog.expeditions
        if not catalog.is_draft(key) or starts_here(world, player.character, key)
    ]
    if not known:
        raise Refusal("expedition-world-has-none")
    return sorted(known, key=lambda key: catalog.expeditions[key].level)


def _start(player: Player, words: list[str], day: int) -> None:
    """Start the expedition that is named, or else the one whose entrance this is."""
    world, character, known = player.world, player.character, _known(player)
    tier = word_matching.whole_number(words[-1]) if words else None
    name = as_choice_word(" ".join(words if tier is None else words[:-1]))
    here = [key for key in known if starts_here(world, character, key)]
    if not (here or name):
        raise Refusal("expedition-no-entrance")
    named = {as_choice_word(world.catalog.expeditions[key].name): key for key in (*known, *here)}
    noun = Message("expedition-noun")
    if name:
        key = named[word_matching.choose(name, named, noun)]
    else:
        key = named[
            word_matching.single_match([word for word in named if named[word] in here], noun)
        ]
    start_run(
        world, character, key, highest_open_tier(character, key) if tier is None else tier, day
    )


def _write_list(player: Player, now: int) -> None:
    world, character, text = player.world, player.character, player.message_text
    choices = []
    for key in _known(player):
        one, tier = world.catalog.expeditions[key], highest_open_tier(character, key)
        room = world.catalog.rooms[one.entrance].name
        zone = world.catalog.zone_name(one.entrance.partition("/")[0])
        player.write(one.name, "title")
        if one.description:
            player.write(one.description)
        terms = text("expedition-terms", level=one.level, room=room, zone=zone, tier=tier)
        player.write(terms)
        if paid := progress_on(character, key, now // SECONDS_IN_A_DAY).paid_tier:
            player.tell("expedition-paid-already", tier=paid)
        start = f"expedition start {as_choice_word(one.name)}"
        other = Choice(text("expedition-other-tier"), f"{start} ", to_complete=True)
        is_open = character.level >= one.level and starts_here(world, character, key)
        more = [other] if is_open and tier > 1 else []
        note = text("expedition-tier", tier=tier)
        choices.append(Choice(one.name, start, terms, note, available=is_open, more=more))
    wait = time_amount(SECONDS_IN_A_DAY - now % SECONDS_IN_A_DAY)
    player.tell("expedition-how", time=wait, tone="quiet")
    board = Choice(text("expedition-board"), "expedition board")
    player.offer(text("expedition-title"), [*choices, board])


def _write_run(player: Player, run: ExpeditionRun) -> None:
    world, character = player.world, player.character
    player.tell(
        "expedition-status",
        name=run.expedition.name,
        tier=run.tier,
        won=run.stage - (not run.is_cleared),
        fights=len(run.stages) - 1,
        doses=sum(item.stays_inside for item in everything_in(character)),
        time=_minutes_and_seconds(world.tick - run.started_at),
    )
    if names := [world.base.perks[key].name for key in character.boons if key in world.base.perks]:
        player.tell("expedition-boons", boons=listed(names))
    leave = Choice(player.message_text("expedition-leave"), "expedition leave")
    player.offer(run.expedition.name, [leave])
    show_ways(player.view)
    if picks := [pick for pick in open_picks(world, character) if pick.kind == "boon"]:
        show_picks(player.view, picks)


def _write_boards(player: Player, day: int) -> None:
    headings = [Message(f"expedition-heading-{heading}") for heading in _BOARD_HEADINGS]
    for key in _known(player):
        name = player.world.catalog.expeditions[key].name
        runs = list(player.world.stories.board.runs.get(key, ()))
        if not runs:
            player.tell("expedition-board-empty", name=name)
        for title, of_day in (("expedition-board-today", day), ("expedition-board-ever", None)):
            rows = [
                (
                    place,
                    listed(list(one.names)),
                    one.tier,
                    one.level,
                    one.attempt,
                    _minutes_and_seconds(one.ticks),
                )
                for place, one in enumerate(best_runs(runs, of_day), start=1)
            ]
            if rows:
                player.tell(title, name=name, tone="title")
                player.table(headings, rows)
