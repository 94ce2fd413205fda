"""The Bot API client: python-telegram-bot over aiohttp."""

import asyncio
import json
import os
import time
import warnings
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import aiohttp
from telegram import Bot
from telegram.error import NetworkError, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning
from yarl import URL

from bot import metrics
from bot.delivery.proxy import PROXY_ERRORS, route_to
from bot.logs import redact
from engine.errors import RatherError

CALL_SECONDS = 10.0
FILE_SECONDS = 120.0
UPLOAD_BYTES_PER_SECOND = 100_000
_NOT_SHARED = "The bot cannot read the local Bot API server's folder. Share it at the same path."
_WITH_FILES = ("sendPhoto", "sendDocument", "editMessageMedia")
_FORM = "application/x-www-form-urlencoded"


class _Transport(BaseRequest):
    """httpx, the default, rescans its pool for every call: five times the CPU at 32 chats."""

    def __init__(self, session: aiohttp.ClientSession, token: str) -> None:
        self._session = session
        self._token = token
        self.last_success = time.monotonic()

    @property
    def read_timeout(self) -> float:
        return CALL_SECONDS

    async def initialize(self) -> None:
        """The session is opened and closed by `open_api`."""

    shutdown = initialize

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            return dict(json.loads(payload))
        except (ValueError, TypeError):
            raise NetworkError("The answer is not the Bot API's") from None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else CALL_SECONDS
        body, size = _form(request_data) if request_data else (None, 0)
        seconds += size / UPLOAD_BYTES_PER_SECOND
        name = url.rpartition("/")[2] if method == "POST" else "file"
        try:
            async with (
                asyncio.timeout(seconds),
                self._session.request(method, url, data=body) as response,
            ):
                payload = await response.read()
        except TimeoutError:
            metrics.TELEGRAM_ERRORS.labels(name, "timeout").inc()
            raise TimedOut from None
        except (aiohttp.ClientError, OSError, *PROXY_ERRORS) as error:
            metrics.TELEGRAM_ERRORS.labels(name, "network").inc()
            raise NetworkError(redact(str(error) or type(error).__name__, self._token)) from None
        if response.status == 200:
            self.last_success = time.monotonic()
        else:
            metrics.TELEGRAM_ERRORS.labels(name, response.status).inc()
        return response.status, payload


class _Fields(RequestData):  # type: ignore[misc]
    """Parameters with no file among them. The library's own conversion would cost 0.3 ms a tap."""

    def __init__(self, parameters: Mapping[str, object]) -> None:
        super().__init__()
        self._fields = {name: value for name, value in parameters.items() if value is not None}

    @property
    def json_parameters(self) -> dict[str, str]:
        return {k: x if isinstance(x, str) else json.dumps(x) for k, x in self._fields.items()}


def _form(request: RequestData) -> tuple[aiohttp.Payload, int]:
    """The body, and the size of the files in it."""
    if not request.contains_files:  # yarl escapes in C, where FormData would take 0.2 ms a tap.
        text = URL.build(query=request.json_parameters).raw_query_string
        return aiohttp.BytesPayload(text.encode(), content_type=_FORM), 0
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for field, (filename, content, content_type) in request.multipart_data.items():
        form.add_field(field, content, filename=filename, content_type=content_type)
    body = form()
    return body, body.size or 0


class Api(Bot):
    __slots__ = ("_transport",)

    def __init__(self, session: aiohttp.ClientSession, root: str, token: str) -> None:
        warnings.filterwarnings("ignore", "Please use 'Bot.", PTBUserWarning)  # See `call`.
        self._transport = _Transport(session, token)
        super().__init__(
            token,
            base_url=f"{root}/bot",
            base_file_url=f"{root}/file/bot",
            request=self._transport,
            get_updates_request=self._transport,
        )

    @property
    def last_success(self) -> float:
        """When Telegram last accepted any call, by `time.monotonic`."""
        return self._transport.last_success

    async def call(self, method: str, seconds: float | None = None, **parameters: object) -> Any:
        """Plain data in and out, with the library's errors. Its typed objects would cost 0.6 ms
        a tap, and one update that they cannot parse would fail a whole batch."""
        if method in _WITH_FILES:
            return await self.do_api_request(method, parameters, read_timeout=seconds)
        return await self.request.post(f"{self.base_url}/{method}", _Fields(parameters), seconds)

    async def file(self, file_id: str) -> bytes | Path:
        """Its content or, from a local server, where it lies on the disk."""
        path = (await self.call("getFile", FILE_SECONDS, file_id=file_id))["file_path"]
        on_disk = Path(path).is_absolute()
        if on_disk and os.access(path, os.R_OK):
            return Path(path)
        url = f"{self.base_file_url}/{quote(path, safe='/:')}"
        try:
            return await self.request.retrieve(url, read_timeout=FILE_SECONDS)
        except TelegramError:
            if on_disk:  # And no web server stands in front of it.
                raise RatherError(_NOT_SHARED) from None
            raise

    async def photo(self, file_id: str) -> bytes:
        try:
            found = await self.file(file_id)
            return await asyncio.to_thread(found.read_bytes) if isinstance(found, Path) else found
        except (TelegramError, OSError) as error:
            raise RatherError(
                f"Telegram did not hand a photo over: {type(error).__name__}."
            ) from None


@asynccontextmanager
async def open_api(root: str, token: str, proxies: Mapping[str, str]) -> AsyncIterator[Api]:
    connector, proxy = route_to(root, proxies)
    async with aiohttp.ClientSession(
        connector=connector,
        proxy=proxy,
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
    ) as session:
        yield Api(session, root.rstrip("/"), token)
