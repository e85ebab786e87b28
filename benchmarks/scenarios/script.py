"""The sample lines of commands.txt, and the square in which they are typed."""

from pathlib import Path

from benchmarks.report import InvalidRun
from benchmarks.worlds import DESCRIPTION, OX
from combat.record import Record
from content.schema.directions import DIRECTIONS
from server.commands.framework.registry import command_table

SQUARE = "plaza/square"
NOT_TIMED = {
    "claim": "it works once, and only while there is no admin",
    "restart": "it has a scenario of its own",
}
# A stray blow could stun whoever types next, and turn the reply into a refusal.
HARMLESS_FUMBLES = """\
tables:
  harm:
    fumbles: {wasted: 100, self: 0, bystander: 0, grip: 0, stumble: 0}
"""
PLAZA = """\
name: The Plaza
rooms:
  square:
    name: The Square
    description: {description}
    waypoint: yes
    exits: {{north: {{to: yard, door: a gate, key: pebble, starts: open}}, {loops}}}
  yard:
    name: The Yard
    waypoint: yes
    exits:
      south: square
      down: z0/r0
      east: {{to: shed, door: a hatch, key: pebble, starts: open}}
  shed: {{name: The Shed, exits: {{west: yard}}}}
creatures:
{ox}\
  bull: &bull
    name: a tame bull
    level: 1
    build: boss
    health: 1000000
    coins: 5
    por: 0
    swing_time: 0.2s
    weapon: {{rating: 0, damage: 1}}
  # An arrow that felled the hare would keep it from charging to where it is slain.
  hare: {{<<: *bull, name: a brown hare, build: weak, coins: 0, pdr: 5000}}
  footpad: {{name: a footpad, level: 5}}
  pedlar: {{name: a pedlar, level: 5, trainer: yes, shop: {{sells: [tonic, bow]}}}}
items:
  pebble: {{name: a pebble, description: A smooth one., weight: 0, value: 10}}
  tonic: {{name: a tonic, value: 10, potion: {{heals: 5}}}}
  bow: {{name: a short bow, value: 10, weapon: {{style: bows}}}}
  chest: {{name: a chest, fixed: yes, container: {{holds: 100}}}}
spawns:
  - {{item: chest, room: square}}
  - {{creature: pedlar, room: square}}
  - {{creature: ox, room: square, count: {oxen}}}
  - {{item: pebble, room: square, count: {items}, respawn: 24h}}
"""


class ScriptLine(Record, frozen=True):
    who: str
    line: str
    answer: str
    ends_connection: bool
    label: str
    """The line's name in the results, at every size. Empty for a step that only waits."""


def add_plaza(world: Path, oxen: int, items: int) -> None:
    loops = ", ".join(f"{way}: square" for way in DIRECTIONS if way != "north")
    plaza = PLAZA.format(description=DESCRIPTION, loops=loops, ox=OX, oxen=oxen, items=items)
    (world / "zones" / "plaza.yaml").write_text(plaza)
    with (world / "world.yaml").open("a") as heading:
        heading.write(HARMLESS_FUMBLES)


def read_script() -> list[ScriptLine]:
    """Parse commands.txt. It is an error for the script to leave a command out."""
    steps, command = [], ""
    for text in Path(__file__).with_name("commands.txt").read_text().splitlines():
        if text and not text.startswith("#"):
            who, line, answer = map(str.strip, text.split("|", 2))
            label = f"{command} > {answer}" if line.startswith(">") else line
            command = command if line.startswith(">") else line
            steps.append(
                ScriptLine(who.rstrip("!"), line.removeprefix("> "), answer, "!" in who, label)
            )
    typed = {step.label.partition(" ")[0] for step in steps}
    if missing := {each.name for each in command_table().commands} - typed - set(NOT_TIMED):
        raise InvalidRun(f"commands.txt has no line for: {', '.join(sorted(missing))}")
    return steps
