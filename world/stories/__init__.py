"""A world that answers: reactions, talk and quests. They hear facts, and act afterwards."""
