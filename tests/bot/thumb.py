"""A player who can only tap. Each button, and each option ticked in a select, counts as one tap."""

import re


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [each for row in rows for each in row["components"]]


class Thumb:
    def __init__(self, club, person):
        self.club, self.person, self.taps, self.refusals = club, person, 0, []

    async def open(self):
        self.taps += 1
        self.panel = (await self.person.click(self.club.board(), label="Play")).response
        return self

    @property
    def text(self):
        return self.panel.content

    def buttons(self):
        return [each["label"] for each in controls(self.panel) if "label" in each and not each.get("disabled")]

    def menus(self):
        return [each for each in controls(self.panel) if "options" in each]

    def menu(self, prompt):
        return next((each for each in self.menus() if prompt.lower() in each["placeholder"].lower()), None)

    def _take(self, result, taps):
        self.taps += taps
        self.refusals += [each.content for each in result.followups]
        history = self.club.thread.history(viewer=self.person) + self.club.server.channel.history(viewer=self.person)
        self.panel = next(each for each in history if each.id == self.panel.id)
        return self

    async def press(self, label):
        return self._take(await self.person.click(self.panel, label=label), 1)

    async def tick(self, menu, values):
        return self._take(await self.person.select(self.panel, values, custom_id=menu["custom_id"]), len(values))

    async def choose(self, prompt, *words):
        """Tick the options whose labels hold these words, turning pages to find the first."""
        for _ in range(20):
            options = self.menu(prompt)["options"]
            found = [
                next(
                    (each["value"] for each in options if re.search(rf"(?<!\w){re.escape(word)}", each["label"])), None
                )
                for word in words
            ]
            if found[0]:
                return await self.tick(self.menu(prompt), found)
            assert options[-1]["label"] == "More…", f"{words} is not offered"
            await self.tick(self.menu(prompt), [options[-1]["value"]])
        raise AssertionError(f"{words} is on no page")

    async def end_phase(self, label="End phase"):
        await self.press(label)
        return await self.press(label) if "**End the phase?**" in self.text or "**Ready?**" in self.text else self

    async def let_the_staff_finish(self):
        for label in ("More", "Let the staff finish", "Yes, let the staff finish"):
            await self.press(label)
        return self

    def answers(self):
        """The green buttons, each of which gives an order."""
        return [each["label"] for each in controls(self.panel) if each.get("style") == 3 and not each.get("disabled")]

    async def wander(self, rng, taps):
        """Tap at random, as someone exploring would, without ending the phase."""
        for _ in range(taps):
            leaves = ("End phase", "Ready", "Let the staff finish", "Whole map", "Status", "Check the die", "Suggest")
            buttons, menus = [each for each in self.buttons() if each not in leaves], self.menus()
            if "Roll" in buttons and rng.random() < 0.7:
                await self.press("Roll")
            elif menus and rng.random() < 0.75:
                menu = menus[-1] if rng.random() < 0.5 else rng.choice(menus)
                await self.tick(menu, [rng.choice(menu["options"])["value"]])
            else:
                await self.press(rng.choice(buttons))
