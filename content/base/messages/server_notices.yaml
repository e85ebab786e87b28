messages:
  # Roles, and what staff are told of the server.
  command-stopped-by-demotion: "Your role has changed, so that command stops here."
  last-admin: "That could leave the game with no admin. Another admin must be online first."
  saving-resumed: "The game is being saved again, and nothing was lost."
  motd-heading: "Message of the day:"
  saving-failed: "The game cannot be saved: {reason}. Play goes on, and saving is tried again."
  saving-failed-database-moved: "{failure} The database is still open: `backup` writes it out, and so does stopping."
  too-many-open-reports: "You have {most} reports open. You can make another once an admin has closed one."
  report-made-notice: "{name} has made a report. `reports {number}` shows it."
  open-reports-notice: "Open: {reports}. Type `reports`."

  # How the last save went, which players read as the server stops.

  # Roles, and what staff are told of the server.
  last-backup-failed: "The last backup failed. {reason.verbatim}"
  daily-backup-failed: "The daily backup failed, and is tried again in an hour. {reason.verbatim}"

  # How the last save went, which players read as the server stops.
  last-save-succeeded: "Everything is saved."
  last-save-failed: "The last moments could not be saved."
  last-save-rescued: "The last moments are kept in a rescue file."
