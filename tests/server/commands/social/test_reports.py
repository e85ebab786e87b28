"""Players' reports, and the logs with which an admin investigates them."""

from content.loading.loader import load_texts
from tests.helpers import PASSWORD, flowed
from tests.server.harness import WORLD, running
from tests.server.store.conftest import Place, impatient  # noqa: F401

DAY = 24 * 3600


async def cast_of(stage):
    return [
        await stage.sign_up(name, role=role, address=f"192.0.2.{number}")
        for number, (name, role) in enumerate(
            [("Root", "admin"), ("Ann", "player"), ("Bob", "player")], 1
        )
    ]


async def let_days_pass(stage, days):
    stage.game.world.tick += days * DAY * 10
    stage.game.event_log.prune_old_entries()
    assert await stage.game.roster.save()


async def test_a_report_holds_what_was_seen_and_no_other_talk_is_stored(tmp_path):
    async with running(tmp_path) as stage:
        root, ann, bob = await cast_of(stage)
        await bob.type("tell ann you smell", "tell root a secret")
        await ann.type("north", "kill dummy")
        await stage.pass_time(3)
        assert "the talk and fight" in flowed(await ann.type("report Bob'); -- is rude"))
        assert "Ann has made a report" in await root.type()
        assert "no command" in await ann.type("reports")
    assert b"a secret" not in (tmp_path / "losttrail.db").read_bytes()
    async with running(tmp_path) as stage:
        root, ann = await stage.log_in("Root"), await stage.log_in("Ann")
        assert "Open: 1 report" in root.read()
        assert "Ann: Bob'); -- is rude" in await root.type("reports")
        shown = await root.type("reports 1")
        assert all(part in shown for part in ("cellar/store", "you smell", "straw dummy"))
        assert "Closed: 1." in await root.type("reports close 1 Bob warned")
        assert "closed it" in (told := await ann.type()) and "warned" not in told
        assert "reports-none-open" in await root.replies("reports")
        assert "Bob warned" in await root.type("reports 1")
        assert "is rude" in await root.type("reports closed")
        assert "Report 2 " in await ann.type("report again")
        await let_days_pass(stage, 91)
        assert "There is no report 1" in await root.type("reports 1")
        assert "again" in await root.type("reports 2")


async def test_reports_are_bounded_and_do_not_pass_to_the_next_holder_of_a_name(stage, root, ann):
    assert "You have 5 reports open" in await ann.type(*["report spam"] * 6)
    await ann.type("delete", PASSWORD, "yes")
    await stage.pass_time(2)
    stranger = await stage.sign_up("Ann")
    assert "Report 6 " in await stranger.type("report mine")
    assert "Closed: 1, 2, 3, 4, 5, 6." in await root.type("reports close ann")
    assert (await stranger.type()).count("closed it") == 1


async def test_events_are_listed_by_character_or_address_and_then_forgotten(tmp_path):
    async with running(tmp_path) as stage:
        root, ann, bob = await cast_of(stage)
        await ann.type("give 3 coins bob", "save", "give 2 coins bob", "remove sword", "drop sword")
        await ann.type("get sword", "drop sword")
        await bob.type("get sword")
        await root.type("slay bob")
        listed = flowed(await root.type("events ann"))
        assert listed.count("Ann gave Bob") == 1
        assert "Ann gave Bob 5 coins [cellar/stairs, 192.0.2.3]" in listed
        assert listed.count("had left") == 1 and "Bob took what Ann had left: base/" in listed
        assert "above was another [192.0.2.2]" in listed
        assert "died" not in listed
        assert "You drop" in await bob.type("stand", "remove sword", "drop sword", "save")
    async with running(tmp_path) as stage:
        root, ann = await stage.log_in("Root"), await stage.log_in("Ann", address="2001:db8::7")
        await ann.type("get sword")
        assert "Bob died, and lost " in flowed(await root.type("events 192.0.2.3"))
        listed = flowed(await root.type("events 2001:DB8::9"))
        assert "Ann took what someone had left" in listed and "Bob" not in listed
        assert "not a range" in await root.type("events 192.0.2.0/24")
        await let_days_pass(stage, 89)
        assert "Ann gave Bob" in await root.type("events bob")
        await let_days_pass(stage, 2)
        assert "no such entries" in await root.type("events")


async def test_events_show_where_the_next_holder_of_a_name_begins(stage, root, ann, bob):
    await ann.type("give 2 coins bob")
    await (await stage.log_in("Ann")).type("delete", PASSWORD, "yes")
    await (await stage.sign_up("Ann")).type("give 3 coins bob")
    _, first, second = flowed(await root.type("events ann")).split("as a new character")
    assert "gave Bob 2 coins" in first and "Ann logged in [" in first
    assert "gave Bob 3 coins" in second


async def test_gifts_from_staff_are_audited(stage, root, ann):
    await root.type("give 7 coins ann", "remove sword", "drop sword")
    await ann.type("get sword", "give 1 coin root")
    audit = flowed(await root.type("audit"))
    assert "Root: (Root gave Ann 7 coins)" in audit
    assert "Root: (Ann took what Root had left" in audit
    assert "Root: (Root left base/" in audit
    assert "Ann gave" not in audit


async def test_what_passes_in_a_bag_and_what_a_quest_pays_are_recorded(tmp_path):
    zone = WORLD["zones/cellar.yaml"].replace(
        "items:\n", "items:\n  bag: {name: a bag, container: {holds: 50}}\n"
    )
    zone += "  - {item: bag, room: stairs}\n  - {creature: keeper, room: stairs}\n"
    zone += "quests:\n  errand:\n    name: Errand\n    giver: keeper\n    goals: [{bring: bag}]\n"
    zone += "    reward: {coins: 9, items: [tonic]}\n"
    async with running(tmp_path, load_texts(WORLD | {"zones/cellar.yaml": zone})) as stage:
        root, ann, bob = await cast_of(stage)
        await bob.type("talk keeper", "get bag", "drop bag")
        await ann.type("remove sword", "put sword bag")
        stage.game.event_log.prune_old_entries()
        await bob.type("get bag", "get sword bag", "talk keeper")
        listed = flowed(await root.type("events bob"))
        assert "Bob took what Ann had left: base/worn-sword [" in listed
        assert "Bob finished cellar/errand, for 9 coins, 0 experience and cellar/tonic" in listed


async def test_a_flood_of_transfers_is_a_row_a_minute(stage, ann, bob):
    for _ in range(20):
        await ann.type("give 1 coin bob")
        await bob.type("give 1 coin ann", "save")
    gifts = "SELECT detail FROM events WHERE kind = 'gift' ORDER BY id"
    assert Place(stage.game.settings.data).rows(gifts) == [
        ("Ann gave Bob 20 coins",),
        ("Bob gave Ann 20 coins",),
    ]


async def test_the_message_of_the_day_has_several_lines(stage, root):
    await root.type("motd The fen opens.", "motd +", "motd + Bring a rope.")
    shown = (await stage.log_in("Root")).read()
    assert "Message of the day:\nThe fen opens.\n\nBring a rope.\n" in shown
    root = await stage.log_in("Root")
    assert "can have 20 lines" in await root.type(*["motd + more"] * 18)
