"""The test vectors of the dice protocol."""

import hashlib

from engine.core.dice import CHAIN_LINKS, Dice, chain_key, commitment

COMMITMENT = "fb7bd6318349e805994fe4aa5b84f1a605b789902ad844ea991f6f9ba55394f7"
FIRST = "96cf46f9e9312ea9ad00f5f9e63b25643f701246357068549a6c2ea3d163bf1e"
SECOND = "50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c"


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_the_published_vectors():
    assert (sha(FIRST), sha(SECOND)) == (COMMITMENT, FIRST)
    assert Dice("tet-7", 1, FIRST, "1234567890123456789").roll("activation", 3, 6) == (5, 2, 1)
    dice = Dice("tet-7", 2, SECOND, "0")
    assert (dice.roll("a", 4, 6), dice.roll("b", 1, 10)) == ((4, 6, 4, 3), (9,))


def test_each_key_hashes_to_the_one_before_and_a_new_chain_follows():
    keys = [commitment("s"), *(chain_key("s", n) for n in range(1, CHAIN_LINKS + 1))]
    assert [sha(key) for key in keys[1:]] == keys[:-1]
    assert sha(chain_key("s", CHAIN_LINKS + 1)) == commitment("s", 1) != keys[-1]
