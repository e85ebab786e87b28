"""A world with its own races, spells, banner and help."""

import pytest

from content.loading.loader import load_base
from tests.content.cellar import WORLD, load
from tests.server.harness import running

BANNER = "  +------+\n  | NINE |\n\n  +" + "- " * 50 + "+"
STATION = (
    WORLD
    + """\
races: {elf: ~, Dwarf: null}
callings: {mage: ~}
spells:
  smite: ~
  mend: {creatures_only: yes}
help:
  air locks: |
    Cycle the lock
    before you leave.
  flee: No one hears you scream.
banner: |2
"""
    + "".join(f"  {line}\n" for line in BANNER.split("\n"))
)


def test_a_removed_id_is_gone_with_the_tactics_that_name_it():
    base = load(world=STATION).base
    assert list(base.races) == ["human", "halfling", "orc"]
    assert "mage" not in base.callings and "smite" not in base.spells
    assert not any(tactic.argument == "smite" for tactic in base.callings["priest"].tactics)
    assert any(tactic.argument == "smite" for tactic in load_base().callings["priest"].tactics)


@pytest.mark.parametrize(
    "world",
    [
        f"---\n{STATION}---\n",
        STATION.replace("mage: ~", "mage: &gone ~").replace("smite: ~", "smite: &gone ~"),
        ("\ufeff" + STATION.replace("\n", "\r\n")).encode("utf-16-le"),
    ],
    ids=["markers", "anchors", "windows"],
)
def test_however_the_file_is_saved_it_means_the_same(world):
    assert load(world=world) == load(world=STATION)


def test_an_id_with_nothing_under_it_stays():
    assert "elf" in load(world=WORLD + "races:\n  elf:\n    # description: Tall.").base.races


async def test_the_banner_the_help_and_the_spells_are_the_worlds_own(tmp_path):
    async with running(tmp_path, load(world=STATION)) as stage:
        ann = await stage.sign_up("Ann")
        assert (await stage.connect()).read().startswith(f"{BANNER}\n")
        assert "My World: air-locks, flee" in await ann.type("help")
        assert "Cycle the lock before you leave." in await ann.type("help air locks")
        assert "No one hears you scream." in await ann.type("help flee")
        assert "no help" in await ann.type("help mend") + await ann.type("help smite")
        ann.character.progress.skills = {"divine": 5}
        spells = await ann.type("spells")
        assert "bless" in spells and "mend" not in spells and "smite" not in spells
        assert "no spell" in await ann.type("cast mend")
