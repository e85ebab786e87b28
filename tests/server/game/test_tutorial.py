import re

from content.loading.loader import load_texts
from content.schema.values import TICKS_PER_SECOND
from tests.helpers import flowed
from tests.server.harness import running
from tests.server.playground import TEXTS, after, shipped
from world.characters.training import experience_for, gain_experience, planned_skills
from world.rules.sheets import update_sheet


async def follow_the_way(terminal, lesson):
    way = re.search(r"The way from here: ([^.]*)\.", lesson)
    for step in way[1].split(", ") if way else ():
        times = re.search(r"\d+", step)
        direction = re.search("[a-z]{2,}", step)[0]
        assert "can't" not in await terminal.type(*[direction] * int(times[0] if times else 1))


async def do_as_it_says(terminal, lesson):
    await follow_the_way(terminal, flowed(await terminal.type("tutorial")))
    assert lesson.room in (None, terminal.character.room.id)
    commands = re.findall("`([^`]+)`", lesson.says)
    answers = {"guard", "strike arm"}.intersection(commands) or {"guard"}
    for line in [line for line in commands if line not in answers]:
        seen = await terminal.type(line)
        while terminal.character.combat.target:
            if " seconds" in seen:
                await terminal.type(*answers)
            seen = await after(terminal, 1)
    character = terminal.character
    while character.effects or character.health < character.stats.max_health:
        await after(terminal, 5)


async def test_the_shipped_opening_can_be_played_by_typing_what_it_says(tmp_path):
    async with running(tmp_path / "data", shipped()) as stage:
        ann, world = await stage.sign_up("Ann"), stage.game.world
        for lesson_id, lesson in shipped().heading.lessons.items():
            if lesson.level > ann.character.level:
                assert f"comes at level {lesson.level}" in await ann.type("tutorial")
                needed = experience_for(world.base, lesson.level)
                gain_experience(world, ann.character, needed - ann.character.progress.experience)
                assert flowed(lesson.says) in flowed(await after(ann, 1))
                points = world.base.growth.training_points.at(lesson.level)
                skills = planned_skills(
                    world.base, world.base.callings["warrior"], lesson.level, points
                )
                update_sheet(world.base, ann.character, skills=skills)
            for _ in range(3):  # A fight can be lost.
                if lesson_id not in ann.player.account.lessons:
                    await do_as_it_says(ann, lesson)
            assert lesson_id in ann.player.account.lessons
            if minutes := {"first-fight": 3, "first-quest": 5}.get(lesson_id):
                assert world.tick < minutes * 60 * TICKS_PER_SECOND
        read = flowed("".join(output.text for output in ann.outputs))
        assert "That ends the opening." in read
        assert read.index("You catch the blow") < read.index("Next: Finish what")
        await ann.type("quit")
        assert "Next:" not in (await stage.log_in("ann")).read()


async def test_a_deed_does_not_count_for_a_lesson_of_a_higher_level(tmp_path):
    lessons = """lessons:
      one: {says: First., until: save}
      two: {says: Second., goal: {command: who}, level: 2}
    """
    catalog = load_texts({**TEXTS, "world.yaml": TEXTS["world.yaml"] + lessons})
    async with running(tmp_path / "data", catalog) as stage:
        ann = await stage.sign_up("Ann")
        assert "comes at level 2" in await ann.type("who", "save", "who")
        assert ann.player.account.lessons == ("one",)


async def test_the_opening_can_be_steered_and_any_command_can_end_a_lesson(tmp_path):
    lessons = "lessons: {one: {says: First., until: save}, two: {says: Second., until: who}}\n"
    catalog = load_texts({**TEXTS, "world.yaml": TEXTS["world.yaml"] + lessons})
    async with running(tmp_path / "data", catalog) as stage:
        ann = await stage.sign_up("Ann")
        assert "Next:" not in await ann.type("who")
        assert "Next: Second." in await ann.type("save")
        assert "Next: First." in await ann.type("tutorial restart")
        assert "Next:" not in await ann.type("tutorial off", "save")
        assert "Next: Second." in await ann.type("tutorial on", "tutorial skip")
        await ann.type("quit")
        assert "Next: Second." in (await stage.log_in("ann")).read()
