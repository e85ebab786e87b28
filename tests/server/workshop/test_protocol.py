"""The workshop's requests and replies, on a game with no sockets."""

import asyncio
import itertools
import json

import pytest

from server import wire
from tests.helpers import PASSWORD
from tests.server.commands.building.volunteers import files_of, volunteering
from tests.server.workbench import WorkerAtHand, rewrite

BOAR = {"zone": "moor", "kind": "creature", "id": "boar"}
NUMBERS = itertools.count()


class Page:
    def __init__(self, terminal):
        self.terminal = terminal

    def send(self, *parts):
        number, terminal = next(NUMBERS), self.terminal
        for index, text in enumerate(parts):
            more = index < len(parts) - 1
            terminal.stage.tell_game(
                wire.RequestPart(terminal.connection, number, index, text, more)
            )
        return number

    def replies_to(self, number):
        return [one for one in self.terminal.gmcp("Workshop.Reply") if one["number"] == number]

    async def replies(self, *parts):
        number = self.send(*parts)
        async with asyncio.timeout(30):
            while all(one["more"] for one in self.replies_to(number)) and not self.terminal.closed:
                await asyncio.sleep(0.001)
        return self.replies_to(number)

    async def ask(self, ask, **fields):
        [reply] = await self.replies(json.dumps({"ask": ask, **fields}))
        assert not reply["faults"]
        return reply["result"]

    async def fault(self, ask, **fields):
        [reply] = await self.replies(json.dumps({"ask": ask, **fields}))
        assert reply["result"] is None
        return reply["faults"][0]


def setting(path, value, full_id="moor/boar"):
    return [{"type": "Set", "kind": "creature", "id": full_id, "path": path, "value": value}]


async def open_page(stage, name):
    stage.game.workshop.charts.worker = WorkerAtHand()
    return Page(await stage.log_in(name, gmcp=True, modules=("workshop",)))


@pytest.fixture
async def cast(tmp_path):
    async with volunteering(tmp_path) as everyone:
        yield everyone


async def test_a_builder_has_both_pages_open_and_a_player_or_stranger_gets_nothing(cast):
    stage = cast.ann.stage
    ann = await open_page(stage, "Ann")
    assert {zone["id"] for zone in await ann.ask("zones")} == {"town", "moor", "lair"}
    assert "The Square" in await cast.ann.type("look")
    await ann.terminal.type("say hello")
    assert "hello" not in cast.pat.read()

    stranger = Page(await stage.connect(gmcp=True, modules=("workshop",)))
    await stranger.terminal.type("Nobody", "Ann", f"not {PASSWORD}")
    pat = await open_page(stage, "Pat")
    for page in (stranger, pat):
        page.send('{"ask": "zones"}')
        await stage.pass_time(0.3)
        assert [name for one in page.terminal.outputs for name, _ in one.gmcp] == []
    assert pat.terminal.closed
    assert not cast.pat.closed


async def test_a_volunteer_sees_only_their_zones_and_an_admin_publishes_what_was_reviewed(cast):
    vic, ann = [await open_page(cast.ann.stage, name) for name in ("Vic", "Ann")]
    for ask in ("zone", "read", "fight", "balance", "review", "tune", "playtest"):
        assert (
            "granted" in (await vic.fault(ask, zone="town", kind="creature", id="rat"))["message"]
        )
    assert [one["id"] for one in await vic.ask("search", text="the v")] == []
    assert [one["id"] for one in await ann.ask("search", text="the v")] == ["town/vault"]
    refused = await vic.fault("edit", operations=setting("level", "9", "town/rat"))
    assert refused["problem"] == "forbidden"

    await vic.ask("edit", operations=setting("level", "9"))
    levels = [(await one.ask("zone", zone="moor"))["creatures"][0]["level"] for one in (vic, ann)]
    assert levels == [9, 3]
    seen = (await ann.ask("review", zone="moor"))["review"]
    assert [(one["path"], one["after"]) for one in seen["changes"]] == [("level", "9")]
    await vic.fault("publish", zone="moor", version=seen["revision"])
    await vic.ask("submit", zone="moor")
    assert (await vic.ask("review", zone="moor"))["is_waiting"]
    await vic.ask("edit", operations=setting("level", "8"))
    assert not (await vic.ask("review", zone="moor"))["is_waiting"]
    assert (await ann.fault("publish", zone="moor", version=seen["revision"]))[
        "problem"
    ] == "conflict"
    await vic.ask("undo")
    await ann.ask("publish", zone="moor", version=seen["revision"])
    assert cast.ann.stage.game.world.catalog.creatures["moor/boar"].level == 9


async def test_rights_end_with_the_role_the_password_or_a_ban_even_offline(cast):
    stage = cast.ann.stage
    await cast.vic.type("quit")
    vic = await open_page(stage, "Vic")
    await cast.ann.type("revoke vic moor")
    await vic.fault("zone", zone="moor")
    await cast.ann.type("revoke vic lair")
    assert vic.terminal.closed

    for ending in (["ban vic"], ["resetpassword vic", "another password", "another password"]):
        await cast.ann.type("role vic builder", "unban vic")
        vic = await open_page(stage, "Vic")
        assert await vic.ask("zones")
        await cast.ann.type(*ending)
        assert await vic.replies('{"ask": "zones"}') == []


async def test_no_edit_overwrites_another_or_a_hand_edit(cast):
    ann = await open_page(cast.ann.stage, "Ann")
    version = (await ann.ask("read", **BOAR))["version"]
    fault = await ann.fault("edit", operations=setting("level", "high"), dry_run=True)
    assert (fault["id"], fault["path"]) == ("moor/boar", "level")
    await cast.ann.type("set moor/boar level 4")
    assert ann.terminal.gmcp("Workshop.Changed")
    stale = await ann.fault("edit", **BOAR, version=version, operations=setting("level", "5"))
    assert stale["problem"] == "conflict"
    rewrite(cast.ann, "a pebble", "a flint", "zones/moor.yaml")
    assert (await ann.fault("edit", operations=setting("level", "5")))[
        "problem"
    ] == "changed-on-disk"
    assert "a flint" in files_of(cast.ann)["zones/moor.yaml"]


async def test_a_visit_outlives_a_restart_and_bad_requests(cast):
    stage = cast.ann.stage
    ann = await open_page(stage, "Ann")
    for bad in (
        "{",
        "[" * 5000,
        '{"ask": "answer"}',
        '{"ask": "read", "kind": "x"}',
        " " * 100_001,
    ):
        assert (await ann.replies(bad))[0]["faults"]
    assert (await ann.replies('{"ask": "zo', 'nes"}'))[0]["result"]
    await stage.restart()
    assert len(ann.terminal.gmcp("Workshop.Ready")) == 2
    assert await ann.ask("zones")
    assert stage.game.roster.online("Ann").session is cast.ann.session


async def test_forms_map_previews_and_yaml(cast):
    ann = await open_page(cast.ann.stage, "Ann")
    forms = await ann.ask("forms")
    fields = {one["name"]: one for one in forms["records"][forms["kinds"]["creature"]["record"]]}
    assert (fields["level"]["default"], fields["moves"]["entry"]["names"]) == ("required", "moves")
    assert fields["trainer"]["choices"] == ["yes", "no"]
    windups = {one["id"] for one in forms["windups"]}
    assert windups & {"heavy-blow", "crushing-blow"} == {"heavy-blow"}
    barrow = (await ann.ask("zone", zone="moor"))["rooms"][2]
    assert (barrow["at"], barrow["doors"]["south"]["starts"]) == ([0, 2, 0], "locked")
    heath = {"zone": "moor", "kind": "room", "id": "heath"}
    read = await ann.ask("read", **heath)
    assert "A boar is here." in read["preview"]
    text = await ann.ask("to_yaml", **heath, fields=read["fields"])
    assert await ann.ask("from_yaml", **heath, text=text) == read["fields"]
    loot = {"loot": [{"item": ["pebble", "dirk"]}, {"item": ["dirk"]}]}
    text = await ann.ask("to_yaml", **BOAR, fields=loot)
    assert await ann.ask("from_yaml", **BOAR, text=text) == loot
    assert "Line 2" in (await ann.fault("from_yaml", **heath, text="name: a\nnmae: b"))["message"]
    assert "pebble" in (await ann.ask("read", zone="moor", kind="item", id="pebble"))["preview"]
    assert (await ann.ask("read", **BOAR))["preview"]


async def test_the_fight_follows_an_edit_in_a_working_copy(cast, monkeypatch):
    monkeypatch.setattr("server.workshop.charts.ENOUGH_FIGHTS", 2)
    vic = await open_page(cast.ann.stage, "Vic")
    gore = {"windup": "4s", "warning": "{actor} [snort]!"}
    own_move = {"type": "Create", "kind": "move", "id": "moor/gore", "fields": gore}
    await vic.ask("edit", operations=[own_move, *setting("moves", "gore")])

    async def charts():
        replies = await vic.replies(json.dumps({"ask": "fight", **BOAR}))
        return {one["result"]["chart"]: one["result"]["rows"] for one in replies[:-1]}

    await vic.ask("edit", operations=setting("health", "1"))
    easy = await charts()
    await vic.ask("edit", operations=setting("health", "5000") + setting("weapon.damage", "90"))
    hard = await charts()
    assert [*easy] == ["aggression", "headline", "play", "aim", "calling", "sample"]
    assert [[row["wins"][0] for row in one["play"]] for one in (easy, hard)] == [[1] * 4, [0] * 4]
    assert "boar" in easy["sample"][-1]["text"]


async def test_a_playtest_waits_for_the_character_and_takes_it_to_the_room(cast):
    stage = cast.ann.stage
    await cast.vic.type("quit")
    page = await open_page(stage, "Vic")
    await page.ask("edit", operations=setting("build", "boss"))
    request = {"ask": "playtest", "zone": "moor", "id": "heath", "text": "3", "foe": "boar"}
    number = page.send(json.dumps(request))
    while not page.replies_to(number):
        await asyncio.sleep(0.001)
    vic = await stage.log_in("Vic")
    before = vic.character.level, vic.character.progress.race
    await stage.pass_time(1.5)
    await stage.settle(vic)
    assert (vic.character.room.id, vic.character.level) == ("moor~copy/heath", 3)
    assert vic.character.progress.race != before[1]
    await vic.type("playtest end")
    assert (vic.character.level, vic.character.progress.race) == before


async def test_the_command_gives_the_address(cast):
    cast.ann.stage.tell_game(wire.PageAddress("http://localhost:4080/"))
    assert "http://localhost:4080/workshop" in await cast.vic.type("workshop")
