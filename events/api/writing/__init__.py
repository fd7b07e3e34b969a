"""The endpoints through which a program with a key adds, changes and deletes events."""
