"""A roll's working in words, as a referee would read it out."""

from offtime.model.records import Roll


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def working(roll: Roll) -> str:
    """What follows the faces: `+1 Broker = 8, needing 9+: missed`."""
    words = [f"{signed(dm.value)} {dm.reason}" for dm in roll.dms]
    if words or roll.faces != [roll.total]:
        words.append(f"= {roll.total:,}".replace("-", "−"))
    text = " ".join(words)
    if roll.target is not None:
        needed = f"{roll.target} or less" if roll.under else f"{roll.target}+"
        text = f"{text}, needing {needed}: {'made' if roll else 'missed'}".removeprefix(", ")
    return f"{text} ({roll.mark})".strip() if roll.mark else text


def roll_in_words(roll: Roll) -> str:
    return f"{roll.name}: {roll.dice} ({' '.join(map(str, roll.faces))}) {working(roll)}".strip()
