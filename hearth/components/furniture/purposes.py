"""What rooms are for: the space that each needs, its furniture, and what its containers hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hearth.components.furniture.catalogue import FURNITURE
from hearth.components.furniture.piece import Furniture


@dataclass(frozen=True, eq=False, repr=False)
class Purpose:
    """Give one in place of a name for a room of your own. A piece is a name from the catalogue, or a `Furniture`."""

    name: str
    #: The floor that it wants, in cells, and the least that it can be across.
    area: int = 20
    least: int = 3
    #: How much higher it likes its walls, where nothing stands above it.
    lift: int = 0
    #: The piece that makes it what it is: the first of these that fits.
    main: tuple[str | Furniture, ...] = ()
    #: The other pieces, most wanted first.
    pieces: tuple[str | Furniture, ...] = ()
    #: Patterns of blocks that a player must be able to use.
    needs: tuple[str, ...] = ()
    #: The piece at the foot of a chimney, and whether that takes the place of the main piece.
    fire: str | Furniture | None = None
    works_by_fire: bool = False
    #: Whether the way to other rooms may lead through it.
    public: bool = False
    #: The purposes that it likes to open on to.
    beside: tuple[str, ...] = ()
    #: Whether a ladder will do. Villagers climb none, so not where they sleep or work.
    loft: bool = False
    paved: bool = False
    rug: bool = False
    stock: Mapping[str, int] = field(default_factory=dict)

    def __repr__(self) -> str:
        return self.name


def piece_of(piece: str | Furniture) -> Furniture:
    return piece if isinstance(piece, Furniture) else FURNITURE[piece]


_HOUSEHOLD = {"candle": 6, "string": 8, "stick": 16, "bowl": 4, "paper": 9, "apple": 5}
_FOOD = {"bread": 12, "carrot": 20, "potato": 24, "beetroot": 12, "egg": 8, "cooked_cod": 6, "sugar": 10}
_GRAIN = {"wheat": 48, "wheat_seeds": 32, "bread": 16, "sugar": 12, "egg": 8}
_GOODS = {"wheat": 32, "oak_planks": 32, "coal": 16, "potato": 32, "leather": 8, "torch": 12}
_ARMS = {"arrow": 32, "bow": 1, "bread": 6, "torch": 16, "spyglass": 1}
_PAPERS = {"book": 6, "paper": 24, "feather": 5, "ink_sac": 4, "map": 2, "candle": 6}

PURPOSES: dict[str, Purpose] = {
    purpose.name: purpose
    for purpose in (
        Purpose(
            "hall",
            area=35,
            least=4,
            main=("dresser", "chest"),
            pieces=(
                "dining_table",
                "settle",
                "clock",
                "plant",
                "armchair",
                "book_stack",
                "chest",
                "cupboard",
                "side_table",
            ),
            fire="hearth",
            public=True,
            beside=("kitchen",),
            rug=True,
            stock=_HOUSEHOLD,
        ),
        Purpose(
            "kitchen",
            area=22,
            least=3,
            main=("stove",),
            pieces=("counter", "larder", "provisions", "small_table", "washstand", "side_table"),
            needs=("smoker",),
            fire="range",
            works_by_fire=True,
            public=True,
            beside=("hall", "taproom", "store"),
            paved=True,
            stock=_FOOD,
        ),
        Purpose(
            "bedroom",
            area=20,
            least=3,
            main=("double_bed", "bed", "cot"),
            pieces=("wardrobe", "chest", "desk", "side_table", "washstand", "book_stack", "armchair", "bed", "settle"),
            needs=("*_bed",),
            rug=True,
            stock={"white_wool": 6, "leather_boots": 1, "book": 2, "candle": 4, "emerald": 3},
        ),
        Purpose(
            "taproom",
            area=56,
            least=6,
            main=("bar",),
            pieces=(
                "booth",
                "small_table",
                "booth",
                "casks",
                "small_table",
                "settle",
                "plant",
                "small_table",
                "side_table",
            ),
            needs=("brewing_stand",),
            fire="hearth",
            public=True,
            beside=("kitchen",),
            stock={"honey_bottle": 8, "glass_bottle": 12, "bread": 8, "sweet_berries": 20},
        ),
        Purpose(
            "smithy",
            area=35,
            least=5,
            lift=1,
            main=("cold_forge",),
            pieces=("anvil", "smiths_bench", "fuel", "chest", "workbench", "casks", "arms_rack", "work_table"),
            needs=("blast_furnace",),
            fire="forge",
            works_by_fire=True,
            public=True,
            beside=("store", "shop"),
            paved=True,
            stock={"iron_ingot": 12, "coal": 32, "raw_iron": 10, "iron_pickaxe": 1, "iron_nugget": 20},
        ),
        Purpose(
            "library",
            area=28,
            least=4,
            main=("bookcase",),
            pieces=(
                "lectern",
                "desk",
                "bookcase",
                "map_table",
                "book_stack",
                "small_table",
                "book_stack",
                "chest",
                "plant",
            ),
            needs=("bookshelf",),
            fire="hearth",
            beside=("hall",),
            rug=True,
            stock=_PAPERS,
        ),
        Purpose(
            "study",
            area=16,
            least=3,
            main=("map_table",),
            pieces=("book_stack", "desk", "chest", "lectern", "plant"),
            needs=("cartography_table",),
            rug=True,
            stock=_PAPERS,
        ),
        Purpose(
            "workshop",
            area=24,
            least=3,
            main=("workbench",),
            pieces=("loom", "saw", "crates", "work_table", "chest", "side_table"),
            needs=("crafting_table",),
            public=True,
            beside=("shop", "store"),
            stock={"stick": 32, "oak_planks": 32, "string": 12, "flint": 8, "shears": 1},
        ),
        Purpose(
            "store",
            area=12,
            least=2,
            main=("crates", "chest"),
            pieces=("larder", "casks", "provisions", "hay", "crate_pile", "crates", "flour_sacks", "jars"),
            needs=("chest",),
            loft=True,
            public=True,
            beside=("kitchen", "shop"),
            stock=_GOODS,
        ),
        Purpose(
            "stable",
            area=28,
            least=4,
            main=("stall",),
            pieces=("stall", "hay", "tack", "provisions", "bales", "hay"),
            needs=("hay_block",),
            paved=True,
            stock={"wheat": 32, "lead": 2, "saddle": 1, "apple": 8, "carrot": 12},
        ),
        Purpose(
            "chapel",
            area=63,
            least=5,
            lift=3,
            main=("altar",),
            pieces=("lectern", *["pew"] * 10, "votives", "votives", "plant"),
            needs=("brewing_stand",),
            public=True,
            paved=True,
            rug=True,
            stock=_PAPERS,
        ),
        Purpose(
            "shop",
            area=30,
            least=4,
            main=("shop_counter",),
            pieces=("display", "crates", "display", "plant", "work_table", "casks"),
            needs=("barrel",),
            public=True,
            beside=("store", "workshop", "bakery"),
            stock={"emerald": 9, "bread": 12, "candle": 12, "apple": 16, "glass_bottle": 8},
        ),
        Purpose(
            "bakery",
            area=26,
            least=4,
            main=("stove",),
            pieces=("kneading_trough", "flour_sacks", "counter", "work_table", "larder", "provisions"),
            needs=("smoker",),
            fire="oven",
            works_by_fire=True,
            public=True,
            beside=("shop", "store"),
            paved=True,
            stock=_GRAIN,
        ),
        Purpose(
            "mill",
            area=24,
            least=4,
            main=("millstone",),
            pieces=("flour_sacks", "hay", "crates", "flour_sacks"),
            needs=("grindstone",),
            public=True,
            paved=True,
            stock=_GRAIN,
        ),
        Purpose(
            "guardroom",
            area=18,
            least=3,
            main=("arms_rack",),
            pieces=("chest", "cot", "small_table", "casks"),
            needs=("fletching_table",),
            fire="hearth",
            public=True,
            stock=_ARMS,
        ),
        Purpose(
            "landing",
            area=21,
            least=3,
            pieces=("plant", "side_table", "armchair", "chest", "book_stack"),
            public=True,
            loft=True,
            stock=_HOUSEHOLD,
        ),
        Purpose(
            "belfry", area=12, main=("bell",), pieces=("votives", "chest"), public=True, loft=True, stock=_HOUSEHOLD
        ),
        Purpose(
            "lookout",
            area=12,
            main=("chest",),
            pieces=("armchair", "casks", "votives"),
            public=True,
            loft=True,
            stock=_ARMS,
        ),
        Purpose("passage", area=9, least=3, pieces=("plant", "side_table"), public=True, paved=True),
    )
}
