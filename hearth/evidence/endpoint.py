"""Asking a model, through any endpoint that speaks OpenAI's protocol for chat."""

import json
import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from hearth.evidence.errors import EvidenceError, Misconfigured, Postponed, Transient
from hearth.evidence.replies import code_in, reply_in
from hearth.evidence.text import printable

__all__ = ["Endpoint", "RefusedParameter", "code_in"]

MAX_PAUSE_SECONDS = 120
_URL = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(?::([0-9]{1,5}))?(/[!-~]*)?")
_BY_STATUS = {**dict.fromkeys((408, 409, 429), Transient), **dict.fromkeys((401, 403, 404), Misconfigured)}


class RefusedParameter(Misconfigured):
    """The model does not accept a sampling parameter. Reasoning models refuse `temperature` and `max_tokens`."""

    def __init__(self, message: str, parameter: str) -> None:
        super().__init__(message)
        self.parameter = parameter


@dataclass
class Endpoint:
    """A server with OpenAI's chat protocol. It has no default address, so nothing goes where the user did not say."""

    base_url: str
    seconds: float = 600
    #: On the monotonic clock. A `Retry-After` holds back every request, and not only the one that met it.
    _paused_until: float = field(default=0, init=False, compare=False)

    @property
    def host(self) -> str:
        parts = _URL.fullmatch(self.base_url)
        if not parts or not 0 < int(parts[2] or 80) < 1 << 16:
            raise Misconfigured(f"a base URL is like http://127.0.0.1:8080/v1, and {self.base_url!r} is not")
        return parts[1].strip("[]").lower()

    def ask(self, model: str, system: str, prompt: str, **sampling: Any) -> str:
        """Send one request and return the finished reply. The API key, if any, is `OPENAI_API_KEY`."""
        import openai

        host = self.host
        messages: list[Any] = [{"role": "system", "content": system}] if system else []
        messages.append({"role": "user", "content": prompt})
        key = os.environ.get("OPENAI_API_KEY") or "none"
        time.sleep(self._pause_left())
        try:
            # The client's own retries would go uncounted, and would not hold back other requests.
            with openai.OpenAI(base_url=self.base_url, api_key=key, timeout=self.seconds, max_retries=0) as client:
                response = client.chat.completions.with_raw_response.create(model=model, messages=messages, **sampling)
            completion = json.loads(response.content)
        except openai.APIStatusError as error:
            message = printable(f"{host} refuses {model}: {error.message}")
            if error.status_code in (400, 422) and (parameter := _refused_parameter(error.message, sampling)):
                raise RefusedParameter(message, parameter) from error
            kind = Transient if error.status_code >= 500 else _BY_STATUS.get(error.status_code, EvidenceError)
            if kind is Transient:
                self._paused_until = max(self._paused_until, time.monotonic() + _pause_asked(error.response.headers))
                self._pause_left()
            raise kind(message) from error
        except openai.APIError as error:
            raise Transient(printable(f"{self.base_url}: {error.message}")) from error
        except (ValueError, RecursionError) as error:
            raise Transient(f"{self.base_url} gave something that is not a chat completion") from error
        return reply_in(completion, sampling.get("max_tokens") or sampling.get("max_completion_tokens"))

    def _pause_left(self) -> float:
        """Return the seconds still to wait for a `Retry-After`. Raises `Postponed` if that is too long."""
        seconds = self._paused_until - time.monotonic()
        if seconds > MAX_PAUSE_SECONDS:
            raise Postponed(
                f"{self.host} asks for a pause of {seconds:.6g} seconds, and Hearth waits {MAX_PAUSE_SECONDS} at most;"
                " try again later"
            )
        return max(seconds, 0)


def _pause_asked(headers: Mapping[str, str]) -> float:
    """Return the seconds that `Retry-After` asks for, as a number or a date, or 0 if it cannot be read."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    try:
        return mktime_tz(date) - time.time() if (date := parsedate_tz(value)) else 0
    except (ValueError, OverflowError):
        return 0


def _refused_parameter(message: str, sampling: Mapping[str, Any]) -> str | None:
    """Return the parameter that an error message refuses. Proxies drop `param` and `code`, but keep the message."""
    unsupported = re.search(r"unsupported|not support|n't support|not allowed|deprecated|only", message, re.IGNORECASE)
    if "max_tokens" in sampling and "max_completion_tokens" in message and (unsupported or "instead" in message):
        return "max_tokens"
    if "temperature" in sampling and "temperature" in message.lower() and unsupported:
        return "temperature"
    return None
