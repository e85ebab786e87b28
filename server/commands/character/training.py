"""The commands `score`, `skills`, `train` and `spells`."""

from content.text.messages import Message
from content.text.phrases import counted, listed
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import choose, whole_number
from server.screen.descriptions.meters import meter_label
from server.screen.descriptions.score import describe_sheet
from server.screen.gmcp.offers import Choice
from world.characters import training
from world.fighting.spells import knows_spell, magic_of
from world.model.refusal import Refusal
from world.rules.unit_messages import training_points_amount


@command("Character", "sheet", works_unseen=True)
def score(player: Player, text: str) -> None:
    """See your character sheet."""
    player.send(describe_sheet(player.world, player.character, player.display))


@command("Character", works_unseen=True)
def skills(player: Player, text: str) -> None:
    """See your ranks, the most that your level allows, and what the next rank costs."""
    base, character = player.world.base, player.character
    rows = [
        (
            name,
            player.terms.word(skill.kind),
            character.progress.skills.get(name, 0),
            skill.cap.at(character.level),
            skill.cost,
        )
        for name, skill in base.skills.items()
    ]
    player.table(
        ("", "", Message("heading-rank"), Message("heading-most"), Message("heading-cost")), rows
    )
    for name in training.removed_skills(base, character):
        spent = training.points_spent_on(player.world, {name: character.progress.skills[name]})
        held = counted(spent, "point")
        player.tell("skills-removed-skill", name=name, points=name, held=held)
    points = training_points_amount(training.points_left(player.world, character))
    player.tell("skills-points-left", points=points)


@command("Character", "practice")
def train(player: Player, text: str) -> None:
    """At a trainer, spend training points on a skill. Each level brings more.

    train             lists your skills
    train attack
    train dodge 3     three ranks
    """
    if not text:
        skills(player, "")
        _offer_training(player)
        return
    name, _, last = text.rpartition(" ")
    if name.strip().lower() == "forget":
        training.forget_skill(player.world, player.character, last.lower())
        points = training_points_amount(training.points_left(player.world, player.character))
        player.tell("train-forgot", skill=last.lower(), points=points)
        return
    ranks = whole_number(last) if name else None
    if ranks is not None and ranks < 1:
        raise Refusal("train-too-few-ranks")
    skill = choose(name if ranks else text, player.world.base.skills, player.terms.word("skill"))
    training.train(player.world, player.character, skill, ranks or 1)
    _offer_training(player)


def _offer_training(player: Player) -> None:
    """At a trainer, offer the next rank of each skill."""
    world, character = player.world, player.character
    if not player.view.takes_offers:
        return
    try:
        training.check_trainer(world, character)
    except Refusal:
        return
    points, choices = training.points_left(world, character), []
    for name, skill in world.base.skills.items():
        rank, cap = character.progress.skills.get(name, 0), skill.cap.at(character.level)
        label = player.message_text("offer-skill", skill=name, rank=rank, cap=cap)
        cost = player.message_text(training_points_amount(skill.cost))
        available = rank < cap and skill.cost <= points
        choices.append(Choice(label, f"train {name}", skill.description, cost, available=available))
    title = player.message_text("offer-training", points=training_points_amount(points))
    player.offer(title, choices, stays=True)


@command("Character", works_unseen=True, needs="spells")
def spells(player: Player, text: str) -> None:
    """See the spells that you know, and those still to learn."""
    character, every = player.character, player.world.base.player_spells
    known = {name: spell for name, spell in every.items() if knows_spell(character, name, spell)}
    meters = dict.fromkeys(meter for spell in known.values() for meter in spell.cost)
    rows = [
        (
            name,
            *(spell.cost.get(meter, "") for meter in meters),
            magic_of(player.world.base, character, spell).power or "",
            spell.description,
        )
        for name, spell in known.items()
    ]
    if rows:
        labels = (meter_label(player.world.base, meter) for meter in meters)
        player.table(("", *labels, Message("heading-power"), ""), rows)
    else:
        player.tell("spells-none")
    for school in dict.fromkeys(spell.school for spell in every.values()):
        unlearned = [
            f"{name} ({spell.rank})"
            for name, spell in every.items()
            if spell.school == school and not knows_spell(character, name, spell)
        ]
        if unlearned:
            player.tell("spells-unlearned", school=school, spells=listed(unlearned), tone="quiet")
