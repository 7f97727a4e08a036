"""Pack values of `width` bits (1 to 16) as a .litematic packs its block states, and read them back.

The values form one unbroken stream, lowest bit first, so a value may straddle two words. The stream is padded with
zeros to a multiple of 64 bits and cut into signed 64-bit words, again lowest bit first. The result is
{"words": those words, "unpacked": the len(values) values read back from them}, both lists of ints.
"""

from hypothesis import strategies as st

SIGNATURE = "packed(values, width)"
TOLERANCE = 0
EXAMPLES = 100


@st.composite
def inputs(draw):
    width = draw(st.integers(1, 16))
    count = draw(st.integers(0, 140))
    raw = draw(st.binary(min_size=2 * count, max_size=2 * count))
    values = [int.from_bytes(raw[at : at + 2], "big") % 2**width for at in range(0, len(raw), 2)]
    return {"values": values, "width": width}


INPUTS = inputs()


def well_formed(result, values, width):
    return (
        set(result) == {"words", "unpacked"}
        and len(result["words"]) == (len(values) * width + 63) // 64
        and all(isinstance(word, int) and -(2**63) <= word < 2**63 for word in result["words"])
        and len(result["unpacked"]) == len(values)
        and all(isinstance(value, int) and 0 <= value < 2**width for value in result["unpacked"])
    )


def property_round_trip(routine, values, width):
    """The values come back as they went in."""
    return routine(values, width)["unpacked"] == values


def property_same_number_in_another_base(routine, values, width):
    """Words and values are the digits of one number, in base 2**64 and in base 2**width."""
    words = routine(values, width)["words"]
    whole = sum(value << width * place for place, value in enumerate(values))
    return sum(word % 2**64 << 64 * place for place, word in enumerate(words)) == whole


def property_whole_words_concatenate(routine, values, width):
    """Any 64 values fill whole words, so what follows them is packed as if it stood alone."""
    head = (values + [2**width - 1] * 64)[:64]
    return routine(head + values, width)["words"] == routine(head, width)["words"] + routine(values, width)["words"]


def property_complement(routine, values, width):
    """Inverting every value inverts every full word, sign included: no bit is left unused."""
    full = len(values) * width // 64
    inverted = routine([2**width - 1 - value for value in values], width)["words"]
    return inverted[:full] == [~word for word in routine(values, width)["words"][:full]]
