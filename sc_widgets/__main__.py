from sc_widgets.cli import app

if __name__ == "__main__":
    app(prog_name="sc-widgets")
