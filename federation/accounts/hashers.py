import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

_hashing = threading.BoundedSemaphore(2)  # A rush of sign-ups leaves the other requests their processor and memory.


class PasswordHasher(Argon2PasswordHasher):
    """Django's own settings take eight cores and 100 MB for each password. These are OWASP's for Argon2id."""

    time_cost, memory_cost, parallelism = 2, 19 * 1024, 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing:
            return super().verify(password, encoded)
