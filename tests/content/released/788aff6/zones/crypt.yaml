# zones/crypt.yaml
flags:
  grate-up: {lasts: 1m, shared: yes}
rooms:
  stair:
    name: The Crypt Stair
    details: {lever handle: It is bright with use.}
    exits:
      north: {to: tomb, door: a grate, starts: locked}
    reactions:
      - when: pull lever
        if: not flag grate-up
        do:
          - echo: "{target} [haul] on the lever, and chains rattle."
          - set: grate-up
          - open: north
          - wait: 1m
          - lock: north
  tomb: {name: The Tomb, exits: {south: stair}}
