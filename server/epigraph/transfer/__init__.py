"""Files in and out: curricula and attempts, exports and backups."""
