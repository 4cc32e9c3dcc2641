"""Recipes for sheets and drills. `topics` gives each a name, and `generate` has their rules."""
