"""Loads the TLS certificate, and loads it again whenever its files change."""

import ssl
from pathlib import Path

import structlog

from server.errors import OperatorError
from server.settings import Settings

log = structlog.get_logger()


class Certificate:
    """A TLS certificate chain and its key, which can be renewed without a restart."""

    def __init__(self, chain: Path, key: Path) -> None:
        self._chain, self._key = chain, key
        self._file_versions = self._read_file_versions()
        self._context = self._load()

    def context(self) -> ssl.SSLContext:
        """Return the TLS context for a new connection, reloading the files if they have changed.

        The old certificate stays in use until both files of a renewal are in place.
        """
        versions = self._read_file_versions()
        if versions != self._file_versions:
            self._file_versions = versions
            try:
                self._context = self._load()
                log.info("certificate renewed", file=str(self._chain))
            except OperatorError as error:
                log.warning("certificate not renewed", reason=str(error))
        return self._context

    def _read_file_versions(self) -> list[tuple[int, int, int]]:
        try:
            found = [path.stat() for path in (self._chain, self._key)]
        except OSError:
            return []
        return [(file.st_ino, file.st_ctime_ns, file.st_size) for file in found]

    def _load(self) -> ssl.SSLContext:
        for kind, path in (("certificate", self._chain), ("key", self._key)):
            try:
                path.open("rb").close()
            except OSError as error:
                raise OperatorError(
                    f"Cannot read the TLS {kind} {path}: {error.strerror}."
                ) from None
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.options |= ssl.OP_NO_RENEGOTIATION
        try:
            # With no password given, OpenSSL would stop and ask for one on the terminal.
            context.load_cert_chain(self._chain, self._key, password="")
        except OSError:
            raise OperatorError(
                f"Cannot use the TLS certificate {self._chain} with the key {self._key}. They must "
                "be PEM files that belong together, and the key must have no passphrase."
            ) from None
        return context


def configured_certificate(settings: Settings) -> Certificate | None:
    """Return the certificate that the settings name, or None if TLS is not configured."""
    chain, key = settings.tls_certificate, settings.tls_key
    if chain is None and key is None:
        return None
    if chain is None or key is None:
        missing = "LOSTTRAIL_TLS_KEY" if key is None else "LOSTTRAIL_TLS_CERTIFICATE"
        raise OperatorError(f"TLS needs both a certificate and its key, but {missing} is not set.")
    return Certificate(chain, key)
