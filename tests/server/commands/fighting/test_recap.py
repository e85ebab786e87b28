"""The `recap` command."""

import pytest

from tests.server.playground import after, playing


@pytest.mark.parametrize("ending", ["restart", "crash", "unreadable snapshot", "logout", "stop"])
async def test_a_recap_survives_a_restart_or_logout(tmp_path, ending):
    async with playing(tmp_path) as stage:
        ann = await stage.sign_up("Ann")
        await ann.type("east", "kill ogre")
        await after(ann, 5)
        await ann.type("flee west")
        await after(ann, 5)
        recap = (await ann.type("recap")).rpartition("\n")[0]
        assert "Your last fight" in recap and "Luck" in recap
        await ann.type("quit" if ending == "logout" else "save")
        if ending == "logout":
            ann = await stage.log_in("Ann")
        elif ending == "unreadable snapshot":
            assert await stage.restart(meanwhile=lambda snapshot: snapshot[:-1] + b"?")
        elif ending != "stop":
            await stage.restart(crash=ending == "crash")
        if ending != "stop":
            assert recap in await ann.type("recap")
    async with playing(tmp_path) as stage:
        assert recap in await (await stage.log_in("Ann")).type("recap")
