"""Words, numbers, limits and the list of lessons: nothing here knows a rule."""
