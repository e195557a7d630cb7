"""A collection in a folder: SQLite holds the truth, and mapped files hold what search reads."""
