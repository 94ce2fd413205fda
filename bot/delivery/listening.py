"""Serves a few HTTP routes for as long as a block lasts."""

import logging
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web

from bot.settings import split_address
from engine.errors import RatherError

# aiohttp logs each malformed request with its bytes, and anyone can send those.
_UNHEARD = logging.Logger("requests", logging.CRITICAL)


@asynccontextmanager
async def listen(
    routes: Sequence[web.RouteDef], addresses: Sequence[str], setting: str
) -> AsyncIterator[str]:
    """Takes the first of `addresses` that is free, and yields its URL."""
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, logger=_UNHEARD, shutdown_timeout=1)
    await runner.setup()
    try:
        for address in addresses:
            try:
                await web.TCPSite(runner, *split_address(address)).start()
                break
            except OSError as error:
                number = error.errno or 0
                cause = os.strerror(number) if number > 0 else "unknown host"
        else:
            raise RatherError(f"Cannot listen on {address}: {cause.lower()}. Check {setting}.")
        yield f"http://{address.rpartition(':')[0]}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
