"""A made-up bicycle shop, whose titles give away their ids."""

import csv
import io
import random
import re


class Shop:
    def __init__(self, size=200, seed=0, title="Bike", photo=None):
        self._random = random.Random(seed)
        self._title, self._photo = title, photo
        self._next_id = 1000
        self.items = []
        self.opened(size)

    def opened(self, count):
        draw = self._random
        for number in range(self._next_id, self._next_id + count):
            gears, weight = draw.randint(3, 24), draw.randint(70, 190) / 10
            item = {
                "id": number,
                "title": f"#{number} {self._title}",
                "price": f"${draw.randint(300, 900) + 30 * gears - round(10 * weight)}",
                "weight": f"{weight} kg",
                "gears": gears,
                "frame": draw.choice(["steel", "alloy", "carbon"]),
            }
            self.items.append(item | ({"photo": self._photo(number)} if self._photo else {}))
        self._next_id += count

    def turn_over(self, count):
        """As many items are sold as arrive, and as many again get cheaper."""
        self._random.shuffle(self.items)
        del self.items[:count]
        self.discount(self.items[:count])
        self.opened(count)

    def discount(self, items):
        for item in items:
            item["price"] = f"${int(item['price'][1:]) * 9 // 10}"

    def offers(self):
        """Each item in two or three sizes, of which the larger cost more."""
        return [
            item | {"size": size, "price": f"${int(item['price'][1:]) + 25 * step}"}
            for item in self.items
            for step, size in enumerate("SML"[: 2 + item["id"] % 2])
        ]

    def csv(self, rows=None):
        text, rows = io.StringIO(), rows or self.items
        writer = csv.DictWriter(text, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()


def ids_on(message):
    return re.findall(r"#(\d+) ", message.text)


def is_question(message):
    return message.labels[:2] == ["A", "B"]
