"""Imports a CircleMUD 3 or tbaMUD `lib/world` folder as a world. Start at `importer`."""
