"""Tests that a world can reword what the screen shows."""

import re

from content.loading.loader import load_base, load_texts
from content.text.phrases import fill, names_for, render
from tests.server.harness import WORLD, running

OVERRIDES = """\
messages:
  amount-coins: "{count} shells"
  prompt-wide: "Life %h Mana %e%F >"
  prompt-foe: "Enemy %f"
  room-exits: "Ways out: {exits}"
  room-is-here: "{name} [stand] about"
  roll-losttrail: "Rolled {d100}, needed {to_hit}"
  meter-reading: "Mana {now}."
  score-coins: "Shells {coins}."
  why-offense: "Attack: {total}."
"""


async def test_a_world_rewords_the_prompt_look_score_swings_and_why(tmp_path):
    catalog = load_texts({**WORLD, "world.yaml": WORLD["world.yaml"] + OVERRIDES})
    async with running(tmp_path, catalog) as stage:
        ann = await stage.sign_up("Ann")
        room = await ann.type("north")
        assert "Ways out: south" in room and "A straw dummy stands about." in room
        assert re.search(r"Life \d+ Mana \d+ > $", room)
        assert re.search(r"Mana \d+\. Shells \d+\.", await ann.type("score"))
        assert "worth 10 shells." in await ann.type("look cleaver")
        assert re.search(
            r"(?s)\[Rolled \d+ \| needed -?\d+\].* Enemy \d+% > $", await ann.type("kill dummy")
        )
        assert "  Attack: " in await ann.type("why")


def test_fill_agrees_with_render_for_every_shipped_message():
    you = names_for("you", "they")
    for phrase in (*load_base().messages.values(), "100% of {it}%s, %(it)s"):
        words = dict.fromkeys(re.findall(r"\{(\w+)", phrase), "some {odd} %s gloves")
        is_fragment = not re.search(r"""[.!?:]['")]*$""", phrase)
        assert fill(phrase, words) == render(phrase, "actor", you, you, words, True, is_fragment)
