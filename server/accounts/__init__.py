"""Who may play, and as whom: logins, passwords, sanctions and staff."""
