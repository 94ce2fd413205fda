"""Settings, from the environment or a .env file."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from engine.errors import RatherError

_CommaSeparated = BeforeValidator(
    lambda text: text.replace(",", " ").split() if isinstance(text, str) else text
)


def _check_token(token: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[\w:-]+", token.get_secret_value(), re.ASCII):
        raise ValueError("it should look like 123456789:AAH4x-..., as @BotFather sent it")
    return token


def _check_url(text: str) -> str:
    try:
        url = URL(text)
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("it should be an address that starts with https://")
    return text


def _check_address(text: str) -> str:
    if not re.fullmatch(r".+:\d+", text) or split_address(text)[1] > 65535:
        raise ValueError("it should be a host and a port, such as 127.0.0.1:8080")
    return text


def split_address(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    return host.strip("[]"), int(port)


_Url = Annotated[str, AfterValidator(_check_url)]
_Address = Annotated[str, AfterValidator(_check_address)]
_Level = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RATHER_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    token: Annotated[SecretStr, AfterValidator(_check_token)] | None = None
    admins: Annotated[frozenset[int], NoDecode, _CommaSeparated] = frozenset()
    database: Path = Path("rather.db")
    api_url: _Url = "https://api.telegram.org"
    pick_budget_ms: float = Field(default=20, gt=0, allow_inf_nan=False)
    alerts_per_second: float = Field(default=25, gt=0, allow_inf_nan=False)
    allow_hosts: Annotated[frozenset[str], NoDecode, _CommaSeparated] = frozenset()
    webhook_url: _Url | None = None
    webhook_address: _Address = "127.0.0.1:8080"
    metrics_address: _Address | None = None
    log_level: _Level = "INFO"


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        name = str(problem["loc"][0]).upper()
        cause = problem["msg"].removeprefix("Value error, ")
        raise RatherError(f"RATHER_{name} is not valid: {cause}.") from None
    except (OSError, UnicodeError) as error:
        raise RatherError(f"Cannot read .env as UTF-8 text: {error}.") from None
