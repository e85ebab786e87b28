"""Commands that start, steer and leave a fight: `kill`, `aim`, `cast`, `tactic` and others."""

from content.schema.conditions import NotACondition
from content.schema.tactics import NO_AIM, NotAnOrder, Tactic, parse_tactic, split_condition
from content.schema.values import fold_words
from content.text.messages import Message
from server.accounts.sanctions import ContactRules
from server.commands.framework.arguments import (
    character_here,
    direction_in,
    first_word,
    foe_here,
    friend_here,
    required,
    strip_filler,
    willing_character,
)
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import choose, whole_number
from world.fight_state import tactics
from world.fighting import actions, fleeing, shooting, spells
from world.model.refusal import Refusal
from world.rules.sheets import has_learned


@command("Fighting", "attack", "hit", chainable=True)
def kill(player: Player, text: str) -> None:
    """Attack, or turn to another foe. The fight then runs by itself.

    kill rat
    kill 2.rat    the second rat
    """
    target = foe_here(player, required(text, "kill-what"))
    actions.attack(player.world, player.character, target)


@command("Fighting", chainable=True)
def aggression(player: Player, text: str) -> None:
    """Set how much of your training goes to offense; the rest defends you.

        aggression 60

    At 100 you attack with everything, and at 0 you keep everything back. In a fight, a change
    takes effect with your next swing. `odds` shows what each setting would do.
    """
    if not text:
        player.tell("aggression-status", aggression=player.character.aggression)
        return
    percent = whole_number(text.removesuffix("%").strip())
    if percent is None:
        raise Refusal("aggression-not-a-number")
    tactics.set_aggression(player.world, player.character, percent)


@command("Fighting", "target", chainable=True)
def aim(player: Player, text: str) -> None:
    """Aim your swings at one part of the body.

        aim head
        aim right eye
        aim none

    An aimed swing is harder to land, and does more when it does. A leg stops flight, the torso
    winds, the neck bleeds and an eye blinds. A good hit on an arm disarms, and on the head stuns.
    `look` at a foe for a hint of its weak spot, and use `odds` for the price of each aim.
    """
    current = player.character.aim
    if not text:
        if current:
            player.tell("aim-status", part=current)
        else:
            player.tell("aim-status-none")
        return
    part = fold_words(strip_filler(strip_filler(text, "at", "for"), "the"))
    if part in ("off", "nothing", "no"):
        part = NO_AIM
    elif part.removesuffix("s") in player.world.base.aims:
        part = part.removesuffix("s")
    tactics.set_aim(player.world, player.character, part)
    if player.character.aim and tactics.first_tactic_for(player.character.tactics, "cast"):
        player.tell("aim-ignored-by-spells", tone="notice")


@command("Fighting", chainable=True)
def flee(player: Player, text: str) -> None:
    """Run from a fight. A failed try costs you a swing.

    flee          through any open exit
    flee north
    """
    direction = direction_in(strip_filler(text, "to"))
    if text and direction is None:
        raise Refusal("flee-which-way")
    fleeing.flee(player.world, player.character, direction)


@command("Fighting", chainable=True)
def assist(player: Player, text: str) -> None:
    """Attack whoever a friend is fighting.

    assist bob
    assist        your leader, or anyone in your group
    assist off    stops you joining your group's fights by yourself
    assist on
    """
    character = player.character
    if text.lower() in ("on", "off"):
        actions.set_assisting(player.world, character, text.lower() == "on")
        return
    friends = [
        friend
        for friend in (character.party.leader, *(character.party.group or ()))
        if friend
        and friend is not character
        and friend.room is character.room
        and friend.combat.target
    ]
    if text or not friends:
        friends = [character_here(player, required(text, "assist-whom"))]
    actions.assist(player.world, character, friends[0])


@command("Fighting", chainable=True)
def duel(player: Player, text: str, contact_rules: ContactRules) -> None:
    """Challenge another player, or accept their challenge. The loser loses nothing.

    duel bob
    """
    rival = willing_character(player, required(text, "duel-whom"), contact_rules)
    if player.character.room_visit.challenges.get(rival.id, 0) <= player.world.tick:
        contact_rules.check_unmuted(player)
    actions.challenge(player.world, player.character, rival)


@command("Fighting", "fire", chainable=True, needs="missiles")
def shoot(player: Player, text: str) -> None:
    """With <bows:a bow or a sling|a ranged weapon>, take one shot at a creature in the next room.

        shoot rat north

    It charges you at once, unless the shot has lamed it.
    """
    name, _, last_word = required(text, "shoot-what").rpartition(" ")
    direction = direction_in(last_word)
    if direction and name:
        shooting.shoot(player.world, player.character, strip_filler(name, "at"), direction)
    else:
        kill(player, strip_filler(text, "at"))


@command("Fighting", chainable=True, needs="spells")
def cast(player: Player, text: str) -> None:
    """Cast a spell, in place of your next swing.

        cast spark rat
        cast spark        at your foe
        cast mend         on yourself
        cast mend bob

    `spells` lists them, and `odds` shows how much aggression helps them land. A tactic such as
    `tactic cast spark` casts without typing<priest:<mage:; priests and mages start with some>>.
    """
    character, known = player.character, player.world.base.player_spells
    word, name = first_word(required(text, "cast-what"))
    word = word.strip("'\"")
    own = [
        key
        for key in known
        if key.startswith(word) and spells.knows_spell(character, key, known[key])
    ]
    spell = choose(word, own if own and word not in known else known, player.terms.word("spell"))
    helpful = spells.is_helpful(known[spell])
    target = character if helpful else character.combat.target
    if name:
        target = (friend_here if helpful else foe_here)(player, strip_filler(name, "at", "on"))
    if target is None:
        spells.check_knows(character, spell, known[spell])
        raise Refusal("cast-at-what", spell=spell)
    actions.cast(player.world, character, spell, target)


@command("Fighting", "tactics", chainable=True)
def tactic(player: Player, text: str) -> None:
    """Give standing orders, which the server carries out even while your link is down.

        tactic aggression 20 below 40% health
        tactic flee below 15%
        tactic aim head when target <magic:casting|stunned>
        <potions:tactic quaff healing below 30%>
        <spells:tactic cast spark above 50% essence>
        tactic guard when target winding up
        <spells:tactic cast mend when ally below 50%>
        tactic remove 2
        tactic clear

    The orders are aggression, aim, <spells:cast, >quaff, flee and any maneuver. The conditions are
    `below` or `above` a percentage of your health or of a meter, `when target below 30%`,
    `when ally below 50%`, <magic:`when target casting`, >`when target stunned`,
    `when target winding up`, `when target arm broken`, `when target aggression above 70`,
    `when fighting for 60s` and `when stalled`. `not` turns one round.
    An order cannot tell one wind-up from another. Aggression and aim go back to your own setting
    once the condition ends. Where two orders clash, the narrower condition wins.
    """
    character = player.character
    word, rest = first_word(text)
    if word == "clear":
        tactics.set_tactics(character, ())
    elif word in ("remove", "delete"):
        number = whole_number(rest) or 0
        if not 1 <= number <= len(character.tactics):
            raise Refusal("tactic-remove-which")
        tactics.set_tactics(character, character.tactics[: number - 1] + character.tactics[number:])
    elif word not in ("", "list"):
        order = _tactic_in(player, rest if word == "add" else text)
        tactics.add_tactic(player.world, character, order)
    _list_tactics(player)


def _list_tactics(player: Player) -> None:
    if not player.character.tactics:
        player.tell("tactic-none")
        return
    lines = [player.message_text("tactic-heading")]
    for number, order in enumerate(player.character.tactics, 1):
        text = order.worded(player.terms)
        if _is_unlearned(player, order):
            text = player.message_text("tactic-unlearned", tactic=text)
        lines.append(f"  {number}. {text}")
    player.write("\n".join(lines))


def _tactic_in(player: Player, text: str) -> Tactic:
    """Return the tactic that a player has typed, or refuse and say what is wrong with it."""
    try:
        return parse_tactic(_in_standard_words(player, text))
    except NotAnOrder:
        problem = Message("tactic-unknown-order", examples=Message("tactic-examples"))
    except NotACondition:
        words = split_condition(fold_words(text))[1]
        problem = Message(
            "tactic-unknown-condition", words=words, examples=Message("tactic-examples")
        )
    except ValueError as error:
        problem = Message("verbatim", text=player.terms.reword(str(error)))
    raise Refusal("tactic-invalid", error=problem)


def _in_standard_words(player: Player, text: str) -> str:
    """Return a typed tactic as the parser expects: in our words, with `use` before a maneuver."""
    maneuvers, (word, rest) = player.world.base.maneuvers, first_word(text)
    if word in maneuvers:
        text = f"use {text}"
    elif word != "use" or first_word(rest)[0] not in maneuvers:
        names = {own: name for name, own in player.terms.commands.items()}
        text = f"{names.get(word, word)} {rest}"
    order, condition = split_condition(text.lower())
    meters = player.world.base.meters
    subjects = [
        one
        for one in ("health", "hp", "essence", "casting")
        if player.terms.word(one) not in meters
    ]
    return order + player.terms.in_standard_words(condition, *subjects)


def _is_unlearned(player: Player, order: Tactic) -> bool:
    """Return whether a tactic needs a maneuver or spell that the player has yet to learn."""
    if order.action == "use":
        move = player.world.base.maneuvers.get(order.move)
        return bool(move and move.maneuver and not has_learned(player.character, move.maneuver))
    spell = player.world.base.spells.get(order.argument) if order.action == "cast" else None
    return spell is not None and not spells.knows_spell(player.character, order.argument, spell)
