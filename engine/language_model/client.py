"""The OpenAI-compatible protocol, as llama.cpp, Ollama and OpenAI speak it."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec
from yarl import URL

from engine.errors import ModelError

if TYPE_CHECKING:  # It is slow to import, and most runs have no model.
    import aiohttp

T = TypeVar("T")
Schema = dict[str, Any]
Route = tuple["aiohttp.BaseConnector | None", URL | None]  # A connector and an HTTP proxy.

SECONDS = 8.0  # For all that one message asks of the model.
MOST_BYTES = 1_000_000
# Ollama knows only `max_tokens`. OpenAI's reasoning models refuse that and any temperature, and
# count their thoughts as tokens.
_OPTIONS: dict[str, float] = {"max_tokens": 700, "temperature": 0}
_INSTEAD = {"max_tokens": {"max_completion_tokens": 4000}, "temperature": {}}
_ADVICE = {
    401: "Check RATHER_MODEL_KEY.",
    403: "Check RATHER_MODEL_KEY.",
    404: "Check the model's name, and that RATHER_MODEL_URL ends as the server's does, often /v1.",
    429: "It is being asked too often, or the account has no credit.",
}

TEXT: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}


def record(**fields: Schema) -> Schema:
    """Strict mode wants every field required, and no other allowed."""
    shape = {"properties": fields, "required": list(fields), "additionalProperties": False}
    return {"type": "object", **shape}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def one_of(*choices: str) -> Schema:
    return {"type": "string", "enum": list(choices)} if choices else TEXT


class Prompt(NamedTuple):
    name: str
    instructions: str
    material: str  # What people and listings wrote.
    schema: Schema


class _ModelMessage(msgspec.Struct):
    content: str | None = None  # None if it refused.


class _Choice(msgspec.Struct):
    message: _ModelMessage


class _Usage(msgspec.Struct):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class _Transcript(msgspec.Struct):
    text: str


async def _allow() -> None:
    """Every call may go ahead."""


@dataclass(frozen=True, eq=False)
class LanguageModel:
    """`url` is such as http://127.0.0.1:11434/v1."""

    url: str = field(repr=False)
    name: str = ""
    key: str | None = field(default=None, repr=False)
    speech: str | None = None  # The name of a model that transcribes.
    route: Callable[[], Route] = field(default=lambda: (None, None), repr=False)
    before_call: Callable[[], Awaitable[None]] = field(default=_allow, repr=False)  # May raise.
    count_tokens: Callable[[int, int], None] = field(default=lambda *_: None, repr=False)
    options: dict[str, float] = field(default_factory=_OPTIONS.copy, repr=False)

    def __post_init__(self) -> None:
        if URL(self.url).scheme not in ("http", "https"):
            raise ValueError("A model's address starts with http:// or https://.")

    async def ask(self, prompt: Prompt, reply: type[T]) -> T:
        """Raises ModelError."""
        await self.before_call()
        shape = {"name": prompt.name, "strict": True, "schema": prompt.schema}
        request = {
            "model": self.name,
            "messages": [
                {"role": "system", "content": prompt.instructions},
                {"role": "user", "content": prompt.material},
            ],
            "response_format": {"type": "json_schema", "json_schema": shape},
        }
        completion = _decoded(await self._complete(request), _Completion)
        usage = completion.usage or _Usage()
        self.count_tokens(max(usage.prompt_tokens, 0), max(usage.completion_tokens, 0))
        text = "".join(choice.message.content or "" for choice in completion.choices[:1])
        # A server that does not enforce the schema lets its model put words around the JSON.
        return _decoded(text[text.find("{") : text.rfind("}") + 1].encode(), reply)

    async def transcribe(self, voice: bytes) -> str:
        """Raises ModelError."""
        import aiohttp

        await self.before_call()
        form = aiohttp.FormData({"model": self.speech})
        # OpenAI goes by the file's name, and does not know Telegram's own ending, .oga.
        form.add_field("file", voice, filename="voice.ogg", content_type="audio/ogg")
        return _decoded(await self._post("audio/transcriptions", data=form), _Transcript).text

    async def _complete(self, request: dict[str, Any]) -> bytes:
        """An option that the server refuses is replaced, for later calls too."""
        while True:
            sent = dict(self.options)
            try:
                return await self._post("chat/completions", json=request | sent)
            except ModelError as error:
                if error.option not in sent.keys() & _INSTEAD.keys():
                    raise
                self.options.pop(error.option, None)
                self.options.update(_INSTEAD[error.option])

    async def _post(self, path: str, **content: Any) -> bytes:
        import aiohttp

        connector, proxy = self.route()
        url = URL(self.url)
        url = (url / path).with_query(url.query)
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            async with (
                aiohttp.ClientSession(connector=connector, proxy=proxy) as session,
                # A redirect would take people's text, and perhaps the key, somewhere else.
                session.post(url, headers=headers, allow_redirects=False, **content) as response,
            ):
                body = b""
                async for piece in response.content.iter_any():
                    if len(body := body + piece) > MOST_BYTES:
                        raise ModelError("The model's reply was far too long.")
        except ModelError:
            raise
        except Exception as error:  # Proxies have errors of their own. The text may hold a secret.
            raise ModelError(f"The model cannot be reached ({type(error).__name__}).") from None
        if response.status != 200:
            raise _refusal(response, body)
        return body


@asynccontextmanager
async def in_time(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise ModelError(f"The model did not answer within {seconds:g} seconds.") from None


def _decoded(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (ValueError, RecursionError):
        raise ModelError("The model's reply was not the JSON that was asked for.") from None


def _refusal(response: "aiohttp.ClientResponse", body: bytes) -> ModelError:
    """The server's own words are left out, since they may quote the key or a person's text."""
    status, option = response.status, ""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        option = str(msgspec.json.decode(body)["error"]["param"])
    wait = re.fullmatch(r"\d{1,6}(\.\d+)?", response.headers.get("Retry-After", ""))
    cause = f"The model's server answered with status {status}. {_ADVICE.get(status, '')}".strip()
    return ModelError(cause, float(wait[0]) if wait else 0, option)
