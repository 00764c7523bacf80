from fractions import Fraction

import pytest
from tablecast import Library, Roller, TablecastError, convert


def own_keys(library):
    return [table.key for table in library.tables() if table.file]


def test_text_bytes_and_data_load():
    files = {
        "a.csv": "d4,Find\n1-4,rope",
        "b.txt": "café".encode("utf-16"),
        "c.v2": {"table": [{"label": "owl", "weight": Fraction(1, 2)}]},
        "d": {"origin": ["#bird.s#"], "bird": ["wren"]},
    }
    roller = Roller(Library(files))
    assert [str(roller.roll(key)) for key in own_keys(roller.library)] == ["rope", "café", "owl", "wrens"]
    assert own_keys(Library([{"key": "listed", "table": ["x"]}])) == ["listed"]


@pytest.mark.parametrize("files", ["tables.json", b"{}", {"key": "bare", "table": ["x"]}, {"a": {1, 2}}])
def test_an_argument_that_is_not_a_set_of_files_is_refused(files):
    with pytest.raises(TypeError):
        Library(files)


def test_a_broken_file_raises_unless_lenient():
    files = {"broken.json": '{"table":\n["a", }', "good": ["x"]}
    with pytest.raises(TablecastError, match=r"^broken\.json:2: ") as raised:
        Library(files)
    assert (raised.value.code, raised.value.file, raised.value.line) == ("syntax", "broken.json", 2)
    library = Library(files, lenient=True)
    assert library.diagnostics == [raised.value.diagnostic]
    assert own_keys(library) == ["good"]


def test_a_folder_loads_each_readable_file_once(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ["a.txt", "b/c.txt", "d.txt", ".hidden.txt", "map.png"]:
        (tmp_path / name).write_text("row")
    (tmp_path / "huge.txt").write_text("row\n" * 100)
    (tmp_path / "b/loop").symlink_to(tmp_path)
    (tmp_path / "gone.md").symlink_to(tmp_path / "nowhere")
    library = Library.load(tmp_path, str(tmp_path / "a.txt"), limits={"file_size": 99})
    assert own_keys(library) == ["a", "c", "d"]
    assert [found.code for found in library.diagnostics] == ["host", "limit"]
    with pytest.raises(FileNotFoundError):
        Library.load(tmp_path / "nowhere")


def test_a_folder_leaves_out_what_is_ignored_and_what_holds_no_table(tmp_path):
    folder = tmp_path / "in"
    (folder / "drafts").mkdir(parents=True)
    for name in ["LICENSE.txt", "a.txt", "b.txt", "c.txt", "d.txt", "drafts/e.txt"]:
        (folder / name).write_text("row")
    (folder / "package.json").write_text('{"name": "notes", "version": "1.0.0"}')
    (tmp_path / ".tablecastignore").write_text("drafts/\n!b.txt\n/in/d.txt\n")
    (folder / ".ignore").write_text("[bc].txt\n")
    library = Library.load(folder)
    assert (own_keys(library), library.diagnostics) == (["a", "b"], [])
    assert own_keys(Library.load(folder, folder / "LICENSE.txt", folder / "drafts")) == ["a", "b", "license", "e"]


def test_inspecting_tables():
    library = Library({"loot": [{"label": "{table:gems}", "weight": 2}, "dust"]})
    assert [row.chance for row in library.show("loot").rows] == [Fraction(2, 3), Fraction(1, 3)]
    assert library.missing_keys() == ["gems"]
    assert [found.code for found in library.check()] == ["unknown-table"]


def test_limits():
    library = Library(limits={"dice": 3})
    assert (library.limits["dice"], library.limits["depth"]) == (3, 200)
    with pytest.raises(TablecastError, match="limit"):
        Roller(library).dice("4d6")
    with pytest.raises(TablecastError, match="at most 500"):
        Library(limits={"depth": 501})
    for bad in [{"dise": 1}, {"dice": -1}]:
        with pytest.raises(TypeError, match="limit"):
            Library(limits=bad)


def test_convert_keeps_the_odds():
    converted = convert({"loot": [{"label": "gem", "weight": 3}, "dust"]}, "markdown")
    assert Library({"loot.md": str(converted)}).show("loot").rows[0].chance == Fraction(3, 4)
