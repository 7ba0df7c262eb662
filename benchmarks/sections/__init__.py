"""The sections of run.py. Each module's `measure(trial)` times both sides of every ratio that it reports."""

NAMES = ("start", "streams", "months", "clusterers", "features", "serve", "formats", "search", "text")
