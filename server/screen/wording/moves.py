"""Wording for facts about moves, wind-ups and the answers to them."""

from content.schema.moves import move_name
from content.text.messages import Message
from server.screen.fights.warnings import advice_on
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for, register_line
from world.model.entities import Character
from world.model.facts import fighting as facts
from world.rules.sides import actors_facing, must_answer

register_line("actor", facts.FailedToStop, lambda it: Message("failed-to-stop"), "danger")
register_line(
    "actor", facts.Outmatched, lambda it: Message("outmatched", percent=it.percent), "danger"
)
register_line(
    "room",
    facts.InterruptedPartly,
    lambda it: Message("interrupted-partly", move=move_name(it.move_id), left=it.left),
    "danger",
)
register_line("room", facts.Countered, lambda it: Message("countered"), "fight")
register_line(
    "room", facts.ShruggedOff, lambda it: Message("shrugged-off", effect=it.effect.name), "fight"
)


@lines_for.register
def _chose_move(fact: facts.ChoseMove, say: LineMaker) -> Lines:
    if fact.target is fact.actor:
        message_id = "chose-move"
    else:
        message_id = "chose-move-aimed" if fact.aim else "chose-move-at"
    yield say.to(fact.actor, message_id, move=move_name(fact.move_id), part=fact.aim)


@lines_for.register
def _wound_up(fact: facts.WoundUp, say: LineMaker) -> Lines:
    foe, windup = fact.actor, fact.windup
    yield NarratedLine(fact.move.warning or "", {}, "room", "danger", warning=True)
    for reader in actors_facing(foe, windup):
        is_concerned = reader in windup.targets or must_answer(reader, foe, windup)
        if isinstance(reader, Character) and reader is not foe and is_concerned:
            message = advice_on(say.base, reader, fact)
            advice = say.line(message.id, message.words, (reader,), "danger")
            yield advice._replace(warning=True)


@lines_for.register
def _wind_up_ended(fact: facts.WindUpEnded, say: LineMaker) -> Lines:
    if fact.how == "stopped":
        yield say.room("stopped", "notice", move=move_name(fact.move_id))


@lines_for.register
def _made_move(fact: facts.MadeMove, say: LineMaker) -> Lines:
    if fact.move.says:
        # A move with conditions replies to what a player does, so even a summary tells of it.
        is_urgent = bool(fact.move.windup or fact.move.when)
        yield NarratedLine(fact.move.says, {}, "room", "fight", urgent=is_urgent)


@lines_for.register
def _answered(fact: facts.Answered, say: LineMaker) -> Lines:
    if fact.is_weak:
        is_guard = fact.given == "guard"
        yield say.room("answered-guard-weakly" if is_guard else "answered-evade-weakly", "fight")
    elif fact.right and fact.given in ("guard", "evade"):
        yield say.room(f"answered-{fact.given}", "fight")
    elif fact.given and not fact.right:
        yield say.to(fact.actor, f"wasted-{fact.given}", "danger")
