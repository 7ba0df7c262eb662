"""Follow the news by issue: a live tree of issues, stories and events."""
