"""Class lists: from a file to pupils."""
