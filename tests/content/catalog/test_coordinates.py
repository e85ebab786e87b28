from content.loading.loader import load_texts

ZONE = """\
rooms:
  hall: {name: Hall, exits: {northeast: nook, down: pit}}
  nook: {name: Nook, exits: {southwest: hall}}
  pit: {name: Pit}
  ledge: {name: Ledge, exits: {east: pit}}
  isle: {name: Isle, exits: {west: reef}}
  reef: {name: Reef, exits: {east: isle}}
"""


def test_exits_place_rooms_whichever_way_they_run_and_a_separate_part_lies_clear():
    catalog = load_texts({"world.yaml": "name: W\nstart: a/hall\n", "zones/a.yaml": ZONE})
    assert {room: catalog.position_of(room) for room in catalog.rooms} == {
        "a/hall": (0, 0, 0),
        "a/nook": (1, 1, 0),
        "a/pit": (0, 0, -1),
        "a/ledge": (-1, 0, -1),
        "a/reef": (3, 0, 0),
        "a/isle": (4, 0, 0),
    }
