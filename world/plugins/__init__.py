"""What a plugin's code is given, and how it is run.

A plugin never holds a live object. It reads the world through handles, and what it asks of them
waits in a transaction until its function has returned. The package `losttrail` exports the public
names, which are under the promise of compatibility.
"""
