messages:
  # Staff changing the live world.
  peace-no-fight: "No one is fighting here."
  spawn-room-crowded: "This room is too crowded for that. `purge` clears it."
  spawn-floor-full: "There is no room left on the ground here. `purge` clears it."
  spawn-draft-full: "More than {most} things in a draft needs an admin. `purge` clears a room."
  setchar-out-of-range: "{name}'s {field} can be from {lowest} to {highest}."
