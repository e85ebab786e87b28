"""One module a scenario. Each yields rows for the table, and raises if its load was not real."""
