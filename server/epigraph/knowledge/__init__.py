"""Propositions, links and how well each is established."""
