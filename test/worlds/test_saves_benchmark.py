"""The benchmark on saved worlds refuses folders on which it could measure nothing, before it reads any land."""

import pytest

from benchmarks.saves import run


def world_without_chunks(folder):
    (folder / "region").mkdir(parents=True)
    (folder / "region" / "r.0.0.mca").write_bytes(bytes(8192))
    return folder


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    def message_for(*worlds):
        monkeypatch.setattr("sys.argv", ["run", *map(str, worlds), "--output", str(tmp_path / "results")])
        with pytest.raises(SystemExit, match="2"):
            run.main()
        return capsys.readouterr().err

    return message_for


def test_a_folder_without_region_files_is_refused_before_any_other_is_read(tmp_path, refusal):
    (photos := tmp_path / "photos").mkdir()
    assert str(photos) in refusal(world_without_chunks(tmp_path / "world"), photos)
    assert not (tmp_path / "results").exists()


def test_two_worlds_of_one_name_are_refused(tmp_path, refusal):
    assert "the same name" in refusal(*(world_without_chunks(tmp_path / server / "world") for server in "ab"))


def test_worlds_without_a_finished_area_are_refused(tmp_path, refusal):
    assert "no area of these worlds" in refusal(world_without_chunks(tmp_path / "world"))
