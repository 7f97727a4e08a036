"""The exception with which any step of the planner gives up one attempt."""


class BuildingPlanFailed(Exception):
    """This attempt at a plan has failed; another may not."""

    def __init__(self, rule: str, why: str) -> None:
        super().__init__(why)
        self.rule, self.why = rule, why
