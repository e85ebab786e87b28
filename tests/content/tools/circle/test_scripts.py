"""Which scripts become reactions, and what those then do."""

import pytest
import yaml

from content.tools.circle.report import LeftOut
from tests.content.tools.circle.samples import TBA, imported

OWNERS = {
    "room": (1200, "rooms", "mill-yard-1200"),
    "mob": (1201, "creatures", "barn-rat-1201"),
    "object": (1202, "items", "tonic-1202"),
}


def converted(tmp_path, owner, heading, body, argument=""):
    vnum, section, own = OWNERS[owner]
    script = f"#{vnum}\nA script~\n0 {heading}\n{argument}~\n{body}\n~\n$~\n"
    _, report = imported(tmp_path, TBA | {"trg/12.trg": script})
    zone = yaml.safe_load((tmp_path / "world/zones/old-mill-12.yaml").read_text())
    return zone[section][own].get("reactions"), report


@pytest.mark.parametrize(
    ("owner", "heading", "argument", "body", "reactions"),
    [
        (
            *("mob", "g 50", ""),
            "* Greets.\nif %actor.is_pc%\n wait 2 sec\n say Hail, %actor.name% {ha}!\n"
            " emote licks %self.hisher% paw.\n smile\n wait 5\nend",
            """[{when: enter, if: [chance 50%], do: [{wait: 2s}, {say: "Hail, {target} (ha)!"},
                {echo: "{actor} licks its paw."}, {echo: "{actor} [smile]."}]}]""",
        ),
        (
            *("mob", "d 1", 'oats "good day"'),
            "%echo% %actor.name% hurries and covers %actor.hisher% ears.",
            """[{when: [say oats, say good day],
                do: [{echo: "{target} [hurry] and [cover] {target.his} ears."}]}]""",
        ),
        (
            *("room", "ab 40", ""),
            "switch %random.4%\ncase 1\n%echo% \tWDust.\tn\nbreak\n"
            "default\nwecho Wind.\nbreak\ndone",
            """[{when: every 13s, if: [chance 10%], do: [{echo: Dust.}]},
                {when: every 13s, if: [chance 30%], do: [{echo: Wind.}]}]""",
        ),
        (
            *("object", "c 2", "swirl"),
            "if %arg% == tonic\n%send% %actor% It fizzes.\nelse\nreturn 0\nend",
            "[{when: verb swirl tonic, do: [{tell: It fizzes.}]}]",
        ),
    ],
)
def test_a_script_that_only_talks_becomes_a_reaction(
    tmp_path, owner, heading, argument, body, reactions
):
    assert converted(tmp_path, owner, heading, body, argument)[0] == yaml.safe_load(reactions)


@pytest.mark.parametrize(
    ("owner", "heading", "body"),
    [
        ("mob", "g 100", "say Take this.\n%load% obj 1200"),
        ("mob", "q 100", "say Halt!\nreturn 0"),
        ("mob", "g 100", "if %actor.level% < 5\nsay Run along.\nend"),
        ("mob", "g 100", "say You have %actor.gold% coins."),
        ("mob", "j 100", "say Thanks."),
        ("mob", "b 100", "say Hello, %actor.name%."),
        ("room", "g 100", "say Rooms cannot speak."),
        ("room", "g 100", "%echo% " + "Far too long. " * 50),
    ],
)
def test_any_other_script_is_counted(tmp_path, owner, heading, body):
    reactions, report = converted(tmp_path, owner, heading, body)
    assert (reactions, report.notes[LeftOut.SCRIPT]) == (None, [f"{owner} {OWNERS[owner][0]}"])


def test_a_damaged_script_file_costs_only_its_scripts(tmp_path):
    world, report = imported(tmp_path, TBA | {"trg/12.trg": "#1200\nA script~\nnonsense\n"})
    assert len(world.rooms) == 2
    assert report.notes[LeftOut.DAMAGED_SCRIPTS] == ["trg/12.trg:3"]
