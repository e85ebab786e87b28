"""State in words: what `look`, `score`, `map`, `quests` and the like show."""
