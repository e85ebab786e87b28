"""`losttrail status` and `losttrail restart`, which ask a running server."""

import json
import sys

from server.cli.options import DataOption, JsonOption
from server.errors import OperatorError

STATUS_SECONDS = 10


def status(data: DataOption = None, as_json: JsonOption = False) -> None:
    """Show how the running game is doing. Exits with 1 unless it is up, saving and backing up."""
    from server.control_socket import ask
    from server.settings import read_settings

    folder = read_settings(data=data).data
    try:
        reply = ask(folder, "status", STATUS_SECONDS)
    except OperatorError as error:
        reply = {"up": False, "saving": False, "reason": str(error)}
    rows = reply.pop("rows", [])
    # The game sends its figures as numbers, and a game of an earlier release lacks this one.
    reply["backup"] = bool(reply.get("backup", reply["up"]))
    if as_json:
        print(json.dumps(reply))
    elif not reply["up"]:
        raise OperatorError(reply["reason"])
    else:
        print("\n".join(f"{label}: {text}" for label, text in rows))
    sys.exit(not (reply["saving"] and reply["backup"]))


def restart(data: DataOption = None) -> None:
    """Change to the installed code and world files, with everyone still connected."""
    from server.control_socket import ask
    from server.settings import read_settings

    reply = ask(read_settings(data=data).data, "restart")
    if not reply["succeeded"]:
        raise OperatorError(reply["text"])
    print(reply["text"])
