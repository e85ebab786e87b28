"""The live game. It is synchronous, and gives the same facts for the same seed and inputs.

Each folder imports only from those above it in this list.

- `model`: the state, the facts that report changes to it, and timers.
- `rules`: questions about the state, and the sheets that are derived from it.
- `characters`: training, levels and groups.
- `items`: carrying, wearing, containers, locks, shops and gifts.
- `fight_state`: who targets whom, threat, effects and tactics.
- `places`: entering rooms, walking, doors, routes and spawns.
- `fighting`: turns, swings, moves, spells, health and death.
- `stories`: reactions, talk and quests.
- `expeditions`: runs of dealt rooms, with their boons, prizes and records.
- `plugins`: what a plugin's code is given, and how it is run.
- `runtime`: the clock, start-up, reloading and making characters.
- `simulation`: the simulator.
"""
