"""Builders' reactions, talk and quests. They listen to facts, and act once an action ends."""
