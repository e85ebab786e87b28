# Each file in this folder is a zone, and the file's name is the zone's id.
name: Home
rooms:
  start:
    name: An Empty Room
    description: Bare walls wait for a world to be built around them.
