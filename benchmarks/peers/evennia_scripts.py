"""Scripts that run inside Evennia's own environment and game folder.

Run them as `python -P evennia_scripts.py seed` or `... swing`.
"""

import os
import sys
import time
from importlib import import_module
from typing import Any

SWINGS = 2000


def seed(evennia: Any, password: str, description: str, *names: str) -> None:
    """Create accounts whose characters stand ten to a room, in a ring of rooms."""
    accounts = import_module("typeclasses.accounts")
    rooms = [
        evennia.create_object("typeclasses.rooms.Room", f"Open Moor {number}")
        for number in range(0, len(names), 10)
    ]
    for number, room in enumerate(rooms):
        room.db.desc = description
        for way, step in (("east", 1), ("west", -1)):
            to = rooms[(number + step) % len(rooms)]
            evennia.create_object("typeclasses.exits.Exit", way, room, destination=to)
    for number, name in enumerate(names):
        account, errors = accounts.Account.create(username=name, password=password)
        if errors:
            sys.exit(str(errors))
        character = account.characters.all()[0]
        character.location = None
        character.home = character.db.prelogout_location = rooms[number // 10]


def swing(evennia: Any) -> None:
    """Print the CPU seconds of one `resolve_attack`, the best of three runs."""
    battle = import_module("evennia.contrib.game_systems.turnbattle.tb_basic")
    room = evennia.create_object("typeclasses.rooms.Room", "Ring")
    pair = [evennia.create_object(battle.TBBasicCharacter, name, room) for name in ("Ann", "Bob")]
    pair[1].db.hp = 10**9
    costs = []
    for _ in range(3):
        began = time.process_time()
        for _ in range(SWINGS):
            battle.COMBAT_RULES.resolve_attack(*pair)
        costs.append((time.process_time() - began) / SWINGS)
    if pair[1].db.hp == 10**9:
        sys.exit("No attack did any damage.")
    for thing in (*pair, room):
        thing.delete()
    print(min(costs))


if __name__ == "__main__":
    sys.path.insert(0, "")
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    import_module("django").setup()
    engine = import_module("evennia")
    engine._init()
    if sys.argv[1] == "seed":
        seed(engine, *sys.argv[2:])
    else:
        swing(engine)
