"""What an add did."""

from dataclasses import dataclass, field

from issuetree.article import Problem


@dataclass
class AddReport:
    added: int = 0
    updated: int = 0  # a known id with new content
    repeated: int = 0  # already stored, or followed in the same input by a later version
    problems: list[Problem] = field(default_factory=list)

    @property
    def rejected(self) -> int:
        return sum(problem.rejected for problem in self.problems)
