"""Every setting and limit. Each can be given as LOSTTRAIL_<NAME> in the environment."""

from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from server.errors import OperatorError

Entry = TypeVar("Entry")


def _entries(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Listed = Annotated[tuple[Entry, ...], NoDecode, BeforeValidator(_entries)]
"""A list setting, written with commas or spaces between its entries."""


def _origin(text: str) -> str:
    """Return a URL as browsers write it in the Origin header: no path, and no default port."""
    try:
        url = HttpUrl(text)
    except ValidationError:
        raise ValueError("give an address such as https://mud.example.org") from None
    usual_port = url.port == {"http": 80, "https": 443}[url.scheme]
    return f"{url.scheme}://{url.host}" + ("" if usual_port else f":{url.port}")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LOSTTRAIL_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int | Literal["off"] = 4000
    telnet_proxies: Listed[IPvAnyNetwork] = ()
    data: Path = Path("data")
    world: Path | None = None
    plugins: Path | None = None
    database_url: str | None = Field(None, repr=False)
    seed: int | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    adopt_world: bool = False
    cache: Path | None = None

    backup_days: int = Field(14, ge=0, le=36500)
    backup_folder: Path | None = None
    record_days: int = Field(90, ge=1, le=36500)

    tls_port: int = Field(4443, ge=0, le=65535)
    tls_certificate: Path | None = None
    tls_key: Path | None = None

    web_port: int | Literal["off"] = 4080
    web_origins: Listed[Annotated[str, AfterValidator(_origin)]] = ()
    web_proxies: Listed[IPvAnyNetwork] = ()
    metrics_token: SecretStr | None = None
    resume_seconds: int = Field(180, ge=0)

    max_connections: int = Field(12_000, ge=1)
    connections_per_address: int = Field(20, ge=1)
    commands_per_second: float = Field(10, gt=0)
    queued_lines: int = Field(200, ge=1)
    line_length: int = Field(2000, ge=200)
    unread_output_bytes: int = Field(512 * 1024, ge=4096)
    subnegotiation_bytes: int = Field(8192, ge=256)
    input_bytes_per_second: int = Field(64 * 1024, ge=1024)

    login_seconds: int = Field(300, ge=1)
    idle_minutes: int = Field(120, ge=1)
    signups_per_hour: int = Field(10, ge=1)

    @field_validator("port", "web_port", mode="before")
    @classmethod
    def _port_or_off(cls, value: object) -> object:
        word = str(value).strip().lower()
        if word != "off" and not (word.isdecimal() and int(word) <= 65535):
            raise ValueError("give a port from 0 to 65535, or off")
        return word


def read_settings(**options: object) -> Settings:
    """Return the settings from the environment, overridden by the options that are not None."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        faults = (
            f"The setting LOSTTRAIL_{str(fault['loc'][0]).upper()} is {fault['input']!r}: "
            f"{fault['msg'].lower().removeprefix('value error, ')}."
            for fault in error.errors()
        )
        raise OperatorError("\n".join(faults)) from None
