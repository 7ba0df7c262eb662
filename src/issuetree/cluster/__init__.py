"""The clustering steps: arrays in, arrays out, no I/O and no wall clock."""
