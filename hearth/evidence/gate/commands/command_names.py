"""The commands of Java 1.21.1, grouped by how the gate treats them."""

#: They change who may do what, or the running of the server.
DENIED = {
    *("op", "deop", "ban", "ban-ip", "pardon", "pardon-ip", "kick", "whitelist", "gamemode", "defaultgamemode"),
    *("stop", "restart", "reload", "save-off", "datapack", "transfer", "publish", "tick", "setidletimeout"),
    *("debug", "jfr", "perf"),
}
#: They put no block, item or entity anywhere, so a hazard's name in one of them does no harm.
PLACING_NOTHING = {
    *("say", "me", "tell", "teammsg", "tellraw", "title", "particle", "playsound", "stopsound", "list", "seed", "help"),
    *("locate", "time", "weather", "forceload", "kill", "clear", "advancement", "attribute", "banlist", "bossbar"),
    *("clone", "damage", "difficulty", "effect", "enchant", "experience", "fillbiome", "function", "gamerule"),
    *("random", "recipe", "return", "ride", "save-all", "save-on", "schedule", "scoreboard", "setworldspawn"),
    *("spawnpoint", "spectate", "spreadplayers", "tag", "team", "teleport", "trigger", "worldborder", "execute"),
    "rotate",
}
KNOWN = {*DENIED, *PLACING_NOTHING, "setblock", "fill", "summon", "place", "give", "data", "item", "loot"}
_ALIASES = {"msg": "tell", "w": "tell", "tp": "teleport", "xp": "experience", "tm": "teammsg"}


def command_name(command: str) -> str:
    """Return a command's canonical name, without a leading slash, capitals, namespace or alias."""
    name = command.partition(" ")[0].lower().removeprefix("/").removeprefix("minecraft:")
    return _ALIASES.get(name, name)
