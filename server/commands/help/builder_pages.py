"""The help pages for builders. Those on fields and reactions are generated from the schema."""

from content.editing.edit_session import MODELS
from content.schema.reactions import Reaction, Step
from content.schema.triggers import EVENTS
from content.text.messages import Message
from content.text.phrases import listed
from content.tools.reference.fields import Field, fields_of, kind_of, record_in
from server.game.player import Player
from server.game.word_matching import choose
from server.screen.text import styled

BUILDER_TOPICS = ("building", "fields", "reactions")


def show_builder_page(player: Player, topic: str, words: list[str]) -> None:
    """Show one of BUILDER_TOPICS. For `fields`, the words are a kind and perhaps a field's path."""
    if topic == "fields" and words:
        _show_fields(player, words)
        return
    player.write(topic, "title")
    if topic == "building":
        player.tell("help-building")
        player.write("")
        player.tell("help-building-more")
    elif topic == "fields":
        player.tell("help-fields", kinds=listed(list(MODELS), "or"))
    else:
        player.tell("help-reactions")
        player.write("")
        player.tell("help-reactions-when", events=listed([f"`{event}`" for event in EVENTS], "or"))
        _list_fields(player, Reaction)
        player.tell("help-reaction-steps")
        _list_fields(player, Step)


def _show_fields(player: Player, words: list[str]) -> None:
    path = [choose(words[0].removesuffix("s"), MODELS, Message("create-kind-noun"))]
    model: type | None = MODELS[path[0]]
    field = None
    for word in words[1:]:
        if model and not word.isdecimal():
            fields = {one.name: one for one in fields_of(model)}
            field = fields[choose(word, fields, "field")]
            path.append(field.name)
            model = record_in(field.hint)
    player.write(" ".join(("fields", *path)), "title")
    if field:
        _show_field(player, field, field.meaning)
    if model:
        _list_fields(player, model)
        player.tell("help-fields-more", path=" ".join(path), tone="quiet")


def _list_fields(player: Player, model: type) -> None:
    for field in fields_of(model):
        _show_field(player, field, field.meaning.partition("\n\n")[0])


def _show_field(player: Player, field: Field, meaning: str) -> None:
    kind = kind_of(field.hint, player.message_text("help-field-group"))
    facts = "; ".join(filter(None, (kind, field.default)))
    line = f"{field.name} ({facts}): {' '.join(meaning.split())}".removesuffix(": ")
    player.send(styled(line, "plain", player.display, hang=2))
