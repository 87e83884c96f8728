"""Pure functions on text: keys, sentences, quotes and agreement."""
