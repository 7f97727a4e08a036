"""Light as the game's blocks see it, which is some ticks behind the blocks themselves."""

from collections import deque

import numpy as np

from hearth.geometry import Box
from hearth.physics import block_light, sky_light

#: The game works light out on another thread and promises no time. This is a slow machine's.
DELAY = 10  # ticks
_REACH = 15  # blocks


class Light:
    def __init__(self, volume):
        self._volume = volume
        self._waiting = deque()
        self._sections = {}

    def note(self, now, position, block):
        self._waiting.append((now + DELAY, position, block))

    def catch_up(self, now):
        while self._waiting and self._waiting[0][0] <= now:
            _, (x, y, z), block = self._waiting.popleft()
            box = self._volume.box
            self._volume.states[x - box.x0, y - box.y0, z - box.z0] = block.id
            self._sections.clear()

    def at(self, position):
        """The brighter of daylight and block light."""
        corner = tuple(each // 16 * 16 - _REACH for each in position)
        if corner not in self._sections:
            self._sections[corner] = self._around_section(*corner)
        return self._sections[corner][tuple(np.subtract(position, corner))]

    def _around_section(self, x, y, z):
        span = 15 + 2 * _REACH
        box = Box(x, y, z, x + span, self._volume.box.y1, z + span)
        filled = np.flatnonzero(self._volume.dense(box).any(axis=(0, 2)))
        box = Box(x, y, z, x + span, y + int(filled.max(initial=span)), z + span)
        return np.maximum(sky_light(self._volume, box), block_light(self._volume, box))
