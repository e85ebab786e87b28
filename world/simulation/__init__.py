"""The real fight code with no clock: `simulator` for one pairing, `survey` for a whole world.

Everything here is pure and seeded, and what goes in and comes out can be sent to another process.
"""
