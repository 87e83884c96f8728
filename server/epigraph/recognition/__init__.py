"""Reading claims from text with no model: the same bytes every time."""
