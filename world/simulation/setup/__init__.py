"""Who fights, where and how, as plain data that can be sent to another process."""
