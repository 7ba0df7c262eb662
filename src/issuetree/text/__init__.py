"""Cleaning, sentences, words and vectors, per language."""
