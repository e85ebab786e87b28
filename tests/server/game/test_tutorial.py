import re

from content.loading.loader import load_texts
from content.schema.values import TICKS_PER_SECOND
from tests.helpers import flowed
from tests.server.harness import running
from tests.server.playground import TEXTS, after, shipped


async def follow_the_way(terminal, lesson):
    way = re.search(r"The way from here: ([^.]*)\.", lesson)
    for step in way[1].split(", ") if way else ():
        times = re.search(r"\d+", step)
        direction = re.search("[a-z]{2,}", step)[0]
        assert "can't" not in await terminal.type(*[direction] * int(times[0] if times else 1))


async def do_as_it_says(terminal, lesson):
    await follow_the_way(terminal, flowed(await terminal.type("tutorial")))
    assert lesson.room in (None, terminal.character.room.id)
    for line in re.findall("`([^`]+)`", lesson.says):
        if line == "guard":
            continue  # When its time comes.
        seen = await terminal.type(line)
        while terminal.character.combat.target:
            if "`guard`" in seen:
                await terminal.type("guard")
            seen = await after(terminal, 1)
    while terminal.character.effects:
        await after(terminal, 5)


async def test_the_shipped_opening_can_be_played_by_typing_what_it_says(tmp_path):
    async with running(tmp_path / "data", shipped()) as stage:
        ann = await stage.sign_up("Ann")
        for lesson_id, lesson in shipped().heading.lessons.items():
            for _ in range(3):  # A fight can be lost.
                if lesson_id not in ann.player.account.lessons:
                    await do_as_it_says(ann, lesson)
            assert lesson_id in ann.player.account.lessons
            if lesson_id == "first-quest":
                assert stage.game.world.tick < 5 * 60 * TICKS_PER_SECOND
        read = flowed("".join(output.text for output in ann.outputs))
        assert "That ends the opening." in read
        assert read.index("You catch the blow") < read.index("Next: Finish what")
        await ann.type("quit")
        assert "Next:" not in (await stage.log_in("ann")).read()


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
