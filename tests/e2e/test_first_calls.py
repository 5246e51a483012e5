"""What a process does only once, such as a library's set-up, when several threads do it at once."""

from programs import replay_json


def test_a_folder_of_logs_verifies_in_every_fresh_process(tmp_path):
    for seed in range(8):
        (tmp_path / f"{seed}.txt").write_text(f"course rush:{seed}\n1 jump\n")
    for _ in range(150):
        assert len(replay_json("verify", tmp_path)) == 8
