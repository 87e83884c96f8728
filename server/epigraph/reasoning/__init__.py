"""Reasoning graphs: the stored, checkable why behind an explanation, a decision or a plan."""
