"""The GMCP message `Panel.Offer`."""

from server.screen.gmcp.offers import Choice
from world.rules.sheets import update_sheet

PAGE = {"gmcp": True, "modules": ("panel",)}


def choices(terminal):
    return terminal.gmcp("Panel.Offer")[-1]["choices"]


async def test_a_shop_offers_its_wares_and_again_after_a_purchase(stage):
    ann = await stage.sign_up("Ann", **PAGE)
    ann.character.progress.coins = 15
    await ann.type("up", "list")
    cleaver, tonic = choices(ann)
    assert (cleaver["note"], cleaver["available"]) == ("10 coins", True)
    assert [other["label"] for other in tonic["more"]] == ["look"]
    assert "a notched cleaver" in await ann.type(cleaver["more"][1]["command"])
    assert "You buy a notched cleaver" in await ann.type(cleaver["command"])
    assert [choice["available"] for choice in choices(ann)] == [False, True]


async def test_a_second_hand_ware_that_has_gone_is_not_replaced_by_another(stage):
    ann = await stage.sign_up("Ann", **PAGE)
    ann.character.progress.coins = 100
    await ann.type("up", "buy 2 tonic", "sell 2 tonic", "list")
    command = choices(ann)[2]["command"]
    assert "You buy" in await ann.type(command)
    assert await ann.replies(command) == ["shop-no-such-ware"]


async def test_an_invitation_can_be_accepted_by_its_choice(stage):
    ann, bob = await stage.sign_up("Ann", **PAGE), await stage.sign_up("Bob", gmcp=True)
    await bob.type("group ann")
    await ann.type(choices(ann)[1]["command"])
    assert ann.character.party.group == [bob.character, ann.character]
    assert ann.character.party.leader is bob.character
    await bob.type("up", "list")
    assert not bob.gmcp("Panel.Offer")


async def test_a_choice_is_always_one_line(stage):
    ann = await stage.sign_up("Ann", **PAGE)
    ann.player.offer("Post", [Choice("Reply", "tell bob\r\nquit", to_complete=True)])
    await stage.settle()
    assert (choices(ann)[0]["command"], choices(ann)[0]["complete"]) == ("tell bob quit", True)


async def test_a_trainer_offers_the_ranks_that_can_be_had(stage):
    ann = await stage.sign_up("Ann", **PAGE)
    await ann.type("train")
    assert not ann.gmcp("Panel.Offer")
    update_sheet(stage.game.world.base, ann.character, level=2)
    await ann.type("up", "train")
    before = ann.character.progress.skills
    await ann.type(next(choice["command"] for choice in choices(ann) if choice["available"]))
    assert sum(ann.character.progress.skills.values()) == sum(before.values()) + 1
