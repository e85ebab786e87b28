"""Runs of expeditions: starting one, following its progress, and its prize and records."""
