"""A small world in tbaMUD's layout, and the same corner of it in CircleMUD 3's."""

from content.loading.loader import load_world
from content.tools.circle.importer import import_circle

ZONE = """#12
Ann and Bob~
The Old Mill~
1200 1299 15 2 d 0 0 0 3 9
* The yard
M 0 1200 1 1200 \t(the miller)
G 1 1202 99 -1 \t(a tonic)
E 1 1201 99 6
M 0 1201 2 1201
E 1 1200 99 16
M 0 1201 2 1201
E 1 1200 99 16
M 0 1201 2 1201
G 1 1202 99 -1
R 0 1201 1203 -1
O 0 1203 99 1201
P 1 1202 99 1203
D 0 1200 0 1
S
$
"""

ROOMS = """#1200
@YMill Yard@n~
   Chaff blows about the yard, and settles in the ruts that the carts have
left. A sign by the gate gives the prices:
#1 flour ~ tuppence
* no credit
~
12 e a 0 0 1
D0
The loft door.
~
door~
1 -1 1201
D1
~
~
0 -1 9900
D2
~
~
0 -1 -1
E
sign gate~
Write to ann@example.org or bob@@home.
~
S
T 1200
#1201
no~
1:30
~
12 2 0 0 0 0
D2
~
~
0 0 1200
S
$~
"""

MOBS = """#1200
shopkeeper~
The miller~
The miller is here.
~
He is white with flour.
~
10 0 0 0 0 0 0 0 0 E
120 9 -9 6d6+330 5d5+5
330 108900
8 8 1
E
#1201
vermin~
a barn rat~
A rat noses about.
~
~
fm 0 0 0 0 0 0 0 0 E
3 19 8 0d0+30 1d2+0
30 900
8 8 0
BareHandAttack: 4
E
T 1201
$
"""

OBJECTS = """#1200
hatchet~
a hatchet~
A hatchet lies here.~
~
5 0 0 0 0 an 0 0 0 0 0 0 0
0 2 4 3
4 100 10 0 0
E
hatchet~
   Its edge is nicked.
   ~~~~~~\x20
~
A
19 1
#1201
cap~
a cap~
A cap lies here.~
~
9 0 0 0 0 17 0 0 0 0 0 0 0
2 0 0 0
1 10 1 7 0
#1202
tonic~
a tonic~
A tonic stands here.~
~
10 0 0 0 0 a 0 0 0 0 0 0 0
5 16 43 19
1 10 1 0 0
T 1202
#1203
bin~
a grain bin~
A bin stands here.~
~
15 0 0 0 0 0 0 0 0 0 0 0 0
50 0 0 0
90 0 0 0 0
$~
"""

MESSAGES = "%s No.~\n" * 7
SHOPS = (
    "CircleMUD v3.0 Shop File~\n#1200~\n1202\n9900\n-1\n1.20\n0.50\nWEAPON axe\n9cap & GLOW\n-1\n"
    f"{MESSAGES}0\n6\n1200\n0\n1200\n-1\n0\n28\n0\n0\n$~\n"
)

TBA = {
    "zon/12.zon": ZONE,
    "wld/12.wld": ROOMS,
    "mob/12.mob": MOBS,
    "obj/12.obj": OBJECTS,
    "shp/12.shp": SHOPS,
}

CIRCLE = {
    "zon/12.zon": "#12\nThe Old Mill~\n1299 15 0\nM 0 1200 1 1200\nG 1 1200 5\nS\n$~\n",
    "wld/12.wld": "#1200\nCaf\xe9~ \nWarm.\n~ end\n12 16 1\nS\n#99999\n$~\n".encode("latin-1"),
    "mob/12.mob": (
        "#1200\nmiller~\nthe miller~\n~\n~\nbd 0 0 S\n4 9 9 1d1+1 1d2+-1\n0 0\n8 8 2\n"
        "#1201\nmaster~\nthe millers' guildmaster~\n~\n~\n2 0 0 E\n0 9 9 1d1+1 1d2+0\n0 0\n"
        "8 8 1\nStr: 18\nE\n$\n"
    ),
    "obj/12.obj": "#1200\nmaul~\na maul~\n~\n~\n5 0 8193\n0 1 4 6\n1 1 1\n$\n",
    "shp/12.shp": (
        "#1200~\n1200\n-1\n-1\n-1\n-1\n1.1\n.5\n5\n-1\n-1\n-1\n-1\n"
        f"{MESSAGES}0\n0\n1200\n0\n1200\n0\n28\n0\n0\n$~\n"
    ),
}


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def imported(folder, files, **options):
    """Write source files to a folder and import them."""
    report = import_circle(write_files(folder / "source", files), folder / "world", **options)
    return load_world(folder / "world"), report


def bare_room(vnum, *exits, name="Cell"):
    ways = "".join(f"D{direction}\n~\n~\n0 0 {target}\n" for direction, target in exits)
    return f"#{vnum}\n{name}~\n~\n0 0 0\n{ways}S\n"
