"""Other servers, measured in the same run and by the same driver."""
