"""Asking a model, through any endpoint that speaks OpenAI's protocol for chat."""

import os
import re
from typing import Any, NamedTuple

from hearth.evidence.errors import EvidenceError, Misconfigured, Transient
from hearth.evidence.text import printable

_FENCED = re.compile(r"^[ \t]*```([^\n`]*)\n(.*?)(?:^[ \t]*```|\Z)", re.DOTALL | re.MULTILINE)
_URL = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(?::([0-9]{1,5}))?(/[!-~]*)?")
_BY_STATUS = {**dict.fromkeys((408, 409, 429), Transient), **dict.fromkeys((401, 403, 404), Misconfigured)}


class Endpoint(NamedTuple):
    """There is no default address, so nothing is sent anywhere that the user has not named."""

    base_url: str
    seconds: float = 600

    @property
    def host(self) -> str:
        found = _URL.fullmatch(self.base_url)
        if not found or not 0 < int(found[2] or 80) < 1 << 16:
            raise Misconfigured(f"a base URL is like http://127.0.0.1:8080/v1, and {self.base_url!r} is not")
        return found[1].strip("[]").lower()

    def ask(self, model: str, system: str, prompt: str, **sampling: Any) -> str:
        """One conversation of one turn. The key, if the endpoint wants one, is `OPENAI_API_KEY`."""
        import openai

        host = self.host
        messages: list[Any] = [{"role": "system", "content": system}] * bool(system)
        messages.append({"role": "user", "content": prompt})
        key = os.environ.get("OPENAI_API_KEY") or "none"
        try:
            with openai.OpenAI(base_url=self.base_url, api_key=key, timeout=self.seconds, max_retries=0) as client:
                reply = client.chat.completions.create(model=model, messages=messages, **sampling)
            return (reply.choices[0].message.content or "").encode(errors="replace").decode()
        except openai.APIStatusError as error:
            kind = Transient if error.status_code >= 500 else _BY_STATUS.get(error.status_code, EvidenceError)
            raise kind(printable(f"{host} refuses {model}: {error.message}")) from error
        except openai.APIError as error:
            raise Transient(printable(f"{self.base_url}: {error.message}")) from error
        except (AttributeError, IndexError, TypeError, ValueError) as error:
            raise Transient(f"{self.base_url} gave something that is no chat completion") from error


def code_in(reply: str) -> str:
    """The longest block of Python in a reply, or the whole reply if it has none."""
    blocks = [code for label, code in _FENCED.findall(reply) if label.strip().lower() in ("", "py", "python")]
    return max(blocks, key=len, default=reply)
