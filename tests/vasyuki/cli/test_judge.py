import json
import os
import signal
import subprocess
import sys
import zipfile

import psutil
import pytest

GAME = "1. e2-e4 e7-e5\n2. Кg1-f3 Фd8-h4+\n"
ANSWER = "Ход черных #2. Нет шаха или мата.\n"


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-8-sig", "utf-16"])
def test_input_txt_becomes_output_txt(vasyuki_command, tmp_path, encoding):
    (tmp_path / "input.txt").write_bytes(GAME.replace("\n", "\r\n").encode(encoding))
    result = vasyuki_command("judge", environment={"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert (result.returncode, result.text) == (0, "")
    assert (tmp_path / "output.txt").read_bytes() == ANSWER.encode()


@pytest.mark.slow
def test_encoding_applies_to_input_and_output(vasyuki_command):
    result = vasyuki_command("judge", "-", "--encoding", "koi8-r", stdin=GAME.encode("koi8-r"))
    assert result.stdout == ANSWER.encode("koi8-r")
    assert vasyuki_command("judge", "-", "--encoding", "rot13").returncode == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1. e2-e5 e7-e5\n2. Nf3\n", "input.txt: line 2: 'Nf3': an English piece letter"),
        (bytes(range(256)), "not a text file"),
        (b" " * (2**20 + 1), "over 1 MiB"),
        (GAME.encode("koi8-r"), "KOI8-R"),
    ],
    ids=["after a violation", "binary", "large", "koi8-r"],
)
def test_a_refused_file_gets_no_output(vasyuki_command, tmp_path, data, cause):
    (tmp_path / "input.txt").write_bytes(data)
    result = vasyuki_command("judge")
    assert (result.returncode, result.text) == (2, "")
    assert cause in result.errors
    assert not (tmp_path / "output.txt").exists()


def test_a_russian_letter_late_in_a_large_file(vasyuki_command):
    assert vasyuki_command("judge", "-", stdin=b"\n" * 500_000 + GAME.encode("cp1251")).text == ANSWER


def test_other_files_are_still_judged(vasyuki_command, tmp_path):
    (tmp_path / "моя партия.txt").write_bytes(GAME.encode())
    result = vasyuki_command("judge", "missing.txt", "моя партия.txt")
    assert (result.returncode, result.text) == (2, f"==> моя партия.txt <==\n{ANSWER}")
    assert "missing.txt" in result.errors


def test_a_folder_as_json_lines(vasyuki_command, tmp_path):
    (tmp_path / "tests").mkdir()
    for name, text in {"10": "1. e4", "9": GAME, "9.a": ANSWER}.items():
        (tmp_path / "tests" / name).write_bytes(text.encode())
    first, second = map(json.loads, vasyuki_command("judge", "--json", "tests").text.splitlines())
    assert (first["file"][-1], first["output"]) == ("9", ANSWER)
    assert second.keys() == {"file", "error"}


@pytest.mark.slow
def test_a_large_folder_comes_out_in_order(vasyuki_command, tmp_path):
    for number in range(1600):
        (tmp_path / f"{number}.txt").write_bytes(GAME.encode() if number != 1234 else b"1. e4")
    result = vasyuki_command("judge", ".")
    assert (result.returncode, result.errors.count("\n")) == (2, 1)
    assert result.text == "".join(
        f"==> {number}.txt <==\n{ANSWER}" for number in range(1600) if number != 1234
    )


def test_an_empty_folder_is_an_error(vasyuki_command):
    result = vasyuki_command("judge", ".")
    assert (result.returncode, "no tests found" in result.errors) == (2, True)


@pytest.mark.slow
def test_explain_and_strict(vasyuki_command):
    result = vasyuki_command("judge", "-", "--explain", "--lang", "ru", stdin=GAME.encode())
    assert result.text.startswith(
        ANSWER + "Фd8-h4+: в записи указан шах или мат, а король на e1 не под боем."
    )
    assert vasyuki_command("judge", "-", "--strict", stdin=b"1.e2-e4").returncode == 2


def test_judge_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "vasyuki", "judge", "-", "--explain"]
    result = subprocess.run(command, input=b"1. e2-e5", capture_output=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert "chardet" in loaded
    assert not loaded & {"chess", "hypothesis", "jinja2", "numpy", "psutil"}


def test_a_zip_is_judged_as_a_folder_and_other_files_are_named(vasyuki_command, tmp_path):
    with zipfile.ZipFile(tmp_path / "tests.zip", "w") as archive:
        archive.writestr("Задача Бендера.txt", "Задача\nВасюки\n1. e2-e5\n")
        archive.writestr("01.t", "1. e2-e4\n")
    result = vasyuki_command("judge", "tests.zip")
    assert (result.returncode, "Ход белых #1. Ход невозможен." in result.text) == (0, True)
    assert "passed over, as no tests: 01.t" in result.errors


def test_a_failed_write_leaves_no_half_of_output_txt(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "input.txt").write_text("1. e2-e4\n")
    result = subprocess.run(
        [sys.executable, "-B", "-m", "vasyuki", "judge"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (result.returncode, result.stderr) == (2, "vasyuki: output.txt: File too large\n")
    assert [path.name for path in tmp_path.iterdir()] == ["input.txt"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_ends_a_large_folder_and_its_workers(tmp_path):
    for number in range(4000):
        (tmp_path / f"{number}.txt").write_text("1. e2-e4\n")
    with subprocess.Popen(
        [sys.executable, "-m", "vasyuki", "judge", tmp_path],
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # The rest of the output does not fit in the pipe, so the command is still running.
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        process.communicate(timeout=60)
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert (process.returncode, [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE]) == (
        130,
        [],
    )
