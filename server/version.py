"""The version of the installed code."""

from functools import cache


@cache
def installed_version() -> str:
    """Return the version that was taken from git when the package was installed."""
    from importlib.metadata import version

    return version("losttrail")
