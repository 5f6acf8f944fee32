from greenroom.rooms import universe


def test_an_example_is_written_but_never_over_a_file(greenroom, tmp_path):
    assert greenroom("cast", "example", "teahouse", "--out", "u.yaml").returncode == 0
    again = greenroom("cast", "example", "bakery", "--out", "u.yaml")
    assert (again.returncode, "exists already" in again.stderr) == (1, True)
    assert universe.load(tmp_path / "u.yaml")[1].name == "听雨茶馆"


def test_a_folder_goes_to_standard_output_and_its_warnings_do_not(greenroom, tmp_path):
    (tmp_path / "team" / "deck").mkdir(parents=True)
    (tmp_path / "team" / "deck" / "关羽.MD").write_text("你很忠义。", encoding="utf-8-sig")
    (tmp_path / "team" / "old.md").write_bytes("张飞".encode("gbk"))
    done = greenroom("cast", "from-folder", "team")
    assert [(p.name, p.department) for p in universe.parse(done.stdout).cast] == [("关羽", "Deck")]
    assert "old.md is not UTF-8" in done.stderr


def test_a_cast_is_generated_with_or_without_a_server(greenroom, server):
    for running in (None, server):
        done = greenroom("cast", "generate", "Pirates", "--size", "3", server=running)
        assert len(universe.parse(done.stdout).cast) == 3
