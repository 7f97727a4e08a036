from hearth.phrases import counted, some_of


def test_only_a_count_of_one_is_singular():
    assert [counted(n, "block") for n in (0, 1, 1200)] == ["0 blocks", "1 block", "1,200 blocks"]
    assert [counted(n, "entity", "entities") for n in (1, 2)] == ["1 entity", "2 entities"]


def test_a_long_list_is_cut_short():
    assert some_of("abcde") == "a, b, c, d, e"
    assert some_of("abcdef") == "a, b, c, d, e and 1 more"
    assert some_of("abc", limit=1) == "a and 2 more"
