"""Turns a CircleMUD 3 or tbaMUD `lib/world` folder into a world; `importer` is the way in."""
