"""A reference for the packing of .litematic block states, one bit at a time."""


def number(bits):
    return sum(bit << place for place, bit in enumerate(bits))


def packed(values, width):
    stream = [value >> place & 1 for value in values for place in range(width)]
    while len(stream) % 64:
        stream.append(0)
    # The last bit of a word is its sign.
    words = [number(stream[at : at + 63]) - stream[at + 63] * 2**63 for at in range(0, len(stream), 64)]

    stream = [word >> place & 1 for word in words for place in range(64)]
    unpacked = [number(stream[index * width : (index + 1) * width]) for index in range(len(values))]
    return {"words": words, "unpacked": unpacked}
