from tests.world import load, player, text_of


def check(client, names):
    return text_of(client.post("/desk/events/entry-check/", {"entries": "\n".join(names), "system": "swiss"}))


def test_a_name_alone_counts_as_the_only_player_who_has_it(world, client_of):
    page = check(client_of(world.chief), [player(number).name for number in range(1, 13)])
    assert "Eligible: this" in page and "take out" not in page
    assert page.count("only player of this name") == 12 and "2510" in page


def test_nobody_is_advised_out_while_it_is_not_clear_who_is_meant(world, client_of):
    load("players", "id,name,sex,unit\n" + "\n".join(f"X{no},{player(no).name},M,浙江" for no in range(1, 7)))
    page = check(client_of(world.chief), [player(number).name for number in range(1, 13)])
    assert "not clear who is meant: 温柏川、" in page and "take out" not in page.lower()
