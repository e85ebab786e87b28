"""The live state: entities, the world that holds them, facts, timers and refusals."""
