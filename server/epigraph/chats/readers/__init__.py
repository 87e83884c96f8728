"""A module for each transcript format; `detect` tells them apart."""
