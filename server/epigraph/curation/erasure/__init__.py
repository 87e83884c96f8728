"""Deleting a chat, or a learner, with everything derived from it."""
