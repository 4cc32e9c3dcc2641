"""What `domino-lessons start` does: copy the course to the learner's folder, and open it."""
