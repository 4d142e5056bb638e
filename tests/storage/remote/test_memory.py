from ls_sheet.storage.remote.folder import table_key
from ls_sheet.storage.remote.memory import Memory, load_memory, memory_path, save_memory


def test_the_mjs_memory_is_taken_over_from_the_last_release_and_kept_out_of_its_reach(tmp_path):
    (tmp_path / "page").touch()
    path = memory_path(tmp_path, is_mj=True)
    earlier = path.with_name(f"{table_key(tmp_path)}-mj.json")
    save_memory(earlier, Memory(published=1, page="page"))
    assert load_memory(path, tmp_path).published == 1
    assert load_memory(memory_path(tmp_path, is_mj=False), tmp_path) == Memory()

    save_memory(path, Memory(published=2, page="page"))
    save_memory(earlier, Memory(published=3, page="page"))
    assert load_memory(path, tmp_path).published == 2
