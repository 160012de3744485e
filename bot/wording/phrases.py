"""Orders in plain words, for someone who taps and has never seen the order language."""

from engine.core.actions import labels
from engine.core.orders import Order, Slot, Value
from engine.table.catalogue import Edition


def values(slot: Slot, order: Order) -> tuple[str, ...]:
    """All that an order has in one slot."""
    return order.many(slot.name) if slot.is_list else (order.one(slot.name),) if slot.name in order.args else ()


def value(edition: Edition, slot: Slot, order: Order) -> str:
    chosen = values(slot, order)
    if slot.kind.startswith("unit"):
        return labels(chosen)
    return ", ".join(map(edition.scenario.board.name, chosen) if slot.kind.startswith("hex") else chosen)


def phrase(edition: Edition, order: Order) -> str:
    """As in `attack Hue with 324B, 416 (no advance)`."""
    verb = edition.parser.verbs[order.verb]
    named: dict[str, Value] = {slot.name: words for slot in verb.slots if (words := value(edition, slot, order))}
    for slot in verb.slots[1:]:
        if slot.name in named and slot.kind == "choice" and (slot.bare or not slot.keywords):
            named[slot.name] = f"({named[slot.name]})"
    return verb.write(Order(order.verb, named))


def sentence(edition: Edition, order: Order) -> str:
    words = phrase(edition, order)
    return words[0].upper() + words[1:]
