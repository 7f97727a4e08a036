from hearth import Scene, encapsulate


def build(seed, style, height: int = 1):
    """Valid for seed 0, floating for 1, and refused for 2. It draws nothing at random."""
    scene = Scene(seed)
    column = [(0, y, 0) for y in range(height)]
    scene.place("column", encapsulate("toy.column", lambda build: build.put(column, style)))
    if seed:
        at = (0, 9, 0) if seed == 1 else (0, 0, 0)
        scene.place("stone", encapsulate("toy.stone", lambda build: build.put(at, "stone")))
    return scene
