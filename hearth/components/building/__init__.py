"""The `Building` component, in four steps.

1. A program describes it with `volumes` and `features`.
2. `resolve` draws the program's open choices, which gives a spec.
3. `plan/` works out from the spec where everything goes, with the shapes in `forms/`.
4. `assemble` places the components in `parts/`, which write the blocks.
"""
