"""The benchmark scenarios. Each yields rows of results, and raises if its load was not real."""
