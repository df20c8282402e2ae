"""`python -m ariel_core` is the `ariel` command."""

from ariel_core.cli.main import main

if __name__ == "__main__":
    main(prog_name="ariel")
