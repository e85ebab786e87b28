"""Reports fights in words and figures: swings, summaries, `odds`, `why` and `recap`."""
