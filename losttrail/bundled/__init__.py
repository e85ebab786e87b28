"""The plugins that come with Losttrail. They use only the public API, as any other would."""
