from gini_tui.cli.main import run

run()
