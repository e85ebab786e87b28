"""The simulator as builders use it: its arguments, processes and cache, its targets and reports."""
