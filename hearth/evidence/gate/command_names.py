"""The commands of Java 1.21.1, by what the gate makes of them."""

CHAT = {"say", "me", "tell", "list", "seed", "locate", "help"}
DISPLAY = {"tellraw", "title", "particle", "playsound"}
BUILDING = {"setblock", "fill", "summon", "place"}
ALLOWED = {*CHAT, *DISPLAY, *BUILDING, "give", "time", "weather", "forceload", "execute"}
#: They change who may do what, or the running of the server.
DENIED = {
    *("op", "deop", "ban", "ban-ip", "pardon", "pardon-ip", "kick", "whitelist", "gamemode", "defaultgamemode"),
    *("stop", "restart", "reload", "save-off", "datapack", "transfer", "publish", "tick", "setidletimeout"),
    *("debug", "jfr", "perf"),
}
#: What they name, they take away.
REMOVING = {"kill", "clear"}
KNOWN = {
    *(*ALLOWED, *DENIED, *REMOVING, "advancement", "attribute", "banlist", "bossbar", "clone", "damage", "data"),
    *("difficulty", "effect", "enchant", "experience", "fillbiome", "function", "gamerule", "item", "loot", "random"),
    *("recipe", "return", "ride", "save-all", "save-on", "schedule", "scoreboard", "setworldspawn", "spawnpoint"),
    *("spectate", "spreadplayers", "stopsound", "tag", "team", "teammsg", "teleport", "trigger", "worldborder"),
}
_ALIASES = {"msg": "tell", "w": "tell", "tp": "teleport", "xp": "experience", "tm": "teammsg"}


def command_name(command: str) -> str:
    """A console takes a leading slash, and some servers take capitals and the game's namespace."""
    name = command.partition(" ")[0].lower().removeprefix("/").removeprefix("minecraft:")
    return _ALIASES.get(name, name)
