"""Score clustering methods against gold labels, and time their updates."""

from issuetree.evaluation.comparison import Result, evaluate, sweep
from issuetree.evaluation.metrics import Scores, TopicScore, score
from issuetree.evaluation.updates import Update, time_updates

__all__ = ["Result", "Scores", "TopicScore", "Update", "evaluate", "score", "sweep", "time_updates"]
