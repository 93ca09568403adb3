from specllm.cli.progress import JobBars


def download(bars):
    for percent in range(101):
        bars.show("org/[bold]model", "downloading", percent / 100)
    bars.show("org/[bold]model", "converting", 0.5)


def test_a_log_gets_one_line_for_each_tenth(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    with JobBars() as bars:
        download(bars)
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == 11 and lines[6] == "Downloading org/[bold]model: 60%"


def test_a_terminal_gets_a_bar_and_its_cursor_back(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    with JobBars() as bars:
        download(bars)
    drawn = capsys.readouterr().err
    assert "Converting org/[bold]model" in drawn and "━" in drawn and "\x1b[?25h" in drawn
