import json

from bot.cli import main


def test_read_list_prints_each_units_name_points_and_xp(tmp_path, capsys):
    (tmp_path / "list.txt").write_text("Légion Guard, 120\nKayzar, 55\n", "utf-8")
    assert main(["read-list", str(tmp_path / "list.txt")]) == 0
    units = json.loads(capsys.readouterr().out)["units"]
    assert [(u["name"], u["points"], u["xp"]) for u in units] == [
        ("Légion Guard", 120, 0),
        ("Kayzar", 55, 0),
    ]


def test_read_list_names_the_cause_of_a_refusal(tmp_path, capsys):
    (tmp_path / "list.pdf").write_bytes(b"%PDF-1.7 ...")
    for name, cause in (("list.pdf", "PDF"), ("missing.txt", "No such file")):
        assert main(["read-list", str(tmp_path / name)]) == 1
        assert cause in capsys.readouterr().err
