"""The `help` command.

A command's page is its docstring. Pages on ideas are in the base's `help.yaml` and a world's own
`help`, and those on spells, skills and the like are generated from their data.
"""

import re
from typing import get_args

from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import listed
from server.commands.framework.registry import command
from server.commands.framework.table import Command, CommandTable, Topic
from server.game.player import Player
from server.game.word_matching import correct_typo, with_guess
from server.screen.descriptions.meters import describe_cost
from server.screen.descriptions.moves import describe_maneuver
from server.screen.hyperlinks import with_links
from server.screen.text import spoken_time, styled
from world.model.refusal import Refusal
from world.rules.amounts import training_points_amount


@command("Account", "commands", works_unseen=True)
def help_(player: Player, text: str, commands: CommandTable) -> None:
    """Read about a command, an idea, a spell, a skill or a race.

    help
    help aim
    help criticals
    """
    role, base = player.account.acts_as, player.world.base
    word = "-".join(text.lower().split())
    own = {
        topic.replace(" ", "-"): page for topic, page in player.world.catalog.heading.help.items()
    }
    if not word:
        _show_index(player, commands.open_to(role), list(own))
        return
    word = word if word in own else base.help_synonyms.get(word, word)
    pages = {**_generated_pages(base), **base.help_pages, **own}
    found = commands.words[role].get(word)
    if found and word in pages and word != found.name:
        found = None
    if found:
        title = found.name
        if found.aliases:
            aliases = listed(list(found.aliases))
            title = player.message_text("help-title-with-aliases", name=title, aliases=aliases)
        text = f"{found.help}\n\n{own.get(found.name, '')}".rstrip()
        _show_page(player, title, text, has_links=found.name not in own)
    elif titles := [title for title in (word, *pages) if title in pages and title.startswith(word)]:
        title, page = titles[0], pages[titles[0]]
        _show_page(player, title, page, has_links=page == base.help_pages.get(title))
    else:
        guess = correct_typo(word, [*pages, *(command.name for command in commands.open_to(role))])
        raise Refusal(with_guess(Message("help-unknown", text=text[:40]), guess))


def _show_page(player: Player, title: str, text: str, has_links: bool) -> None:
    """Write a help page. Only the game's own pages turn commands in backticks into links."""
    player.write(title, "title")
    spoken = player.display.screen_reader
    write = player.suggest if has_links else player.write
    write("\n\n".join(_format_paragraph(paragraph, spoken) for paragraph in text.split("\n\n")))


def _format_paragraph(text: str, spoken: bool) -> str:
    """Join prose into one line, to be wrapped later, and keep an example's lines apart.

    An example is a paragraph that is indented or starts in lower case.
    """
    if not (text.startswith(" ") or text[:1].islower()):
        return text.replace("\n", " ")
    lines = [line.strip() for line in text.split("\n")]
    return "\n".join(re.sub("  +", ": ", line) if spoken else f"  {line}" for line in lines)


def _show_index(player: Player, commands: list[Command], own_pages: list[str]) -> None:
    for topic in get_args(Topic):
        if names := [command.name for command in commands if command.topic == topic]:
            _show_index_line(player, topic, names)
    _show_index_line(player, "Ideas", list(player.world.base.help_pages))
    if own_pages:
        line = f"{player.world.catalog.heading.name}: {', '.join(own_pages)}"
        player.send(styled(line, "plain", player.display, hang=2))
    player.tell("help-index-hint", tone="quiet")


def _show_index_line(player: Player, topic: str, words: list[str]) -> None:
    line = styled(f"{topic}: {', '.join(words)}", "plain", player.display, hang=2)
    if player.display.links:
        heading, colon, rest = line.partition(":")
        line = heading + colon + with_links(rest, [(word, f"help {word}") for word in words])
    player.send(line)


def _generated_pages(base: Base) -> dict[str, str]:
    """Return a page for each calling, race, maneuver, social, skill and spell."""
    pages = {name: calling.description for name, calling in base.callings.items()}
    for name, race in base.races.items():
        changes = [f"{statistic} {change:+}" for statistic, change in race.statistics.items()]
        if changes:
            pages[name] = base.message_text(
                "help-race", description=race.description, changes=listed(changes)
            )
        else:
            pages[name] = base.message_text("help-race-unchanged", description=race.description)
    pages["races"] = base.message_text("help-races", names=listed(list(base.races)))
    pages["callings"] = base.message_text("help-callings", names=listed(list(base.callings)))
    pages |= {name: describe_maneuver(base, move) for name, move in base.maneuvers.items()}
    pages |= {name: meter.description for name, meter in base.meters.items() if meter.description}
    for name, social in base.socials.items():
        pages[name] = base.message_text(
            "help-social" if social.at else "help-social-alone", name=name
        )
    for name, skill in base.skills.items():
        cost = training_points_amount(skill.cost)
        pages[name] = base.message_text("help-skill", description=skill.description, cost=cost)
    for name, spell in base.player_spells.items():
        page = base.message_text(
            "help-spell",
            description=spell.description,
            rank=spell.rank,
            school=spell.school,
            cost=describe_cost(base, spell.cost),
        )
        if spell.effects:
            seconds = next(iter(spell.effects.values())) // TICKS_PER_SECOND
            page = base.message_text("help-spell-lasting", page=page, time=spoken_time(seconds))
        pages[name] = page
    return pages
