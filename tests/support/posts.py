"""Made-up posts of a channel that sells cars."""

import json
from zlib import crc32

FOOTER = "Spend over $1,000 with us and the wash is free. Adverts: @car_lot_desk"


def listing(title, price):
    """The same title always has the same year and mileage."""
    seed = crc32(title.encode())
    price = f"${price:,}" if isinstance(price, int) else price
    return (
        f"🚗 {title}\n📅 Year: {2012 + seed % 11}\n🛣 Mileage: {20 + seed % 150},000 km\n"
        f"💵 Price: {price}\n☎️ +1 202 555 0101\n\n{FOOTER}"
    )


def export(posts, start=1_770_000_000):
    """Telegram Desktop's result.json, from texts or from messages' fields."""
    messages = [
        {"id": number, "type": "message", "date_unixtime": str(int(start) + 600 * number)}
        | (post if isinstance(post, dict) else {"text": post})
        for number, post in enumerate(posts, 1)
    ]
    about = {"name": "Car Lot", "type": "public_channel", "id": 1000000001}
    return json.dumps(about | {"messages": messages}, ensure_ascii=False, indent=1)
