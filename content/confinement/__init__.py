"""What a builder who is confined to a zone may not do without an admin.

A `survey` of a zone is searched for concerns: what crosses its `borders`, its `rewards` and its
`dangers`. Each is measured against the zone's levels, never against the last edit, so small steps
reach the same limit as one large one. `rulings` refuse whatever adds a concern or makes one worse.
"""
