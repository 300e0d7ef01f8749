from piloting import piloted


async def test_growing_by_hand_and_undoing_it():
    async with piloted(example="iris") as user:
        await user.press("t", "*")
        assert "petal length and petal width score the same" in user.words_in("#node")
        await user.press("down", "*")
        assert "pure, so it needs no cut" in user.line("! ")
        await user.press("down", "*")
        assert all(words in user.words_in("#node") for words in ("≈0.667 → ≈0.333 → ≈0.074", "144 of 150 rows right"))
        assert "all rows › petal length > 2.45" in user.text
        await user.press("d")
        assert "2 leaves" in user.text
        await user.press("u", "u", "u")
        assert "1 leaf" in user.text


async def test_a_poor_cut_shows_what_it_cost():
    async with piloted(example="iris") as user:
        await user.press("t", "*", "end", "enter")
        assert "Rows: all rows › petal length > 2.45" in user.text and "100 rows" in user.text
        await user.press("end", "enter")
        assert "Rows: all rows › petal length > 2.45" in user.text and "Working for sepal width" in user.text
        await user.press("escape")
        assert user.is_at("Tree")
        await user.press("enter", "end", "enter", "enter")
        assert "against the best: petal width ≤ 1.75" in user.words_in("#node")
        await user.press("o")
        assert "Bag: 100 balls" in user.text and "petal length > 2.45" in user.text


async def test_following_a_row_to_its_leaf():
    async with piloted(example="iris") as user:
        await user.press("t", "+")
        await user.type("2")
        await user.press("y")
        await user.type("5")
        assert "The row's petal width" in user.text
        await user.type("2")
        assert "virginica" in user.line("> ") and "reaches this leaf" in user.text


async def test_an_edit_leaves_no_stale_number():
    async with piloted() as user:
        await user.press("t", "*")
        assert "4 of 4 rows right" in user.text
        await user.press("s", "space", "t")
        assert "3 of 4 rows right" in user.text and "That costs 1/4" in user.text


async def test_what_a_node_says_of_itself():
    async with piloted(example="xor") as user:
        await user.press("t")
        assert "Zero gain" in user.text
        await user.press("k")
        await user.type("3")
        assert "no cut leaves 3 rows on each side" in user.words_in("#node")
    async with piloted(rows="2:A 2:B") as user:
        await user.press("t")
        assert "differ in class, but in no feature" in user.text


async def test_a_grown_tree_is_never_lost_in_silence():
    async with piloted(example="iris") as user:
        await user.press("t", "+")
        await user.type("3")
        await user.press("s", "enter")
        assert "depth 3" in user.text
        await user.press("s", "down", "enter")
        assert "6 nodes fewer" in user.text


async def test_a_row_with_an_unknown_category_is_told_how_it_was_routed():
    async with piloted(example="penguins") as user:
        await user.press("t", "+", "2", "enter", "y")
        await user.type("220")
        await user.type("Bisco")
        assert "never saw Bisco" in user.text


async def test_a_tree_2000_levels_deep():
    async with piloted(rows="AB" * 1000 + "A") as user:
        await user.press("t", "+")
        await user.type("5000")
        await user.press("end")
        assert "depth 2,000" in user.text and "2,001 of 2,001 rows right" in user.text
        await user.press("left", "enter")
        assert "x > 1999.5" in user.text


async def test_the_cursor_goes_to_parent_and_sibling_and_comes_back_from_splits():
    async with piloted(example="iris") as user:
        await user.press("t", "+", "2", "enter", "end")
        for key, cursor in ("tab", 3), ("left", 2), ("tab", 1), ("tab", 2):
            await user.press(key)
            assert user.panel.cursor == cursor
        await user.press("enter", "enter", "escape")
        assert user.is_at("Tree") and user.panel.cursor == 2
