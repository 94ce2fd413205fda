"""Settings, from the environment or a .env file."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from engine.errors import RatherError

_CommaSeparated = BeforeValidator(
    lambda text: text.replace(",", " ").split() if isinstance(text, str) else text
)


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

    token: SecretStr | None = None
    admins: Annotated[frozenset[int], NoDecode, _CommaSeparated] = frozenset()
    database: Path = Path("rather.db")
    api_url: str = "https://api.telegram.org"
    pick_budget_ms: float = Field(20, gt=0, allow_inf_nan=False)
    alerts_per_second: float = Field(25, gt=0, allow_inf_nan=False)
    allow_hosts: Annotated[frozenset[str], NoDecode, _CommaSeparated] = frozenset()


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        name = str(problem["loc"][0]).upper()
        raise RatherError(f"RATHER_{name} is not valid: {problem['msg']}.") from None
