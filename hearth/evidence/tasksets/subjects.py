"""The subject of a run, which attempts the tasks: a model behind an endpoint, or a script."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hearth.evidence.endpoint import Endpoint
from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.loading import templates_of
from hearth.evidence.tasksets.tasks import Task

Sampling = Mapping[str, int | float]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Subject(NamedTuple):
    provider: str
    model: str
    #: Takes the skill, which is empty in the baseline, and the parameters to send.
    reply: Callable[[Task, str, Sampling], str]
    #: The parameters that may be sent, in order of preference. A run uses one of these throughout.
    samplings: tuple[Sampling, ...] = ({},)
    base_url: str = ""
    agent: str = "hearth"


def model_subject(
    endpoint: Endpoint, model: str, provider: str | None, temperature: float | None, max_tokens: int | None
) -> Subject:
    """Make a subject of a model. By default the provider is the endpoint's host, and the temperature 0 if allowed."""
    host = endpoint.host
    if not f"{model}{provider}".isprintable():
        raise EvidenceError("the name of a model or a provider must be printable text")

    def reply(task: Task, skill: str, sampling: Sampling) -> str:
        return endpoint.ask(model, skill, task.prompt, **sampling)

    temperatures: list[Sampling] = [{"temperature": 0.0}, {}] if temperature is None else [{"temperature": temperature}]
    limits: list[Sampling] = [{"max_tokens": max_tokens}, {"max_completion_tokens": max_tokens}] if max_tokens else [{}]
    return Subject(
        provider=provider or ("local" if host in _LOOPBACK else host),
        model=model,
        reply=reply,
        samplings=tuple({**first, **second} for first in temperatures for second in limits),
        base_url=endpoint.base_url.rstrip("/"),
    )


def template_subject(taskset: str, template: str) -> Subject:
    """Make a subject of a script. It ignores the skill, so it is a control: both arms score the same."""
    if template not in (templates := templates_of(taskset)):
        raise EvidenceError(f"{taskset} has no template {template!r}; it has {', '.join(templates)}")
    return Subject("script", f"template-{template}", lambda task, skill, sampling: templates[template](task))
