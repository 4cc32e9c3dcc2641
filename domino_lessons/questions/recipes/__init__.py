"""Recipes for sheets and drills. `topics` gives each a name.

A recipe makes a candidate from a seed, or gives None if it is not of the level asked for. Sheet
codes depend on what it gives, so a released recipe never changes. It may ask the rules, but never a
question's feedback or hints, which are free to improve.
"""
