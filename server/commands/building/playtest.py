"""The `playtest` command, which takes a builder into unpublished work at any level."""

from content.catalog.catalog import Catalog, in_copy, published_id
from content.editing.working_copies import work_zone
from content.loading.file_cache import PackedSources, running_catalog
from server.building.service import BuildService
from server.commands.building.edit import checked
from server.commands.building.review import zone_named
from server.commands.building.spawn import go_to
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import whole_number
from server.game.zone_access import leave_draft
from world.model.refusal import Refusal
from world.runtime.staff_actions import outfit_for_playtest
from world.simulation.setup.matchups import MatchupFactory
from world.simulation.setup.plays import CharacterBuild
from world.simulation.setup.teams import CharacterSpec, team


@command("Building", role="builder", in_full=True)
async def playtest(player: Player, text: str, build_service: BuildService) -> None:
    """Walk and fight in a zone's working copy, or in a draft. Give a level, and perhaps a calling,
    to be trained for it and handed the best gear that is sold for it. `heal` works there. When you
    leave, you are as you were when you went in.

        playtest moor
        playtest moor 9
        playtest 12 mage
        playtest end      go back to where you were
    """
    words, character, base = text.lower().split(), player.character, player.world.base
    if words == ["end"]:
        if not character.draft_visit:
            raise Refusal("playtest-not-begun")
        leave_draft(player, "teleport")
        return
    calling = words.pop() if words[1:] and words[-1] in base.callings else ""
    level = whole_number(words[-1]) if words else None
    if level is not None and not (len(words) == 1 and words[0] in player.world.catalog.zones):
        words.pop()
        if not 1 <= level <= base.growth.highest_level:
            raise Refusal("playtest-level-invalid", highest=base.growth.highest_level)
    elif calling or words[1:]:
        raise Refusal("playtest-usage")
    else:
        level = None
    if words or not character.draft_visit:
        await _enter(player, zone_named(player, " ".join(words)), build_service)
    elif level is None:
        raise Refusal("playtest-usage")
    if level is not None:
        own = character.progress.calling
        calling = calling or (own if own in base.callings else next(iter(base.callings)))
        build = await build_service.query(_reference_build, CharacterSpec(calling, level))
        gear = await build_service.query(_gear_on_sale, calling, level)
        player.waiting_session()
        outfit_for_playtest(
            player.world, character, calling, level, build.statistics, build.skills, gear
        )
        player.tell("playtest-outfitted", level=level, calling=calling, tone="good")


async def _enter(player: Player, zone: str, build_service: BuildService) -> None:
    """Go to the builder's own room in the working copy if it has that, or to its entrance."""
    checked(await build_service.open_copy(player, zone))
    player.waiting_session()
    catalog, room = player.world.catalog, player.character.room
    work = work_zone(catalog, zone) or zone
    if room.zone == work:
        return
    is_here = published_id(room.zone) == zone and in_copy(room.id) in catalog.rooms
    if (start := in_copy(room.id) if is_here else catalog.zone_entrance(work)) is None:
        raise Refusal("goto-empty-draft")
    go_to(player, start)


def _reference_build(running: PackedSources, spec: CharacterSpec) -> CharacterBuild:
    """Return the character that creatures are judged against. This runs in the worker process."""
    matchup = MatchupFactory(running_catalog(running)).matchup(team(spec), team(spec))
    build = matchup.usual_play()[0].fighter
    assert isinstance(build, CharacterBuild)
    return build


def _gear_on_sale(running: PackedSources, calling: str, level: int) -> list[str]:
    """Return the weapon and the armor for each slot of the highest level that shops have."""
    catalog = running_catalog(running)
    best = {}
    for item_id in sorted(_wares(catalog), key=lambda key: (catalog.items[key].level, key)):
        item = catalog.items[item_id]
        if item.level <= level and item.armor:
            best[item.armor.slot] = item_id
        elif (
            item.level <= level
            and item.weapon
            and item.weapon.style == catalog.base.callings[calling].style
        ):
            best[""] = item_id
    # The weapon comes last, so that a two-handed one displaces the shield.
    return [best[slot] for slot in sorted(best, reverse=True)]


def _wares(catalog: Catalog) -> set[str]:
    shops = (one.shop for key, one in catalog.creatures.items() if not catalog.is_draft(key))
    return {ware for shop in shops if shop for ware in shop.sells}
