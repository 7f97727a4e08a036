"""A server that runs the functions of data packs. A command that it does not know is an error.

Nobody is online, so only forced chunks are loaded.
"""

import json
import math
import re
import zipfile
from dataclasses import dataclass, replace
from itertools import product

import nbtlib

from game import templates
from game.level import Level
from game.world import OVERWORLD, Entity, chunk_of, plus

#: The game reads a chunk's entities on another thread. Until then no selector finds any there, even a new one.
ENTITY_DELAY = 10  # ticks
_MOST_CHUNKS = 256  # in one /forceload
_MOST_COMMANDS = 65_536  # in one chain of functions
_MOST_TICKS = 2_000
_NO_LOOT = ("marker", "villager")
_ID = re.compile(r"([a-z0-9_.-]+):([a-z0-9_./-]+)")


class UnknownCommandError(Exception):
    pass


@dataclass(frozen=True)
class Source:
    """Where a command runs, and as whom. The defaults are those of a scheduled function."""

    position: tuple = (0.0, 0.0, 0.0)
    dimension: str = OVERWORLD
    executor: Entity | None = None


class Server:
    def __init__(self, world, *packs):
        self.world = world
        self.level = Level(world)
        #: The dimension, x and z of each forced chunk.
        self.forced = set()
        self.storage = {}
        #: The text of each /tellraw.
        self.said = []
        #: Why each /place failed. The game would say nothing, and go on.
        self.failures = []
        #: The tick at which each chunk was loaded. One that is no longer forced stays until the next tick.
        self._loaded = {}
        self._files = {}
        self._templates = {}
        self._scheduled = {}
        self._commands_run = 0
        for path in packs:
            with zipfile.ZipFile(path) as pack:
                assert "pack.mcmeta" in pack.namelist()
                self._files |= {name: pack.read(name) for name in pack.namelist()}

    def run(self, command, position=(0.0, 0.0, 0.0), dimension=OVERWORLD):
        """Type a command. No time passes."""
        self._commands_run = 0
        return self._command(_words(command), Source(position, dimension))

    def tick(self, count=1):
        for _ in range(count):
            self._loaded = {chunk: self._loaded[chunk] for chunk in self.forced}
            self.level.tick()
            while due := [name for name, when in self._scheduled.items() if when == self.level.now]:
                del self._scheduled[due[0]]
                self.run(f"function {due[0]}")

    def settle(self):
        """Let time pass until nothing is scheduled."""
        deadline = self.level.now + _MOST_TICKS
        while self._scheduled or self.level.busy:
            assert self.level.now < deadline, f"still busy after {_MOST_TICKS} ticks, with {list(self._scheduled)}"
            self.tick()

    def _command(self, words, source):
        """Whether it succeeded."""
        self._commands_run += 1
        assert self._commands_run <= _MOST_COMMANDS, "the game would cut this chain of functions short"
        match words:
            case ["execute", *clauses]:
                return self._execute(clauses, source)
            case ["function", name]:
                for line in map(str.strip, self._file(name, "function", "mcfunction").decode().splitlines()):
                    if line and not line.startswith("#"):
                        self._command(_words(line), source)
            case ["schedule", "function", name, delay] if re.fullmatch(r"[1-9]\d*t", delay):
                self._file(name, "function", "mcfunction")
                self._scheduled[name] = self.level.now + int(delay[:-1])
            case ["schedule", "clear", name]:
                return self._scheduled.pop(name, None) is not None
            case ["data", "modify", "storage", name, path, "set", "value", value]:
                return self._store(name, path, nbtlib.parse_nbt(value))
            case ["data", "remove", "storage", name, path]:
                found = self._stored(name, path)
                del self.storage[name][nbtlib.Path(path)]
                return found
            case ["forceload", "add" | "remove" as verb, *corners] if len(corners) in (2, 4):
                return self._forceload(verb, corners, source)
            case ["place", "template", name, x, y, z]:
                return self._place(name, _cell((x, y, z), source), source)
            case ["summon", "marker" | "minecraft:marker", x, y, z, *nbt] if len(nbt) <= 1:
                assert source.dimension == self.world.dimension, f"a marker is left in {source.dimension}"
                fields = {"id": "marker", **nbtlib.parse_nbt(nbt[0] if nbt else "{}")}
                self.world.entities.append(Entity.of(fields, _point((x, y, z), source)))
            case ["tag", selector, "add" | "remove" as verb, tag]:
                chosen = [each for each in self._select(selector, source) if (tag in each.tags) != (verb == "add")]
                for entity in chosen:
                    entity.tags ^= {tag}
                return bool(chosen)
            case ["tp" | "teleport", selector, x, y, z]:
                for entity in (chosen := self._select(selector, source)):
                    assert source.dimension == self.world.dimension, f"a {entity.kind} is sent to {source.dimension}"
                    for moved in (entity, *entity.riders):
                        moved.position = _point((x, y, z), source)
                return bool(chosen)
            case ["ride", "@s", "dismount"]:
                for entity in self.world.entities:
                    entity.riders = [each for each in entity.riders if each is not source.executor]
            case ["kill", selector]:
                for entity in (chosen := self._select(selector, source)):
                    self._kill(entity)
                return bool(chosen)
            case ["tellraw", "@a" | "@s" | "@p", text]:
                json.loads(text)
                self.said.append(text)
            case _:
                raise UnknownCommandError(" ".join(words))
        return True

    def _execute(self, words, source):
        """Each clause turns the sources so far into those for the next."""
        sources, stores = [source], []
        while words and words[0] != "run":
            match words:
                case ["in", dimension, *words] if _ID.fullmatch(dimension):
                    sources = [_moved_to(dimension, each) for each in sources]
                case ["align", "xyz", *words]:
                    sources = [replace(each, position=tuple(map(math.floor, each.position))) for each in sources]
                case ["positioned", x, y, z, *words]:
                    sources = [replace(each, position=_point((x, y, z), each)) for each in sources]
                case ["as", selector, *words]:
                    sources = [replace(each, executor=one) for each in sources for one in self._select(selector, each)]
                case ["on", "passengers", *words]:
                    sources = [replace(each, executor=one) for each in sources for one in each.executor.riders]
                case ["at", selector, *words]:
                    sources = [
                        replace(each, position=one.position, dimension=self.world.dimension)
                        for each in sources
                        for one in self._select(selector, each)
                    ]
                case ["if" | "unless" as test, "data", "storage", name, path, *words]:
                    sources = sources if self._stored(name, path) == (test == "if") else []
                case ["if" | "unless" as test, "entity", selector, *words]:
                    sources = [each for each in sources if bool(self._select(selector, each)) == (test == "if")]
                case ["store", "success", "storage", name, path, "byte" | "int" as kind, "1", *words]:
                    stores.append((name, path, nbtlib.Byte if kind == "byte" else nbtlib.Int))
                case _:
                    raise UnknownCommandError("execute ... " + " ".join(words))
        results = [self._command(words[1:], each) for each in sources] if words else [bool(sources)]
        for result, (name, path, kind) in product(results, stores):
            self._store(name, path, kind(result))
        return any(results)

    def _file(self, name, folder, extension):
        parts = _ID.fullmatch(name)
        assert parts, f"{name} is not a valid id"
        return self._files[f"data/{parts[1]}/{folder}/{parts[2]}.{extension}"]

    def _stored(self, name, path):
        assert _ID.fullmatch(name), f"{name} is not a valid id"
        content = self.storage.setdefault(name, nbtlib.Compound())
        if path.startswith("{"):
            return _contains(content, nbtlib.parse_nbt(path))
        return nbtlib.Path(path) in content

    def _store(self, name, path, value):
        *parents, last = keys = path.split(".")
        if not _ID.fullmatch(name) or not all(re.fullmatch(r"[\w+-]+", key) for key in keys):
            raise UnknownCommandError(f"storage {name} {path}")
        holder = self.storage.setdefault(name, nbtlib.Compound())
        for key in parents:
            holder = holder.setdefault(key, nbtlib.Compound())
        changed = not _contains(holder.get(last), value)
        holder[last] = value
        return changed

    def _forceload(self, verb, corners, source):
        """It fails if no chunk changes."""
        ends = [chunk_of(_cell((x, "0", z), source)) for x, z in (corners[:2], corners[-2:])]
        xs, zs = (range(min(pair), max(pair) + 1) for pair in zip(*ends, strict=True))
        if len(xs) * len(zs) > _MOST_CHUNKS:
            return False
        before = len(self.forced)
        for chunk in product([source.dimension], xs, zs):
            if verb == "add":
                self.forced.add(chunk)
                self._loaded.setdefault(chunk, self.level.now)
            else:
                self.forced.discard(chunk)
        return len(self.forced) != before

    def _place(self, name, corner, source):
        assert source.dimension == self.world.dimension, f"{name} is placed in {source.dimension}"
        if name not in self._templates:
            self._templates[name] = templates.read_template(self._file(name, "structure", "nbt"), self.world.version)
        template = self._templates[name]
        # The game asks for the chunks up to one block past the template.
        (x0, z0), (x1, z1) = chunk_of(corner), chunk_of(plus(corner, template.size))
        chunks = product([source.dimension], range(x0, x1 + 1), range(z0, z1 + 1))
        if not self.world.box.y0 <= corner[1] <= self.world.box.y1 or not self.forced.issuperset(chunks):
            self.failures.append(f"{name} at {corner} is not loaded")
            return False
        templates.place(self.level, template, corner)
        return True

    def _kill(self, entity):
        self.world.entities.remove(entity)
        # Loot under the world's floor falls into the void.
        if entity.kind not in _NO_LOOT and entity.position[1] >= self.world.box.y0:
            self.world.drops.append((entity.position, entity.kind))

    def _select(self, selector, source):
        if not (parts := re.fullmatch(r"@([es])(?:\[(.*)\])?", selector)):
            raise UnknownCommandError(selector)
        if parts[1] == "s":
            chosen = [each for each in self.world.entities if each is source.executor]
        else:
            chosen = [each for each in self.world.entities if self._is_loaded(each)]
        limit = None
        for argument in parts[2].split(",") if parts[2] else ():
            key, value = map(str.strip, argument.split("="))
            wanted, name = not value.startswith("!"), value.removeprefix("!")
            if key == "type" and not name.startswith("#"):
                chosen = [each for each in chosen if (each.kind == name.removeprefix("minecraft:")) == wanted]
            elif key == "tag" and re.fullmatch(r"[A-Za-z0-9_.+-]+", name):
                chosen = [each for each in chosen if (name in each.tags) == wanted]
            elif key == "distance" and value.startswith(".."):
                near = [each for each in chosen if math.dist(each.position, source.position) <= float(value[2:])]
                chosen = near if source.dimension == self.world.dimension else []
            elif key == "limit":
                limit = int(value)
            else:
                raise UnknownCommandError(selector)
        return chosen[:limit]

    def _is_loaded(self, entity):
        return self._loaded.get((self.world.dimension, *entity.chunk), math.inf) + ENTITY_DELAY <= self.level.now


def _words(line):
    """Split at the spaces that are outside brackets and quotes."""
    words, depth = [""], 0
    for piece in re.findall(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|.""", line):
        if piece in ("[", "{"):
            depth += 1
        elif piece in ("]", "}"):
            depth -= 1
        if piece == " " and not depth:
            words.append("")
        else:
            words[-1] += piece
    return words


def _point(words, source):
    """A whole number for x or z means the middle of that block."""
    point = []
    for word, here, middle in zip(words, source.position, (0.5, 0.0, 0.5), strict=True):
        if word.startswith("~"):
            point.append(here + float(word[1:] or 0))
        else:
            point.append(float(word) if "." in word else int(word) + middle)
    return tuple(point)


def _cell(words, source):
    return tuple(map(math.floor, _point(words, source)))


def _moved_to(dimension, source):
    """A block of the Nether counts for eight elsewhere."""
    old, new = (8 if each == "minecraft:the_nether" else 1 for each in (source.dimension, dimension))
    x, y, z = source.position
    return replace(source, position=(x * old / new, y, z * old / new), dimension=dimension)


def _contains(found, wanted):
    """As the game matches NBT: a compound may hold more, and a byte is not an int."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(_contains(found.get(key), value) for key, value in wanted.items())
    return type(found) is type(wanted) and found == wanted
