"""Score clustering methods against gold labels."""
