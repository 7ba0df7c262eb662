"""Takes articles through the clustering steps and into the store."""
