"""What a reader is told of a node: labels, phrases, summaries, heat."""
