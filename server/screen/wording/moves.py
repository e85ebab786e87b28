"""Wording for facts about moves, wind-ups and the answers to them."""

from content.schema.moves import move_name
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import listed
from server.screen.wording.lines import LineMaker, Lines, NarratedLine, lines_for, register_line
from world.fighting.windup_responses import responses_to
from world.model.entities import Character
from world.model.facts import fighting as facts
from world.rules.amounts import seconds_amount
from world.rules.sides import actors_facing, must_answer

MAX_ANSWERS_NAMED = 2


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
    time = seconds_amount(fact.ticks // TICKS_PER_SECOND)
    for reader in actors_facing(foe, windup):
        if not isinstance(reader, Character) or reader is foe:
            continue
        if windup.for_ally and reader in windup.targets:
            yield say.to(reader, "advice-ally-blow", "danger", time=time)._replace(warning=True)
        elif must_answer(reader, foe, windup):
            replies = responses_to(
                say.base, windup.lands_at - fact.ticks, reader, foe, windup.answer, windup.part
            )
            lines = [say.base.own_words.command_line(str(reply)) for reply in replies]
            answers = listed([f"`{line}`" for line in lines[:MAX_ANSWERS_NAMED]], "or")
            message = f"advice-{windup.answer}" if replies else "advice-stop-unable"
            words = {"time": time, "answers": answers}
            if replies and windup.for_ally:
                advice = say.to(reader, "advice-take-blow", "danger", **words)
            elif replies and windup.interruptions > 1:
                players = windup.interruptions
                advice = say.to(reader, "advice-stop-together", "danger", players=players, **words)
            else:
                advice = say.to(reader, message, "danger", **words)
            yield advice._replace(warning=True)


@lines_for.register
def _wind_up_ended(fact: facts.WindUpEnded, say: LineMaker) -> Lines:
    if fact.how == "stopped":
        yield say.room("stopped", "notice", move=move_name(fact.move_id))


@lines_for.register
def _made_move(fact: facts.MadeMove, say: LineMaker) -> Lines:
    if fact.move.says:
        yield NarratedLine(fact.move.says, {}, "room", "fight", urgent=fact.move.windup is not None)


@lines_for.register
def _answered(fact: facts.Answered, say: LineMaker) -> Lines:
    if fact.right and fact.needed in ("guard", "evade"):
        yield say.room(f"answered-{fact.needed}", "fight")
    elif fact.given and not fact.right:
        yield say.to(fact.actor, f"wasted-{fact.given}", "danger")
