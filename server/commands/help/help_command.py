"""The `help` command."""

import re
from typing import get_args

from content.text.messages import Message
from content.text.phrases import listed
from content.text.terms import as_one_word
from server.commands.framework.registry import command
from server.commands.framework.table import CommandTable, Topic
from server.commands.help.builder_pages import BUILDER_PAGES, builder_page
from server.commands.help.help_pages import Manual, Manuals, Page, is_example
from server.game.player import Player
from server.game.word_matching import correct_typo, with_guess
from server.screen.hyperlinks import with_links
from server.screen.text import styled
from world.model.refusal import Refusal


@command("Account", "commands", works_unseen=True)
def help_(player: Player, text: str, commands: CommandTable, manuals: Manuals) -> None:
    """Read about a command, an idea, <spells:a spell, >a skill or a race.

    help
    help aim
    help criticals
    """
    role, table = player.account.acts_as, commands.in_world(player.world.base)
    manual = manuals.of(player.world.catalog)
    if not text:
        _show_index(player, table, manual)
        return
    topic, *words = text.lower().replace(".", " ").split() or [""]
    if role != "player" and topic in BUILDER_PAGES and topic not in manual.own_topics:
        prose, listing = builder_page(topic, words)
        _show_page(player, " ".join((topic, *words))[:80], Page(prose))
        for line in listing:
            player.send(styled(line, "plain", player.display, hang=2))
        return
    word, pages = manual.topic_for(as_one_word(text)), manual.pages
    found = table.words[role].get(word)
    if found and word in pages and word not in (found.name, table.name_of(found)):
        found = None
    if found and (page := manual.command_page(found)):
        title = table.name_of(found)
        if aliases := listed(table.aliases_of(found)):
            title = player.message_text("help-title-with-aliases", name=title, aliases=aliases)
        _show_page(player, title, page)
    elif titles := [title for title in (word, *pages) if title in pages and title.startswith(word)]:
        _show_page(player, titles[0], pages[titles[0]])
    else:
        guess = None if found else correct_typo(word, [*pages, *table.names_open_to(role)])
        raise Refusal(with_guess(Message("help-unknown", text=text[:40]), guess))


def _show_page(player: Player, title: str, page: Page) -> None:
    player.write(title, "title")
    spoken = player.display.screen_reader
    write = player.suggest if page.has_links else player.write
    if page.text:
        write("\n\n".join(_format_paragraph(each, spoken) for each in page.text.split("\n\n")))


def _format_paragraph(text: str, spoken: bool) -> str:
    """Join prose into one line, to be wrapped later, and keep an example's lines apart."""
    if not is_example(text):
        return text.replace("\n", " ")
    lines = [line.strip() for line in text.split("\n")]
    return "\n".join(re.sub("  +", ": ", line) if spoken else f"  {line}" for line in lines)


def _show_index(player: Player, table: CommandTable, manual: Manual) -> None:
    commands = table.open_to(player.account.acts_as)
    for topic in get_args(Topic):
        if names := [table.name_of(command) for command in commands if command.topic == topic]:
            _show_index_line(player, player.message_text(f"help-heading-{topic.lower()}"), names)
    if manual.idea_topics:
        _show_index_line(player, player.message_text("help-heading-ideas"), manual.idea_topics)
    if player.is_staff:
        _show_index_line(player, player.message_text("help-heading-builders"), [*BUILDER_PAGES])
    if manual.own_topics:
        line = f"{player.world.catalog.heading.name}: {', '.join(manual.own_topics)}"
        player.send(styled(line, "plain", player.display, hang=2))
    player.tell("help-index-hint", foe=manual.example_foe, tone="quiet")


def _show_index_line(player: Player, topic: str, words: list[str]) -> None:
    line = styled(f"{topic}: {', '.join(words)}", "plain", player.display, hang=2)
    if player.display.links:
        heading, colon, rest = line.partition(":")
        line = heading + colon + with_links(rest, [(word, f"help {word}") for word in words])
    player.send(line)
