"""Speed beside the peers, and as the graph grows: `make bench`."""
