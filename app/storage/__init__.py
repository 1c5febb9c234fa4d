"""The database: its tables, its one write path, migrations and backups."""
