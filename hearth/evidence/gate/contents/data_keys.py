"""The keys of NBT that the gate knows, and what each holds. Any other key gives REVIEW.

The game ignores a key that an entity has no use for, so one table serves all entities, and one all block entities.
The keys were checked against SpyglassMC/vanilla-mcdoc, a schema of the game's data from 1.14 on.
"""

import re
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from hearth.evidence.gate.contents.names import words
from hearth.evidence.gate.contents.text_components import Shown


class Holds(Enum):
    """What the value of a key contains, which decides how it is checked."""

    #: No value of it does harm.
    ANYTHING = auto()
    ITEMS = auto()
    #: Items, each under the key of its slot.
    EQUIPMENT = auto()
    #: Compounds with a slot and an item.
    SLOTS = auto()
    ENTITIES = auto()
    #: What an item adds to the entity that it makes.
    ENTITY_DATA = auto()
    BLOCK_ENTITY_DATA = auto()
    BLOCK = auto()
    #: The properties that an item gives its block.
    PROPERTIES = auto()
    TRADES = auto()
    ATTRIBUTES = auto()
    EFFECTS = auto()
    ENCHANTMENTS = auto()
    LOOT_TABLE = auto()
    FIREWORK_STARS = auto()


class Between(NamedTuple):
    """A number, or numbers at any depth, within these."""

    low: float
    high: float


class NoneOf(NamedTuple):
    """A whole number, but not one of these."""

    values: tuple[int, ...]


#: A table stands for a compound with those keys, or a list of such compounds.
Rule: TypeAlias = "Holds | Between | NoneOf | Shown | Keys"
Keys: TypeAlias = dict[str, Rule]


def _all(names: str, rule: Rule = Holds.ANYTHING) -> Keys:
    """Give one rule to all the keys in a space-separated list."""
    return dict.fromkeys(words(names), rule)


_ZERO = Between(0, 0)
_SIGN_SIDE: Keys = _all("color has_glowing_text") | _all("messages filtered_messages", Shown.CLICKABLE)
_BEES: Keys = _all("MinOccupationTicks TicksInHive min_ticks_in_hive ticks_in_hive")
_BEES |= _all("EntityData entity_data", Holds.ENTITIES)
_FIREWORKS: Keys = _all("Flight flight_duration", Between(0, 3)) | _all("Explosions explosions", Holds.FIREWORK_STARS)
_BOOK: Keys = _all("title filtered_title author generation resolved") | {"pages": Shown.CLICKABLE}

COMPONENTS: Keys = {
    **_all("""
        damage repair_cost rarity unbreakable enchantment_glint_override custom_model_data item_model tooltip_style
        tooltip_display hide_tooltip hide_additional_tooltip dyed_color dye base_color banner_patterns trim profile
        note_block_sound instrument jukebox_playable map_id map_color map_decorations lodestone_tracker can_break
        can_place_on writable_book_content firework_explosion intangible_projectile lock waxed
        max_damage max_stack_size break_sound debug_stick_state recipes fire_resistant damage_resistant
        axolotl/variant cat/collar cat/sound_variant cat/variant chicken/sound_variant chicken/variant
        cow/sound_variant cow/variant cushion/color fox/variant frog/variant horse/variant llama/variant
        mooshroom/variant parrot/variant painting/variant pig/sound_variant pig/variant salmon/size sheep/color
        tropical_fish/base_color tropical_fish/pattern tropical_fish/pattern_color shulker/color villager/variant
        wolf/collar wolf/sound_variant wolf/variant
    """),
    **_all("custom_name item_name", Shown.QUOTED),
    **_all("enchantments stored_enchantments", Holds.ENCHANTMENTS),
    **_all("bundle_contents charged_projectiles pot_decorations", Holds.ITEMS),
    **_all("entity_data bucket_entity_data", Holds.ENTITY_DATA),
    **_all("sign_text_front sign_text_back", _SIGN_SIDE),
    "lore": Shown.UNCLICKABLE,
    "container": Holds.SLOTS,
    "container_loot": {"loot_table": Holds.LOOT_TABLE, "seed": Holds.ANYTHING},
    "block_entity_data": Holds.BLOCK_ENTITY_DATA,
    "block_state": Holds.PROPERTIES,
    "bees": _BEES,
    "fireworks": _FIREWORKS,
    "written_book_content": _BOOK,
    "potion_contents": _all("potion custom_color custom_name"),
    "potion_duration_scale": Between(0, 1),
    "suspicious_stew_effects": {"id": Holds.ANYTHING, "duration": Between(0, 600)},
    "ominous_bottle_amplifier": Between(0, 4),
    "attribute_modifiers": {"show_in_tooltip": Holds.ANYTHING},
    # An item that was upgraded from before 1.20.5 can have its old damage here.
    "custom_data": {"Damage": Holds.ANYTHING},
}

#: An item's `tag`, before 1.20.5.
ITEM_TAG: Keys = {
    **_all("""
        Damage RepairCost Unbreakable HideFlags CustomModelData CanDestroy CanPlaceOn Trim SkullOwner Potion Charged
        CustomPotionColor LodestoneDimension LodestonePos LodestoneTracked map map_scale_direction map_to_lock
        map_tracking_position Decorations Explosion instrument BucketVariantTag Variant Age HuntingCooldown NoAI Silent
        NoGravity Glowing Invulnerable DebugProperty Recipes
    """),
    **_BOOK,
    **_all("Enchantments StoredEnchantments ench", Holds.ENCHANTMENTS),
    **_all("Items ChargedProjectiles", Holds.ITEMS),
    "filtered_pages": Shown.CLICKABLE,
    "display": _all("color MapColor LocName") | {"Name": Shown.QUOTED, "Lore": Shown.UNCLICKABLE},
    "Health": Between(0, 100),
    "Effects": {"EffectId": Holds.ANYTHING, "EffectDuration": Between(0, 600)},
    "effects": COMPONENTS["suspicious_stew_effects"],
    "Fireworks": _FIREWORKS,
    "EntityTag": Holds.ENTITY_DATA,
    "BlockEntityTag": Holds.BLOCK_ENTITY_DATA,
    "BlockStateTag": Holds.PROPERTIES,
}

ITEM: Keys = _all("id count Count Slot Damage") | {"tag": ITEM_TAG, "components": COMPONENTS}
#: Its pages are plain words, whatever they look like.
UNSIGNED_BOOK: Keys = ITEM | {"tag": ITEM_TAG | _all("pages filtered_pages")}

BLOCK_ENTITY: Keys = {
    **_all("""
        id Id x y z Pos keepPacked Lock lock LootTableSeed TransferCooldown align_items_to_bottom Owner SkullOwner
        SkullType Rot note_block_sound profile Target target_uuid Page crafting_ticks_remaining disabled_slots triggered
        BurnTime CookTime CookTimeTotal cooking_total_time cooking_time_spent lit_time_remaining lit_total_time BrewTime
        Fuel total_brew_time total_fuel Levels OutputSignal TickCount RecordStartTick IsPlaying
        ticks_since_song_started CookingTimes CookingTotalTimes hit_direction last_interacted_slot facing progress
        extending source blockData Base Patterns patterns last_vibration_frequency listener warning_level FlowerPos
        flower_pos creaking is_waxed Color color GlowingText note powered Age ExactTeleport ExitPortal exit_portal
        Primary Secondary primary_effect secondary_effect RecipesUsedSize ExtraType
    """),
    # Of command blocks, structure blocks, jigsaws and spawners, which count only where the policy allows those.
    **_all("""
        SuccessCount LastOutput TrackOutput UpdateLastExecution LastExecution auto conditionMet CommandStats name author
        metadata posX posY posZ sizeX sizeY sizeZ rotation mirror mode ignoreEntities showboundingbox showair strict
        integrity seed joint pool target target_pool final_state attachment_type attachement_type placement_priority
        selection_priority Delay MaxSpawnDelay RequiredPlayerRange SpawnRange required_player_range
        target_cooldown_length registered_players current_mobs cooldown_ends_at next_mob_spawns_at total_mobs_spawned
    """),
    "Data": Between(0, 15),
    "SpawnCount": Between(0, 4),
    "MaxNearbyEntities": Between(0, 6),
    "MinSpawnDelay": Between(200, 32_767),
    "EntityId": Holds.ENTITIES,
    **_all("Items Item item Book Record RecordItem sherds shards", Holds.ITEMS),
    **_all("CustomName custom_name", Shown.QUOTED),
    **_all("Text1 Text2 Text3 Text4 FilteredText1 FilteredText2 FilteredText3 FilteredText4", Shown.CLICKABLE),
    **_all("front_text back_text", _SIGN_SIDE),
    **_all("Bees bees", _BEES),
    **_all("blockState blockId", Holds.BLOCK),
    "allow_op_features": _ZERO,
    "LootTable": Holds.LOOT_TABLE,
    "RecipesUsed": Between(0, 100_000),
    "speed_multiplier": Between(0, 2),
    "cursors": _all("pos decay_delay update_delay facings") | {"charge": Between(0, 1000)},
    "components": COMPONENTS,
}

ENTITY: Keys = {
    # Of every entity, and of every mob.
    **_all("""
        id Pos Rotation FallDistance fall_distance Air HasVisualFire OnGround NoGravity Invulnerable invulnerable_time
        PortalCooldown Dimension UUID UUIDMost UUIDLeast CustomNameVisible Silent Glowing Tags TicksFrozen Fire
        HurtTime HurtByTimestamp DeathTime AttackTime FallFlying SleepingX SleepingY SleepingZ sleeping_pos Brain
        last_hurt_by_player last_hurt_by_player_memory_time last_hurt_by_mob ticks_since_last_hurt_by_mob
        locator_bar_icon current_explosion_impact_pos current_impulse_context_reset_grace_time HandDropChances
        ArmorDropChances DropChances body_armor_drop_chance drop_chances DeathLootTableSeed CanPickUpLoot LeftHanded
        PersistenceRequired NoAI Leash Leashed leash home_radius home_pos Age ForcedAge AgeLocked age age_locked InLove
        LoveCause LoveCauseLeast LoveCauseMost Owner OwnerUUID OwnerUUIDMost OwnerUUIDLeast owner Sitting Variant
        variant sound_variant Type type Color color FromBucket IsBaby DataVersion AABB
    """),
    # Of some animals and villagers.
    **_all("""
        CanDuplicate DuplicationCooldown listener BatFlags Saddle VillagerData VillagerDataFinalized FoodLevel Gossips
        LastGossipDecay LastRestock RestocksToday Xp Profession Career CareerLevel Riches Willing
        AssignProfessionWhenSpawned DespawnDelay WanderTarget wander_target MoreCarrotTicks IsChickenJockey EggLayTime
        state scute_time Sheared sheared EffectId HivePos hive_pos FlowerPos flower_pos HasNectar HasStung
        TicksSincePollination CannotEnterHiveTicks CropsGrownSincePollination MainGene HiddenGene HasLeftHorn
        HasRightHorn IsScreamingGoat Trusted TrustedUUIDs Sleeping Crouching CatType CollarColor Trusting HasEgg has_egg
        HomePosX HomePosY HomePosZ TravelPosX TravelPosY TravelPosZ Bred EatingHaystack Tame Temper ChestedHorse
        HasReproduced SkeletonTrapTime IsSitting LastPoseTick Strength next_weather_age weather_state PuffState
        still_timeout TreasurePosX TreasurePosY TreasurePosZ GotFish CanFindTreasure Moistness PlayerCreated Pumpkin
        DarkTicksRemaining HuntingCooldown BucketVariantTag AngerTime anger_end_time Anger Angry
    """),
    # Of common monsters.
    **_all("""
        IsImmuneToZombification TimeInOverworld CannotHunt Peek AttachFace APX APY APZ StrayConversionTime IsVillager
        CanBreakDoors DrownedConversionTime InWaterTime ConversionTime ConversionPlayer ConversionPlayerLeast
        ConversionPlayerMost Lifetime PlayerSpawned wasOnGround Patrolling PatrolLeader PatrolTarget patrol_target
        CanJoinRaid RaidId Wave ZombieType VillagerProfession carriedData CannotBeHunted
    """),
    # Of things that do not live.
    **_all("""
        TileX TileY TileZ block_pos Facing facing Direction Dir Motive ItemDropChance ItemRotation Invisible Fixed
        Marker NoBasePlate ShowArms Small DisabledSlots Pose PickupDelay Thrower Lifespan LootTableSeed
        CustomDisplayTile DisplayOffset DisplayData Fuel TransferCooldown Enabled FlippedRotation HasTicked HasBeenShot
        LeftOwner shake pickup player life inGround inBlockState inTile inData xTile yTile zTile crit ShotFromCrossbow
        PierceLevel SoundEvent DealtDamage Potion response attack interaction shadow_strength start_interpolation
        interpolation_duration teleport_duration billboard brightness glow_color_override item_display line_width
        text_opacity background default_background shadow see_through alignment profile hidden_layers main_hand pose
        immovable hide_description Time DropItem CancelDrop
    """),
    # Of hazards, which count only where the policy allows those.
    **_all("Fuse fuse TNTFuse ignited powered ShowBottom SuccessCount LastOutput TrackOutput UpdateLastExecution"),
    "ExplosionPower": Between(0, 1),
    "ExplosionRadius": Between(0, 3),
    "explosion_power": Between(0, 4),
    **_all("Health HealF", Between(0, 100)),
    "AbsorptionAmount": Between(0, 20),
    **_all("Motion PushX PushZ", Between(-4, 4)),
    "Size": Between(0, 3),
    "damage": Between(0, 5),
    "Value": Between(0, 2477),
    "Count": Between(0, 1000),
    **_all("Duration EffectDuration", Between(0, 600)),
    **_all("width height shadow_radius view_range", Between(0, 16)),
    "transformation": Between(-32, 32),
    **_all("SkeletonTrap SkeletonType", _ZERO),
    # The killer bunny.
    "RabbitType": NoneOf((99,)),
    "stew_effects": COMPONENTS["suspicious_stew_effects"],
    **_all("CustomName text description", Shown.UNCLICKABLE),
    **_all("Passengers Riding", Holds.ENTITIES),
    **_all("Items Item item Inventory HandItems ArmorItems Equipment ArmorItem DecorItem SaddleItem", Holds.ITEMS),
    **_all("body_armor_item Trident weapon", Holds.ITEMS),
    "equipment": Holds.EQUIPMENT,
    **_all("BlockState block_state DisplayState DisplayTile Block Tile TileID carried", Holds.BLOCK),
    "carriedBlockState": Holds.BLOCK,
    "TileEntityData": Holds.BLOCK_ENTITY_DATA,
    "Offers": {"Recipes": Holds.TRADES},
    **_all("Attributes attributes", Holds.ATTRIBUTES),
    **_all("ActiveEffects active_effects", Holds.EFFECTS),
    **_all("LootTable DeathLootTable", Holds.LOOT_TABLE),
}

TRADE: Keys = _all("buy buyB rewardExp maxUses uses priceMultiplier specialPrice demand") | {"xp": Between(0, 100)}

#: Servers and mod loaders add such bookkeeping to all that they save. The game does not read it.
BOOKKEEPING = re.compile(
    r"(Bukkit|Spigot|Paper|Purpur)\.\w+|WorldUUID(Least|Most)|\w+:spawn_type|CanUpdate|UpdateBlocked"
)
#: What a furnace has smelted, in 1.13 and 1.14.
RECIPES_USED = re.compile(r"Recipe(Location|Amount)\d+")
