"""drand's quicknet beacon: which round a declaration fixes, and whether a signature is that round's."""

import hashlib
import re

from py_arkworks_bls12381 import GT, G1Point, G2Point

CHAIN = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
QUICKNET = (
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
"""Its public key."""
GENESIS, PERIOD = 1692803367, 3

_DST = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
_DISCORD_EPOCH_MS = 1420070400000
_MARGIN = 2


def posted_at(message: str) -> int:
    """The time in a Discord message's id, in whole seconds."""
    return ((int(message) >> 22) + _DISCORD_EPOCH_MS) // 1000


def round_for(message: str) -> int:
    """The first round that is due two seconds or more after a message was posted."""
    return -((GENESIS - posted_at(message) - _MARGIN) // PERIOD) + 1


def due(round: int) -> int:
    return GENESIS + (round - 1) * PERIOD


def point_for(round: int) -> G1Point:
    """What the beacon signs."""
    return G1Point.hash_to_curve(hashlib.sha256(round.to_bytes(8, "big")).digest(), _DST)


def is_signed(round: int, signature: str, public_key: str = QUICKNET) -> bool:
    """Only the canonical encoding passes: any other would give the same round a second key."""
    if not re.fullmatch("[0-9a-f]{96}", signature) or not 0 < round < 2**64:
        return False
    try:
        point = G1Point.from_compressed_bytes(bytes.fromhex(signature))
    except ValueError:
        return False
    key = G2Point.from_compressed_bytes(bytes.fromhex(public_key))
    return point.to_compressed_bytes().hex() == signature and GT.pairing_check(
        [point, -point_for(round)], [G2Point(), key]
    )


def key_of(signature: str) -> str:
    return hashlib.sha256(bytes.fromhex(signature)).hexdigest()
