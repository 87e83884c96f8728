"""The chance of a right answer: logistic knowledge tracing, fitted to each workspace."""
