"""Dice that anyone can check. `docs/dice.md` gives this recipe to players."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

_WORD = 2**32


def new_seed() -> bytes:
    return secrets.token_bytes(32)


def seal(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()[:32]


def choice_seal(salt: str, owner: int, value: str) -> str:
    return seal(f"{salt}:{owner}:{value}".encode())


@dataclass
class SeededDice:
    """The faces that one seed gives to one interaction, in order."""

    seed: bytes
    interaction: int
    counter: int = 0

    def face(self, sides: int) -> int:
        while True:
            message = f"{self.interaction}:{self.counter}".encode()
            self.counter += 1
            word = int.from_bytes(hmac.digest(self.seed, message, "sha256")[:4], "big")
            # The last, partial run of values would favour the low faces.
            if word < _WORD - _WORD % sides:
                return word % sides + 1

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.face(sides) for _ in range(count))
