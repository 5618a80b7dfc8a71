"""Seeds: any number or text, and the 64 bits that it stands for."""

from .errors import OptionError, as_integer, quoted

MAX_SEED = 2**64 - 1
MAX_SEED_LENGTH = 4_000


def seed_text(seed: object) -> str:
    """A seed as it is written in output."""
    if (number := as_integer(seed)) is not None:
        if number.bit_length() > 3 * MAX_SEED_LENGTH:
            raise _too_long()
        return str(number)
    if not isinstance(seed, str):
        raise OptionError(f"seed must be a whole number or text, not {quoted(seed)}")
    text = seed.strip()
    if not text:
        raise OptionError("seed must not be empty")
    if len(text) > MAX_SEED_LENGTH:
        raise _too_long()
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise OptionError(f"seed {quoted(text)} is not valid Unicode")
    return text


def seed_number(seed: object) -> int:
    """The generator's first state."""
    if type(seed) is int and 0 <= seed <= MAX_SEED:
        return seed
    text = seed_text(seed)
    if text.isascii() and text.isdigit() and int(text) <= MAX_SEED:
        return int(text)
    import hashlib
    import unicodedata

    return int.from_bytes(hashlib.sha256(unicodedata.normalize("NFC", text).encode()).digest()[:8])


def _too_long() -> OptionError:
    return OptionError(f"seed is longer than {MAX_SEED_LENGTH:,} characters")
