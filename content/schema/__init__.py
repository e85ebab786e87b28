"""The pydantic models of everything that builders write in a world's files.

The docstrings of models and fields are published in the field reference and as editor hints, so
they are written for builders.

What a fight reads at every turn is a dataclass, whose fields are read several times faster than a
model's. The model that holds such a dataclass still validates it.
"""
