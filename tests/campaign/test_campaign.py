"""The shipped campaign can be played through on what it pays, at a fair pace."""

import asyncio

import pytest
from structlog.testing import capture_logs

from content.catalog.defaults import creature_type
from content.loading.loader import SHIPPED_WORLD, load_world
from tests.campaign.playing import MOST_REST, MOST_SPREAD, play_campaign

CALLINGS = ("warrior", "priest")


@pytest.fixture(scope="module")
def world():
    return load_world(SHIPPED_WORLD)


@pytest.fixture(scope="module")
def journals(tmp_path_factory):
    """The quickest calling and the slowest. `python -m tests.campaign` plays them all."""
    with capture_logs() as entries:
        played = {
            calling: asyncio.run(play_campaign(tmp_path_factory.mktemp("data"), calling, seed=1))
            for calling in CALLINGS
        }
    assert [entry for entry in entries if entry["log_level"] in ("error", "exception")] == []
    return played


@pytest.fixture(params=CALLINGS)
def journal(request, journals):
    return journals[request.param]


def test_a_new_character_reaches_level_20_in_some_hours(journal):
    assert [chapter.level for chapter in journal.chapters] == list(range(1, 21))
    assert 3 <= journal.hours <= 12, journal.report()


def test_the_first_levels_take_minutes_and_none_is_a_wall(journal):
    minutes = [chapter.minutes for chapter in journal.finished]
    assert sum(minutes[:2]) < 25, journal.report()
    assert max(minutes) < 90, journal.report()


def test_earnings_buy_gear_of_about_the_level(journal, world):
    usual = world.base.defaults.item.armor
    for chapter in journal.finished:
        least, most = usual.at(max(1, chapter.level - 4)), usual.at(chapter.level + 5)
        assert least <= chapter.armor <= most, journal.report()


def test_time_goes_to_playing_and_not_to_waiting(journal):
    assert journal.share("resting") <= MOST_REST, journal.report()
    assert journal.share("waiting") < 0.01, journal.report()


def test_death_is_rare(journal):
    assert journal.deaths < journal.kills / 20, journal.report()


def test_every_boss_is_found_and_beaten(journal, world):
    bosses = {
        creature.name.lower()
        for key, creature in world.creatures.items()
        if creature_type(key, creature, world.base).boss
    }
    assert {bout.boss.lower() for bout in journal.bouts if bout.won} == bosses, journal.report()


def test_the_story_is_played_to_its_end_with_side_quests_and_wind_ups(journal):
    assert journal.has_finished_the_story, journal.report()
    assert {"Footwork", "Men of Straw", "The Late Ones"} <= set(journal.quests), journal.report()
    assert journal.warnings > journal.kills / 3, journal.report()


def test_no_calling_takes_much_longer_than_another(journals):
    hours = [journal.hours for journal in journals.values()]
    assert max(hours) <= MOST_SPREAD * min(hours)
